"""Renders the examples that the networks learn from.

    examples.py BINARY FOLDER [--seed N] [--maps N] [--discs N] [--spots N] [--harsh]

BINARY is a viewscreen executable, which prints the faces. Each set is a file of pictures and one of targets.
"""

import argparse
import cmath
import functools
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from artwork import PER_MM, RADIUS_MM
from chance import Array, Chance
from photograph import photograph
from sculpts import COLOURS, KINDS
from tables import Stock, Table

# These agree with markers/src/vision/survey.rs and markers/src/vision/pieces/window.rs.
MAP_PX, MAP_PER_MM, MAP_CELL_MM = 160, 0.5, 8
DISC_PX, SPOT_PX, PIECE_CELL_MM = 112, 64, 4
IGNORED = -1


@functools.cache
def cells(side_mm: float, cell_mm: float) -> Array:
    along = np.arange(cell_mm / 2, side_mm, cell_mm) - side_mm / 2
    return along + 1j * along[:, None]


def nearest(places: Array, points: list[complex]) -> tuple[Array, Array]:
    """For each place, the index of the nearest point and the way to it."""
    ways = np.array([*points, 1e4])[:, None, None] - places
    index = np.abs(ways).argmin(0)
    return index, np.take_along_axis(ways, index[None], 0)[0]


def band(distance_mm: Array, inner_mm: float, outer_mm: float) -> Array:
    """1 inside, 0 outside, and not judged between."""
    return np.where(distance_mm < inner_mm, 1, np.where(distance_mm < outer_mm, IGNORED, 0))


def any_lean(c: Chance) -> float:
    return c.uniform(0.01, 0.62) if c.happens(0.76) else c.uniform(0.6, 1.05) if c.happens(0.75) else c.uniform(1, 2)


def map_example(c: Chance, stock: Stock) -> tuple[Array, Array]:
    """Targets: disc, the way to it (2), its size, lane, its direction (2), lane's end, piece, obstacle."""
    table, centre, side_mm = Table(c, stock), c.wobble(55), MAP_PX / MAP_PER_MM
    table.grow(c.randint(6, 30), 260, 0.3)
    table.fill(260, c.uniform(0.1, 0.5))
    for kind, share in ("card", 0.25), ("card", 0.1), ("die", 0.2), ("mug", 0.1):
        at = centre + c.wobble(110)
        if c.happens(share) and (table.is_clear(at, 45, 55) or c.happens(0.25)):
            table.clutter(kind, at)
    if c.happens(0.14):
        table.clutter("arm", centre + c.wobble(80))
    photo, places = photograph(c, table, centre, MAP_PX, MAP_PER_MM, c.direction() * any_lean(c)), centre + cells(side_mm, MAP_CELL_MM)

    is_large = np.array([thing.kind in ("arm", "mug") for thing in table.things] + [False])
    obstacle = cv2.resize(is_large[photo.things].astype(np.float32), places.shape, interpolation=cv2.INTER_AREA)
    for card in table.cards:
        local = (places - card.at) / card.turn * 2 * PER_MM
        obstacle[(np.abs(local.real) < card.texture.shape[1]) & (np.abs(local.imag) < len(card.texture))] = 1
    to_disc = nearest(places, table.discs)[1]
    lane, heading = np.zeros(places.shape), np.zeros(places.shape, complex)
    for tile in table.lanes:
        length = abs(tile.end - tile.start)
        local = (places - tile.along(0.5)) / (turn := (tile.end - tile.start) / length)
        on = ((12 - np.abs(local.imag)) / 8).clip(0, 1) * ((length / 2 + 4 - np.abs(local.real)) / 8).clip(0, 1)
        heading[on > lane], lane = turn * turn, np.maximum(lane, on)
    ends = nearest(places, [end for tile in table.lanes for end in (tile.start, tile.end)])[1]
    feet = nearest(places, [thing.at for thing in table.things if thing.kind in KINDS])[1]
    seen = [band(np.abs(to_disc), 11, 16), lane, band(np.abs(ends), 8, 13), band(np.abs(feet), 7.5, 13)]
    disc, lane, end, foot = (np.where(obstacle > 0.3, IGNORED, target) for target in seen)
    size = np.full(places.shape, 10 * (table.radius_mm / RADIUS_MM - 1))
    to_disc = to_disc / MAP_CELL_MM * (disc > 0)
    return photo.picture, np.stack([disc, to_disc.real, to_disc.imag, size, lane, heading.real, heading.imag, end, foot, obstacle])


