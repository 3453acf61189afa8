"""Everything flat: the product's own prints, and invented retail discs, lanes, tokens, cards and cloths.

Drawings are sRGB from 0 to 1. A finished texture has linear red, green and blue, then gloss, then cover.
"""

import cmath
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pypdfium2
from chance import Array, Chance, circle

PER_MM = 2
RADIUS_MM = 45.0
LANE_MM = {2: 61.0, 3: 93.0, 4: 122.0}
PALE = (0.82, 0.87, 0.92)


@functools.cache
def grid(width_mm: float, height_mm: float) -> Array:
    x, y = (((np.arange(n := int(mm * PER_MM)) + 0.5) - n / 2) / PER_MM for mm in (width_mm, height_mm))
    return np.asarray(x + 1j * y[:, None], np.complex64)


def inside(distance_mm: Array) -> Array:
    return np.asarray(np.clip(distance_mm * PER_MM + 0.5, 0, 1))


def paint(image: Array, cover: Array, colour: Any) -> None:
    image += np.clip(cover, 0, 1).astype(np.float32)[..., None] * (np.asarray(colour, np.float32) - image)


def texture(image: Array, cover: Array, gloss: Array | float = 1) -> Array:
    linear = cv2.pow(image.clip(0, 1).astype(np.float32), 2.2) * 0.8 + 0.008
    return np.dstack([linear, gloss + 0 * cover, cover]).astype(np.float32)


