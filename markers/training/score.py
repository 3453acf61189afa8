"""Scores `viewscreen scan` on pictures from trace_table.py.

    score.py BINARY FOLDER... [--faults] [--speed]

A disc that goes unread takes its lanes, and the pieces on them all, with it.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

Table = dict[str, Any]
Pieces = Counter[tuple[str, str]]


def sector_names(seen: Table, truth: Table) -> dict[str, str]:
    """From each way to write a Sector, in the truth or (with a star) in what was seen, to one name."""
    name = {disc["id"]: disc["name"] for disc in truth["discs"]}
    names = {disc: disc for disc in name.values()}
    for lane in truth["lanes"]:
        a, b, count = name[lane["a"]], name[lane["b"]], lane["sectors"]
        for n in range(1, count + 1):
            names[f"{a}>{b}:{n}"] = names[f"{b}>{a}:{count + 1 - n}"] = f"{a}>{b}:{n}"
    places = {disc["id"]: complex(*disc["mm"]) for disc in truth["discs"]}
    pairs = [(complex(*disc["mm"]), places[disc["id"]]) for disc in seen["discs"] if disc["id"] in places]
    turn = sum(((want - pairs[0][1]) * (got - pairs[0][0]).conjugate() for got, want in pairs), 1e-9 + 0j)
    arms = [(lane["from"], f"#{lane['id']}", lane["sectors"], 1j ** (lane["degrees"] / 90)) for lane in truth["open_lanes"]]
    names |= {(at := f"{name[start]}>{end}:{n}"): at for start, end, count, _ in arms for n in range(1, count + 1)}
    arms += [(x[a], name[x[b]], x["sectors"], places[x[b]] - places[x[a]]) for x in truth["lanes"] for a, b in ("ab", "ba")]
    for lane in seen["open_lanes"]:
        for start, end, count, heading in arms:
            between = turn * 1j ** (lane["degrees"] / 90) / heading
            if start == lane["from"] and between.real > 0.98 * abs(between):
                names |= {f"{name[start]}>*{lane['id']}:{n}": names[f"{name[start]}>{end}:{n}"] for n in range(1, count + 1)}
    return names


def contents(pieces: list[Table], names: dict[str, str], mark: str) -> dict[str, Pieces]:
    sectors: dict[str, Pieces] = defaultdict(Counter)
    for piece in pieces:
        if not piece.get("warp"):
            at = piece["at"].replace("#", mark)
            sectors[names.get(at, at)][piece["kind"], "" if piece["kind"] == "starbase" else piece["colour"]] += 1
    return sectors


def occupants(pieces: Pieces) -> set[str]:
    return {colour for kind, colour in pieces if kind in ("ship", "fleet", "cube")}


def score(seen: Table, truth: Table, faults: list[str]) -> Counter[str]:
    tally: Counter[str] = Counter()
    pixels = {disc["id"]: complex(*disc["pixel"]) for disc in truth["discs"]}
    right = {disc["id"] for disc in seen["discs"] if abs(pixels.get(disc["id"], 1e9) - complex(*disc["pixel"])) < 6}
    faults += [f"unread: {disc['name']} at {disc['pixel']}, {disc['covered']:.0%} covered" for disc in truth["discs"] if disc["id"] not in right]
    got, want = ({(frozenset((lane["a"], lane["b"])), lane["sectors"]) for lane in table["lanes"]} for table in (seen, truth))
    tally.update({"discs": len(pixels), "discs right": len(right), "discs wrong": len(seen["discs"]) - len(right)})
    tally.update({"lanes": len(want), "lanes right": len(got & want), "lanes wrong": len(got - want)})
    names = sector_names(seen, truth)
    read, true = contents(seen["pieces"], names, "*"), contents(truth["pieces"], names, "#")
    sure = {names.get(at := sector["at"].replace("#", "*"), at): sector for sector in seen["sectors"]}
    for sector in sorted({*names.values(), *read, *sure}):
        group, is_right = "occupied" if true[sector] else "empty", read[sector] == true[sector]
        is_sure = sector in sure and sure[sector]["sure"]
        tally.update({group: 1, f"{group} right": is_right, f"{group} sure": is_sure, f"{group} sure and right": is_sure and is_right})
        tally[f"{group} with the right occupants"] += occupants(read[sector]) == occupants(true[sector])
        if not is_right and sector in sure:
            faults.append(f"{sector} ({sure[sector]['confidence']}): lacks {dict(true[sector] - read[sector])}, adds {dict(read[sector] - true[sector])}")
    return tally


def cpu_ms(command: list[str | Path]) -> float:
    """The quickest of five runs of a whole process."""
    times = []
    for _ in range(5):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime))
    return min(times)


def compare_speed(binary: Path, pictures: list[Path]) -> None:
    """Our whole process, start-up included, against zxing-cpp's decoding and reading alone."""
    peer = [sys.executable, str(Path(__file__).parents[1] / "benches/vision/peer.py")]
    rows = []
    for picture in pictures:
        theirs = json.loads(subprocess.run([*peer, picture, "5", "LocalAverage"], check=True, capture_output=True).stdout)
        rows.append((cpu_ms([binary, "scan", picture]), cpu_ms([binary, "scan", "--no-pieces", picture]), theirs["decode_ms"] + theirs["read_ms"]))
        print(picture, "with pieces {:.0f} ms, without {:.0f} ms, zxing-cpp {:.0f} ms".format(*rows[-1]))
    for name, average in ("Mean", statistics.fmean), ("Median", statistics.median):
        whole, map_only, zxing = (average(column) for column in zip(*rows, strict=True))
        print(f"{name}: {whole:.0f} ms, {whole / zxing:.2f} of zxing-cpp's {zxing:.0f} ms; without pieces {map_only / zxing:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--faults", action="store_true", help="list each miss")
    parser.add_argument("--speed", action="store_true", help="time the scans against zxing-cpp instead")
    args = parser.parse_args()
    pictures = sorted(picture for folder in args.folders for picture in folder.glob("*.jpg"))
    if args.speed:
        return compare_speed(args.binary, pictures)
    total: Counter[str] = Counter()
    for picture in pictures:
        seen = json.loads(subprocess.run([args.binary, "scan", "--json", picture], check=True, capture_output=True).stdout)
        faults: list[str] = []
        total.update(score(seen, json.loads(picture.with_suffix(".json").read_text()), faults))
        if args.faults:
            print(picture, *faults, sep="\n    ")
    for measure, count in sorted(total.items()):
        print(f"{measure:35} {count:6} {count / max(total[measure.split()[0]], 1):7.1%}")
    sure, right = (total[f"occupied {part}"] + total[f"empty {part}"] for part in ("sure", "sure and right"))
    print(f"Sure of {sure / max(total['occupied'] + total['empty'], 1):.1%} of all Sectors, and right in {right / max(sure, 1):.2%} of those")


if __name__ == "__main__":
    main()