def piece_example(c: Chance, stock: Stock, side: int) -> tuple[Array, Array]:
    """Targets: kind (0 for none), colour, shade (3), the way to the foot (2), cover (4 quarters), and the lean as told."""
    table, lean = Table(c, stock), any_lean(c)
    table.grow(c.randint(1, 6), 1, 0.25)
    table.fill(0 if side == DISC_PX else 130, c.uniform(0.15, 0.6))
    centre = c.wobble(2)
    if side == SPOT_PX:
        outside = [thing.at for thing in table.things if abs(thing.at) < 180 and table.is_clear(thing.at, -3, -1)]
        centre = c.choice(outside) + c.wobble(6) if outside and c.happens(0.88) else c.direction() * c.uniform(50, 130)
        for kind in "die", "card":
            if c.happens(0.03) and table.is_clear(at := centre + c.wobble(20), 40 * (kind == "card"), 0) and table.is_free(at, 12 if kind == "die" else 50):
                table.clutter(kind, at)
    elif c.happens(0.02) and table.is_free(at := c.wobble(25), 10):
        table.clutter("die", at)
    # The product only estimates the lean, and moves its window to hold the tops of the pieces.
    told = max(lean * c.spread(0.75, 1.3) + c.gauss(0, 0.04), 0)
    centre -= 1j * min(told, 1) * (5 if side == DISC_PX else 9)
    photo = photograph(c, table, centre, side, 1, -1j * lean * cmath.exp(1j * c.gauss(0, 0.1)) + c.wobble(0.03))

    pieces, places = [thing for thing in table.things if thing.kind in KINDS], centre + cells(side, PIECE_CELL_MM)
    index, way = nearest(places, [piece.at for piece in pieces])
    facts = [(1 + KINDS.index(p.kind), list(COLOURS).index(p.colour) if p.colour else IGNORED, *p.coats[0]) for p in pieces]
    kind, colour, *shade = np.array([*facts, (0, IGNORED, 0, 0, 0)])[index].transpose(2, 0, 1)
    # A large piece's foot is harder to place.
    inner_mm = np.where(np.isin(kind, [1 + KINDS.index(large) for large in ("fleet", "cube", "spire", "starbase")]), 6.2, 5)
    near = band(np.abs(way) - inner_mm, 0, 2.6)
    cover = cv2.resize((photo.things >= 0).astype(np.float32), (side // 2, side // 2), interpolation=cv2.INTER_AREA)
    quarters = [cover[y::2, x::2] for y in (0, 1) for x in (0, 1)]
    way = way / PIECE_CELL_MM * (near != 0)
    return photo.picture, np.stack([np.where(near > 0, kind, near), colour, *shade, way.real, way.imag, *quarters, np.full(places.shape, told)])


def save(path: Path, count: int, example: Callable[[], tuple[Array, Array]]) -> None:
    first = example()
    files = [np.lib.format.open_memmap(f"{path}-{name}.npy", "w+", dtype, (count, *part.shape))
             for name, dtype, part in zip(("pictures", "targets"), (np.uint8, np.float16), first, strict=True)]
    for index in range(count):
        files[0][index], files[1][index] = example() if index else first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path)
    for name in "seed", "maps", "discs", "spots":
        parser.add_argument(f"--{name}", type=int, default=0)
    parser.add_argument("--harsh", action="store_true", help="with cardboard tokens, glossy Cubes and more hard shadows")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    c = Chance(args.seed)
    stock = Stock(c, args.binary.resolve(), args.harsh)
    args.folder.mkdir(parents=True, exist_ok=True)
    sets: dict[str, Callable[[], tuple[Array, Array]]] = {
        "maps": lambda: map_example(c, stock), "discs": lambda: piece_example(c, stock, DISC_PX), "spots": lambda: piece_example(c, stock, SPOT_PX)}
    for name, example in sets.items():
        if count := getattr(args, name):
            save(args.folder / f"{name}-{args.seed}", count, example)


if __name__ == "__main__":
    main()