def clouds(c: Chance, shape: tuple[int, ...], rows: int, columns: int, octaves: int = 4) -> Array:
    total: Array = np.zeros((2, 2), np.float32)
    for k in range(octaves):
        layer = c.arrays.standard_normal((rows << k, columns << k), np.float32) * 0.6**k
        total = cv2.resize(total, layer.shape[::-1], interpolation=cv2.INTER_CUBIC) + layer
    return cv2.resize(total, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def space(c: Chance, shape: tuple[int, ...], stars: float) -> Array:
    image = np.full((*shape, 3), c.colour((200, 290), (0, 0.5), (0.04, 0.2)), np.float32)
    sparks, count = np.zeros(shape, np.float32), int(stars * c.uniform(0.2, 2) * shape[0] * shape[1])
    sparks[c.arrays.integers(shape[0], size=count), c.arrays.integers(shape[1], size=count)] = 0.4 + 0.5 * c.arrays.pareto(1.5, count).clip(0, 30)
    paint(image, cv2.GaussianBlur(sparks, (0, 0), c.uniform(0.5, 1)), (0.9, 0.9, 1))
    return image


def scribble(c: Chance, image: Array, at: complex, height_mm: float, letters: int, colour: Any = PALE) -> None:
    """Nonsense, starting from a place on its baseline."""
    ink = np.zeros((2 * len(image), 2 * image.shape[1]), np.uint8)
    words = "".join(c.choices("ABCDEGIKLMNORSTUV ", k=letters))
    origin = (int(2 * PER_MM * at.real + image.shape[1]), int(2 * PER_MM * at.imag + len(image)))
    cv2.putText(ink, words, origin, cv2.FONT_HERSHEY_SIMPLEX, height_mm * PER_MM / 11, 255, c.randint(1, 2), cv2.LINE_AA)
    paint(image, cv2.resize(ink, image.shape[1::-1], interpolation=cv2.INTER_AREA) / 255, colour)


class Prints:
    """The product's own pages, cut up. Each face comes with its marker alone."""

    def __init__(self, binary: Path) -> None:
        self.binary = binary
        z = grid(96, 96)
        faces = {ground: self.cut(["--set", "all", "--blank", "3", *flags], 90) for ground, flags in (("illustrated", []), ("white", ["--white"]))}
        self.faces = {ground: [texture(face, inside(RADIUS_MM - np.abs(z))) for face in cut] for ground, cut in faces.items()}
        self.markers = [texture(face, inside(18.75 - np.maximum(np.abs(z.real), np.abs(z.imag))), 0.15) for face in faces["white"]]

    def cut(self, options: list[str], least_mm: float) -> list[Array]:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([self.binary, "print", "-o", Path(folder, "faces.pdf"), *options], check=True, capture_output=True)
            document = pypdfium2.PdfDocument(Path(folder, "faces.pdf").read_bytes())
        fine, faces = 3 * PER_MM, []
        for sheet in document:
            page = sheet.render(scale=fine * 25.4 / 72, rev_byteorder=True).to_numpy()[..., :3]
            # A face's inside is cut off from the page's margin by its rim, however close its neighbours lie.
            paper = cv2.connectedComponents((page.min(2) > 235).astype(np.uint8), connectivity=4)[1]
            depth = cv2.distanceTransform((paper != paper[0, 0]).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
            for x, y in cv2.connectedComponentsWithStats((depth > fine * least_mm / 2).astype(np.uint8))[3][1:]:
                light = (cv2.getRectSubPix(page, (96 * fine, 96 * fine), (x, y)).astype(np.float32) / 255) ** 2.2
                faces.append(cv2.resize(light, (96 * PER_MM, 96 * PER_MM), interpolation=cv2.INTER_AREA) ** (1 / 2.2))
        return faces


def retail_disc(c: Chance) -> Array:
    u, z = c.uniform, grid(96, 96)
    r, image = np.abs(z), space(c, z.shape, 0.002)
    around, size = z - 9j - c.wobble(3), u(18, 28)
    tint, other = np.array(c.colour(value=(0.35, 1))), np.array(c.colour(saturation=(0, 0.6)))
    paint(image, u(0, 0.6) * np.exp(-np.abs(around) / u(15, 35)), tint)
    if c.happens(0.75):
        ground = tint * (0.85 + u(0.05, 0.22) * clouds(c, z.shape, 6, 6))[..., None]
        paint(ground, u(0, 0.7) * clouds(c, z.shape, 8, 6) - u(0, 0.4), other)
        paint(image, inside(size - np.abs(around)), ground * (0.9 + u(0, 0.4) * (around / size * c.direction()).real)[..., None])
        paint(image, inside(0.3 - np.abs(np.abs(around) - size - 2)), PALE)
        first, wide, out = u(2.3, 3.6), u(0.2, 0.27), size + u(3.5, 6)
        for k in range(c.randint(1, 4)):
            hue = c.choice([(0, 10), (205, 220), (35, 48), (0, 10), (205, 220), (35, 48), None])
            tab = np.minimum(u(1.7, 2.6) - np.abs(np.abs(around) - out), (wide - np.abs(np.angle(around / cmath.exp(1j * (first - 0.55 * k))))) * out)
            paint(image, inside(tab), c.colour(hue, (0.65, 0.85), (0.7, 0.95)) if hue else (0.55, 0.55, 0.58))
        for spot in 13 * circle(3) * c.direction() if c.happens(0.5) else []:
            paint(image, inside(0.25 - np.abs(np.abs(around + spot) - 8.5)) * u(0.2, 0.7), PALE)
    else:
        turned = around * c.direction()
        reach = np.hypot(turned.real / u(20, 36), turned.imag / u(12, 28))
        for gas in tint, other:
            paint(image, np.exp(-(reach**2)) * (0.75 + 0.35 * clouds(c, z.shape, 6, 6)), gas)
        paint(image, np.exp(-u(3, 12) * reach**2) * u(0, 1.2), (1, 0.93, 0.85))
    scribble(c, image, complex(u(-32, -24), -25), u(3.5, 6.5), c.randint(4, 13))
    paint(image, inside(0.3 - np.abs(z.imag + 22)) * (z.real < 20), PALE)
    for row in range(c.choice([0, 0, 1, 3])):
        scribble(c, image, complex(-35, -17 + 4 * row), 2.2, c.randint(8, 16))
    rim = c.colour((225, 260), (0.2, 0.4), (0.4, 0.62)) if c.happens(0.75) else c.colour(value=(0.4, 0.9))
    plated = np.sin(2 * np.angle(z) + 0.6) > c.choice([-2, -0.35])
    paint(image, plated * inside(r - u(41.5, 43.5) + u(0, 2) * (np.sin(c.choice([4, 8]) * np.angle(z)) > 0.2)), rim)
    if c.happens(0.6):
        badge = 39 * cmath.exp(0.6j)
        paint(image, inside(7.5 - np.abs(z - badge)), (0.25, 0.3, 0.48))
        scribble(c, image, badge - 5 + 2j, 4.5, 2)
    return texture(image, inside(RADIUS_MM - r))


def lane(c: Chance, sectors: int, is_printed: bool) -> Array:
    u, length = c.uniform, LANE_MM[sectors]
    z, half = grid(length + 10, 36), (15.5 if c.happens(0.7) else 14) if is_printed else u(13, 16)
    off, ticks = np.abs(z.imag), functools.reduce(np.minimum, (np.abs(z.real - length * (k / sectors - 0.5)) for k in range(1, sectors)))
    beyond = np.abs(z.real) - length / 2 - RADIUS_MM + np.sqrt(RADIUS_MM**2 - off**2)
    if is_printed:
        image = np.ones((*z.shape, 3), np.float32)
        paint(image, inside(np.maximum(np.maximum(2 - off, off - half + 1.4), 0.6 - ticks)), (0.086, 0.118, 0.204))
    else:
        image, glow = space(c, z.shape, 0.012), c.colour((220, 275), (0.2, 0.5), (0.55, 0.85))
        swell = np.clip(1 - u(0.2, 1.05) * (2 * z.real / length) ** 2, 0.05, 1)
        paint(image, u(0.4, 0.9) * swell * np.exp(-off / u(4, 9)), glow)
        paint(image, u(0.6, 1.4) * swell**0.7 * np.exp(-off / (0.4 + u(0.7, 2.2) * swell)), (0.93, 0.92, 1))
        paint(image, inside(u(0.15, 0.5) - ticks) * u(0.4, 1), PALE)
        if c.happens(0.85):
            paint(image, inside(beyond + u(1.5, 5) + u(-1, 2.5) * (off > 7)), c.colour((225, 260), (0.2, 0.35), (0.4, 0.62)))
    return texture(image, inside(np.minimum(half - off, -beyond)))


def starbase_token(c: Chance) -> Array:
    u, z = c.uniform, grid(50, 50)
    r, image, radius = np.abs(z), space(c, z.shape, 0.004), u(17.5, 23.5)
    metal = np.array(c.colour(saturation=(0, 0.25), value=(0.45, 0.8))) * (1 + u(0.05, 0.25) * np.cos(r * u(0.8, 2.2)) + 0.12 * clouds(c, z.shape, 5, 5, 3))[..., None]
    squashed = np.hypot(z.real, z.imag * c.choice([1, 1, u(1, 1.8)]))
    paint(image, inside(radius * u(0.42, 0.72) * (1 + c.choice([0, 0, 0.25]) * np.cos(c.randint(3, 6) * np.angle(z))) - squashed), metal)
    if c.happens(0.3):
        scribble(c, image, complex(-10, radius * 0.72), 3, 7)
    paint(image, inside(r - radius + u(0.8, 3.2)), c.colour((215, 260), (0.15, 0.45), (0.4, 0.7)) if c.happens(0.75) else c.colour())
    return texture(image, inside(radius - r))


def token(c: Chance) -> Array:
    """Cardboard that is no piece: a Resource, Warp or Civilisation token, or the Wormhole."""
    u, z = c.uniform, grid(50, 50)
    if c.happens(0.12):
        image = np.array(c.colour((235, 280), (0.4, 0.6), (0.35, 0.6))) * (1 + 0.25 * clouds(c, z.shape, 4, 4))[..., None].astype(np.float32)
        for row in range(5):
            scribble(c, image, complex(-16, -7 + 5 * row), 2.4 if row else 4.5, 13 if row else 8)
        return texture(image, inside(u(21, 24.5) - np.abs(z)))
    radius, sides = u(7.5, 13), c.choice([3, 4, 6, 6, 20, 20, 20])
    edge = radius * (0.75 if sides == 3 else 1) - functools.reduce(np.maximum, ((z / side).real for side in circle(sides)))
    image = np.full((*z.shape, 3), c.colour(saturation=(0.2, 0.7), value=(0.15, 0.6)), np.float32)
    paint(image, inside(radius * (0.42 + u(0.1, 0.25) * np.cos(c.randint(2, 6) * np.angle(z))) - np.abs(z)), c.colour(saturation=(0, 0.4), value=(0.8, 1)))
    paint(image, inside(u(0.5, 1.3) - edge), c.colour(saturation=(0, 0.5), value=(0.5, 1)))
    return texture(image, inside(edge))


def card(c: Chance) -> Array:
    width, height = c.choice([(63, 88), (63, 88), (44, 66), (200, 100)])
    z, is_dark = grid(width, height), c.happens(0.75)
    image = space(c, z.shape, 0.001) if is_dark else np.full((*z.shape, 3), 0.95, np.float32)
    paint(image, z.imag < 0, np.array(c.colour(value=(0.25, 0.7))) * (0.9 + 0.3 * clouds(c, z.shape, 4, 4))[..., None])
    edge = np.minimum(width / 2 - np.abs(z.real), height / 2 - np.abs(z.imag))
    paint(image, inside(0.6 - np.abs(edge - 3)), PALE)
    for y in range(8, height // 2 - 5, 5):
        scribble(c, image, complex(7 - width / 2, y), 2.6, int(width / 3.2), PALE if is_dark else (0.1, 0.1, 0.1))
    return texture(image, inside(edge - 0.5))


def cloth(c: Chance) -> Array:
    """400 mm a side."""
    u, z = c.uniform, grid(400, 400)
    form = c.weighted({"stars": 9, "wood": 6, "plain": 3, "checked": 1, "blotched": 1})
    if form == "stars":
        image = space(c, z.shape, 0.004)
        for _ in range(3):
            paint(image, c.spread(0.04, 0.35) * np.maximum(clouds(c, z.shape, 2, 2, 7) - 0.1, 0) ** 1.6, c.colour((170, 380), (0.2, 0.8), (0.35, 0.8)))
    elif form == "wood":
        tone = u(0.02, 0.08) * clouds(c, z.shape, 45, 2) + 0.035 * clouds(c, z.shape, 400, 60, 1)
        for y in range(0, len(tone), step := c.randint(50, 280)):
            tone[y : y + step] += c.gauss(0, 0.06)
            tone[y : y + 2] -= c.choice([0, 0, 0.4])
        image = np.array(c.colour((16, 40), (0.25, 0.7), (0.28, 0.88))) * (1 + tone[..., None] * np.array([0.9, 1.15, 1.5]))
    else:
        dye = c.colour() if c.happens(0.6) else c.colour(saturation=(0, 0.1), value=c.choice([(0.04, 0.15), (0.85, 1)]))
        image = np.array(dye, np.float32) * (1 + 0.02 * clouds(c, z.shape, 60, 60, 2))[..., None]
        if form == "checked":
            pitch = u(3, 14)
            paint(image, inside(np.sin(z.real / pitch) * pitch) / 2 + inside(np.sin(z.imag / pitch) * pitch) * c.choice([0, 0.5, 0.5]), (0.93, 0.93, 0.9))
        elif form == "blotched":
            paint(image, 2 * clouds(c, z.shape, 10, 10) - 1, c.colour())
    return texture(image, np.ones(z.shape), u(0.05, 0.6 if form == "wood" else 0.2))
