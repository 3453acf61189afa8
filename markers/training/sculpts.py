"""Invented plastic. No two sculpts are alike, so that the networks learn each kind and not one box's shapes."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from chance import Array, Chance, circle

# In the order of `PieceKind` and `Colour` in markers/src/vision/pieces/piece.rs.
KINDS = ("ship", "fleet", "cube", "spire", "starbase", "control", "node")
# How common each is among the Factions, then its hue, saturation and value.
COLOURS: dict[str, tuple[float, Sequence[float], Sequence[float], Sequence[float]]] = {
    "white": (26, (0, 360), (0, 0.09), (0.62, 0.95)),
    "black": (1, (0, 360), (0, 0.22), (0.08, 0.24)),
    "red": (15, (-14, 11), (0.55, 0.92), (0.48, 0.88)),
    "orange": (10, (19, 34), (0.6, 0.92), (0.72, 0.97)),
    "yellow": (11, (41, 58), (0.4, 0.9), (0.68, 0.95)),
    "green": (15, (112, 163), (0.48, 0.92), (0.32, 0.7)),
    "blue": (11, (198, 232), (0.45, 0.9), (0.48, 0.92)),
    "purple": (3.5, (256, 298), (0.35, 0.8), (0.4, 0.85)),
    "teal": (2, (172, 189), (0.45, 0.85), (0.5, 0.85)),
    "brown": (1.5, (18, 36), (0.45, 0.75), (0.33, 0.54)),
    "lime": (1.5, (72, 100), (0.45, 0.85), (0.62, 0.92)),
    "grey": (1.5, (0, 360), (0, 0.14), (0.34, 0.48)),
    "pink": (1, (312, 338), (0.3, 0.65), (0.75, 0.98)),
}


@dataclass(frozen=True)
class Sculpt:
    """Triangles about the point that it stands on. Each has a coat: 0 its own colour, 1 trim, 2 Assimilation green."""

    corners: Array
    coats: Array
    footprint_mm: float


def loft(levels: Iterable[tuple[Array, Array | float]]) -> Array:
    """A capped stack of rings of equally many points, as triangles."""
    rings = np.array([np.stack([ring.real, ring.imag, z + np.zeros(len(ring))], -1) for ring, z in levels])
    after = np.roll(rings, -1, 1)
    walls = [np.stack(t, -2).reshape(-1, 3, 3) for t in ((rings[:-1], after[:-1], after[1:]), (rings[:-1], after[1:], rings[1:]))]
    caps = [np.stack([np.broadcast_to(ring.mean(0), ring.shape), ring, np.roll(ring, -1, 0)], 1) for ring in (rings[0], rings[-1])]
    return np.concatenate(walls + caps)


def lathe(sides: int, profile: Iterable[tuple[float, float]], at: complex = 0) -> Array:
    return loft((at + radius * circle(sides), z) for radius, z in profile)


def blob(at: complex, z: float, length: float, width: float, height: float) -> Array:
    sides = 12 if min(length, width) > 3.5 else 8
    ring = length * circle(sides).real + 1j * width * circle(sides).imag
    return loft((at + ring * math.cos(t), z + height * math.sin(t)) for t in (-1.0, 0, 0.65, 1.25))


def box(at: complex, z: float, length: float, width: float, height: float) -> Array:
    ring = at + np.array([length + width * 1j, -length + width * 1j, -length - width * 1j, length - width * 1j]) / 2
    return loft([(ring, z), (ring, z + height)])


def plate(outline: Sequence[complex], z: float, droop: float, thickness: float) -> Array:
    ring = np.array(outline)
    return loft((ring, (z + lift - droop * np.abs(ring.imag)).clip(0)) for lift in (0, thickness))


def moved(part: Array, turn: complex = 1, z: float = 0, scale: Sequence[float] = (1, 1, 1)) -> Array:
    flat = (part[..., 0] * scale[0] + 1j * part[..., 1] * scale[1]) * turn
    return np.stack([flat.real, flat.imag, part[..., 2] * scale[2] + z], -1)


def pair(part: Array) -> list[Array]:
    return [part, moved(part, scale=(1, -1, 1))]


def hull(c: Chance, length_mm: float) -> list[Array]:
    """A spine with some of a saucer, a head, wings, nacelles, a hoop and a tail."""
    u, z = c.uniform, c.uniform(2.5, 5.5)
    family = c.weighted({"saucer": 4, "winged": 6, "hoop": 1.2, "beetle": 1.2, "crescent": 0.7, "shards": 0.7})
    parts = [blob(u(-4, 0), z, u(7, 10) if family == "saucer" else u(10, 14), u(1.3, 3.8), u(1.4, 3))]
    if family == "saucer":
        radius, out = u(5, 8.5), u(3.2, 7)
        parts += [blob(u(3, 8), z + u(1, 3.5), radius * u(0.8, 1.3), radius * u(0.9, 1.2), u(1, 2.2)), box(u(-8, -4), z, u(1.5, 4), 2 * out, 1.2)]
        parts += pair(blob(u(-10, -5) + out * 1j, z + u(-1, 3), u(4, 7.5), u(1, 1.9), 1.3))
    elif family == "hoop":
        radius, x, wide = u(4.5, 7.5), u(-8, 0), u(2.5, 6)
        parts = [moved(parts[0], z=radius - z), *(box(complex(x, radius * p.real), radius * (1 + p.imag), wide, 2.6, 2.6) for p in circle(14))]
    elif family == "beetle":
        parts += [blob(u(0, 5), z, u(6, 10), u(4, 8), u(2, 3.5)), box(-3, z, 4, 16, 1.2), *pair(blob(u(-7, -2) + u(7, 10) * 1j, z, u(4, 7), 1.5, 1.4))]
    elif family == "crescent":
        parts += [blob(u(-8, -4), z, u(5, 7), u(8, 11), 2.5), *pair(plate([-6 + 5j, u(2, 7) + u(7, 11) * 1j, -7 + 11j], z, 0.1, 1.6))]
    elif family == "shards":
        parts += [plate([x + u(7, 12) + y, x + y + u(2, 4) * 1j, x - u(5, 9) + y, x + y - 2j], u(2, 6), 0, 1.8) for x, y in ((u(-3, 3), -6j), (u(-3, 3), 6j))]
        parts.append(box(0, z, 4, 12, 1.5))
    else:
        root, chord, span, sweep, tip = u(-3, 10), u(5, 19), u(7, 13), u(-3, 9), u(1.5, 8)
        tail, droop = max(root - chord, -13), u(-0.15, 0.45)
        parts += pair(plate([root, root - sweep + span * 1j, root - sweep - tip + span * 1j, tail], z, droop, u(1.1, 2.2)))
        if c.happens(0.55):
            parts += pair(blob(root - sweep - tip / 2 + u(-1, 3) + span * 1j, max(z - droop * span, 1.2), u(2.5, 6.5), u(0.8, 1.7), u(1, 2.2)))
        if c.happens(0.7):
            parts.append(blob(u(6, 11), z, u(2.5, 5), u(2, 4.5), u(1.5, 3.3)))
        if c.happens(0.4):
            parts.append(blob(u(-8, -3), z, u(4, 7), u(3, 5.5), u(2, 3)))
        if c.happens(0.35):
            parts += pair(plate([-8, u(-15, -11) + u(3, 6) * 1j, -12], z, 0, 1.3) if c.happens(0.5) else blob(-10 + 3j, z, 4, 1.6, 1.6))
    points = np.concatenate(parts).reshape(-1, 3)
    low, high = points.min(0), points.max(0)
    scale = length_mm / max(high[0] - low[0], 0.95 * (high[1] - low[1]))
    middle = np.array([(low[0] + high[0]) / 2, 0, low[2]])
    return [moved(part - middle, scale=(scale, scale * 1.0, scale)) for part in parts]


def ship(c: Chance) -> list[Array]:
    return hull(c, c.triangular(19, 32.5, 26.5))


def fleet(c: Chance) -> list[Array]:
    u, height = c.uniform, c.uniform(9, 21)
    base, sides = u(9.5, 15.5), c.choice([3, 3, 3, 4, 6, 14, 14])
    neck = [(u(1.2, 3), height + 3)] if c.happens(0.6) else [(1.8, 2.6), (1.5, height + 3)]
    stand = moved(lathe(sides, [(base, 0), (base, u(1.5, 2.5)), *neck]), c.choice([1, -1]))
    return [stand, *(moved(part, z=height) for part in hull(c, c.triangular(31, 48, 38)))]


def finned(c: Chance, reach: float, height: float, fins: int) -> list[Array]:
    u = c.uniform
    half, toe, arch = reach * u(0.07, 0.16) * 1j, u(0.5, 1.3), c.happens(0.3)
    levels = [(reach, 0.0), (reach * u(0.85, 1), height * u(0.06, 0.25)), (reach * u(0.35, 0.65), height * u(0.3, 0.45)), (reach * u(0.15, 0.3), height * u(0.55, 0.9))]
    fin = loft((np.array([r - half * toe, r + half * toe, r * 0.6 * arch + half, r * 0.6 * arch - half]), z) for r, z in levels)
    tower = lathe(c.choice([3, 6, 8]), [(reach * u(0.18, 0.38), height * 0.35 * arch), (reach * u(0.08, 0.25), height)])
    return [tower, *(moved(fin, turn) for turn in circle(fins))]


def control(c: Chance) -> list[Array]:
    u, reach, height = c.uniform, c.uniform(10, 16.5), c.uniform(15, 30)
    if c.happens(0.08):
        return [lathe(8, [(u(8.5, 10.5), 0), (8.5, 3.5), (4.5, 4), (u(3, 4.5), max(height, 20))])]
    parts = finned(c, reach, height, c.weighted({3: 6, 4: 1}))
    return parts + ([blob(0, height, ball := u(2, 5), ball, u(1, 3))] if c.happens(0.3) else [])


def node(c: Chance) -> list[Array]:
    u, radius, height = c.uniform, c.triangular(5.5, 10, 7.8), c.uniform(7, 15)
    parts = [lathe(c.choice([12, 12, 12, 6, 8]), [(radius, 0), (radius * u(0.88, 1), u(1.5, 4))])]
    form = c.weighted({"spike": 5, "dome": 2, "works": 2})
    if form == "spike":
        parts.append(lathe(c.choice([3, 4, 4, 5, 6, 6, 12, 12]), [(radius * u(0.5, 0.9), 2), (radius * u(0.35, 0.7), height * 0.65), (radius * u(0.05, 0.45), height)]))
    elif form == "dome":
        parts.append(blob(0, height * 0.4, dome := radius * u(0.6, 0.9), dome, height * 0.55))
    else:
        parts += [lathe(c.choice([4, 8]), [(radius * 0.35, 2), (radius * u(0.1, 0.35), height * u(0.6, 1))], radius * 0.45 * at) for at in circle(c.randint(2, 4))]
    return parts


def cube(c: Chance, z: float = 0) -> list[Array]:
    u, side = c.uniform, c.triangular(19.5, 33, 24)
    plates = [box(complex(u(-1, 1), u(-1, 1)) * side * 0.38, z + side, u(2, 6), u(2, 6), u(0.2, 1)) for _ in range(c.randint(0, 16))]
    return [box(0, z, side, side, side), *plates]


def station(c: Chance) -> list[Array]:
    u, radius, height = c.uniform, c.uniform(11, 19), c.uniform(14, 28)
    stem = lathe(10, [(u(6, 10), 0), (u(2, 4), 3), (u(2.5, 5), height)])
    if c.happens(0.6):
        return [stem, lathe(14, [(radius, height - 4), (radius, height - 2), (radius * u(0.4, 0.7), height + 1), (2, height + u(2, 6))])]
    return [stem, *(moved(part, turn) for turn in circle(c.choice([3, 6])) for part in (box(radius / 2, height - 3, radius, 2.5, 2), blob(radius, height - 2, 2.5, 7, 2)))]


def die(c: Chance) -> list[Array]:
    side = c.uniform(12, 16.5)
    faces: list[list[complex]] = [[0], [1 + 1j, -1 - 1j], [0, 1 + 1j, -1 - 1j], list(1.41 * circle(8)[1::2]), [0, *(1.41 * circle(8)[1::2])]]
    return [box(0, 0, side, side, side), *(lathe(6, [(1.6, side), (1.6, side + 0.2)], side * 0.26 * pip) for pip in c.choice(faces))]


def counter(c: Chance) -> list[Array]:
    """A token, alone or in a stack, whose print is plain or a simple emblem."""
    radius, height, sides = c.uniform(6.5, 12), c.uniform(1.4, 2.4) * c.choice([1, 1, 1, 2]), c.choice([14, 14, 14, 6, 6, 4, 3])
    emblem = lathe(c.randint(3, 8), [(radius * c.uniform(0.25, 0.6), z) for z in (height, height + 0.02)])
    return [lathe(sides, [(radius, 0), (radius, height)]), *([emblem] if c.happens(0.6) else [])]


def arm(c: Chance) -> list[Array]:
    """A hand over the origin, reaching in along x."""
    u, z = c.uniform, c.uniform(25, 60)
    fingers = [moved(blob(u(10, 25) + y * 1j, z, u(28, 42), 9, 8), complex(1, y * u(0, 0.01))) for y in (-28, -9.5, 9.5, 28)]
    return [box(-330, z - 10, 480, u(65, 95), 40), blob(-40, z, 55, 44, 16), blob(-25 + 50j, z, 30, 11, 9), blob(-110, z + 5, 70, 31, 20), *fingers]


def mug(c: Chance) -> list[Array]:
    radius, height = c.uniform(30, 46), c.uniform(70, 110)
    return [lathe(24, [(radius * 0.9, 0), (radius, height)]), lathe(24, [(radius - 4, height), (radius - 4, height + 0.3)])]


MAKERS: dict[str, tuple[Callable[[Chance], list[Array]], float]] = {
    "ship": (ship, 0.7), "fleet": (fleet, 0.68), "cube": (cube, 1.2), "starbase": (station, 1), "control": (control, 0.75),
    "node": (node, 1), "die": (die, 1.3), "arm": (arm, 0), "mug": (mug, 1), "counter": (counter, 0.9),
}


def sculpt(c: Chance, kind: str) -> Sculpt:
    if kind == "spire":
        reach, height, share = c.uniform(19, 31), c.uniform(33, 55), 0.75
        parts = finned(c, reach, height, 3) + (cube(c, height) if c.happens(0.12) else [])
        wedge = loft([(reach * 0.56 + c.uniform(6, 10) * circle(5), 0), (reach * 0.45 + c.uniform(3, 6) * circle(5), c.uniform(9, 18))])
        wedges = [moved(wedge, -turn) for turn in circle(3)[: c.randint(0, 3)]]
        parts, coats = parts + wedges, [0] * len(parts) + [2] * len(wedges)
    else:
        make, share = MAKERS[kind]
        parts = make(c)
        coats = [int(k > 0 and (kind in ("die", "arm", "mug", "counter") or c.happens(0.3))) for k in range(len(parts))]
    corners = np.concatenate(parts).astype(np.float32)
    return Sculpt(corners, np.repeat(coats, [len(part) for part in parts]), share * float(np.abs(corners[..., :2]).max()))
