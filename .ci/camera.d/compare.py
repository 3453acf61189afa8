"""compare.py TRUTH.json: fails unless each result of `init`, on standard input, is right."""

import base64
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np

Table = dict[str, Any]

# The reader's targets for one picture of a traced table.
LEAST_DISCS = 0.97
LEAST_LANES = 0.95
LEAST_SECTORS = 0.85
MOST_FALSE_SECTORS = 1
BARS = [(1, 1, 1), (1, 1, 0), (0, 1, 1), (0, 1, 0), (1, 0, 1), (1, 0, 0), (0, 0, 1), (0, 0, 0)]
MOST_LEVEL_ERROR = 5
MOST_COLOUR_ERROR = 20
TRIALS = 14


def discs(table: Table) -> set[object]:
    return {(disc["id"], disc["name"]) for disc in table["discs"]}


def lanes(table: Table) -> set[object]:
    return {(*sorted((lane["a"], lane["b"])), lane["sectors"]) for lane in table["lanes"]}


def sector(at: str, truth: Table) -> str:
    """One spelling of a Sector. A lane can be counted from either end, and an open lane's id is arbitrary."""
    names = {disc["id"]: disc["name"] for disc in truth["discs"]}
    if found := re.fullmatch(r"(.+)>(.+):(\d)", at):
        start, end, index = found.groups()
        for lane in truth["lanes"]:
            if (names[lane["a"]], names[lane["b"]]) == (end, start):
                return f"{end}>{start}:{lane['sectors'] + 1 - int(index)}"
    return re.sub(r"#\d+", "#", at)


def pieces(table: Table, truth: Table) -> dict[str, Counter[tuple[str, str]]]:
    """By Sector. A Starbase shows no colour, and the truth does not list a Spire's Assimilation Nodes."""
    spires = {piece["at"] for piece in truth["pieces"] if piece["kind"] == "spire"}
    sectors: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for piece in table.get("pieces", []):
        kind, colour = piece["kind"], "" if piece["kind"] == "starbase" else piece["colour"]
        if not piece.get("warp") and not (piece["at"] in spires and kind == "node" and colour in ("lime", "green")):
            sectors[sector(piece["at"], truth)][kind, colour] += 1
    return sectors


def report(what: str, right: int, whole: int, wrong: int, least: float, most_wrong: int) -> bool:
    passes = right >= least * whole and wrong <= most_wrong
    print(f"{'ok  ' if passes else 'FAIL'} {what}: {right} of {whole} right, and {wrong} that are not on the table")
    return passes


def shows_table(seen: Table, truth: Table, has_colour: bool) -> bool:
    results = []
    for what, of, least in (("discs", discs, LEAST_DISCS), ("lanes", lanes, LEAST_LANES)):
        results.append(report(what, len(of(seen) & of(truth)), len(of(truth)), len(of(seen) - of(truth)), least, 0))
    if has_colour:
        found, true = pieces(seen, truth), pieces(truth, truth)
        exact, false = sum(found.get(at) == there for at, there in true.items()), len(found.keys() - true.keys())
        results.append(report("Sectors with pieces", exact, len(true), false, LEAST_SECTORS, MOST_FALSE_SECTORS))
    return all(results)


def shows_bars(encoded: str) -> bool:
    """Video levels left as they came would be 16 to 235."""
    picture = cv2.imdecode(np.frombuffer(base64.b64decode(encoded), np.uint8), cv2.IMREAD_COLOR) if encoded else None
    if picture is None:
        return False
    height, width = picture.shape[:2]
    seen = picture[height // 2, width // 16 :: width // 8, ::-1].astype(int)
    print(f"     {width} by {height}: {seen.tolist()}")
    errors = np.abs(seen - 255 * np.array(BARS))
    return bool(errors[[0, -1]].max() <= MOST_LEVEL_ERROR and errors.max() <= MOST_COLOUR_ERROR)


def main() -> bool:
    truth, results = json.loads(Path(sys.argv[1]).read_text()), []
    for line in sys.stdin:
        kind, name, rest = line.rstrip("\r\n").split(" ", 2)
        if kind == "table":
            passes = bool(rest) and shows_table(json.loads(rest), truth, has_colour=name != "GREY")
        elif kind == "bars":
            passes = shows_bars(rest)
        else:
            passes = rest == "yes" if kind == "recovers" else "Another program is using" in rest
        print(f"{'PASS' if passes else 'FAIL'} {kind} {name} {'' if passes else rest[:200]}")
        results.append(passes)
    return all(results) and len(results) == TRIALS


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
