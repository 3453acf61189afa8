"""Lights a table, passes it through a cheap camera, and straightens it again as the product does."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from chance import Array, Chance
from raster import project, shade, spread, stamp
from tables import Table

CROSSTALK = np.array([[0.78, 0.18, 0.04], [0.12, 0.76, 0.12], [0.04, 0.22, 0.74]], np.float32)
# The level that the product brings the markers' paper to.
PAPER_LEVEL = 215
GRAIN = np.random.default_rng(0).standard_normal((1200, 1200), np.float32)


@dataclass(frozen=True)
class Photo:
    picture: Array
    things: Array  # the index of the thing in sight, or -1, at twice the picture's resolution


def blur(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (2 * math.ceil(2.5 * sigma) + 1,) * 2, sigma)


def illuminate(c: Chance, table: Table, centre: complex, side_mm: float, per_mm: float, lean: complex) -> tuple[Array, Array]:
    """Linear light in which paper under the lamp is 0.8, and what is in sight."""
    side, u = round(side_mm * per_mm), c.uniform
    ground = np.zeros((side, side, 4), np.float32)
    spread(ground, per_mm, c.choice(table.stock.cloths), c.wobble(50), c.direction() * u(0.8, 1.3))
    if c.happens(0.15):  # the edge of a mat
        heading = c.direction()
        stamp(ground, per_mm, c.choice(table.stock.cloths), heading * (400 + u(0, side_mm / 2)), 2 * heading, 1.0)
    for flat in table.flats + table.cards:
        stamp(ground, per_mm, flat.texture, complex(flat.at - centre), complex(flat.turn), float(flat.gloss))

    corners, albedos, owners = [np.zeros((1, 3, 3), np.float32)], [np.zeros((1, 3), np.float32)], [np.array([-1])]
    for index, thing in enumerate(table.things):
        at = thing.at - centre
        if thing.sculpt and (max(abs(at.real), abs(at.imag)) < side_mm / 2 + 35 or thing.kind == "arm"):
            turn = np.array([[thing.turn.real, thing.turn.imag, 0], [-thing.turn.imag, thing.turn.real, 0], [0, 0, 1]], np.float32)
            corners.append((thing.sculpt.corners.reshape(-1, 3) @ turn + np.array([at.real, at.imag, 0], np.float32)).reshape(-1, 3, 3))
            albedos.append((np.array(thing.coats, np.float32) ** 2.2)[thing.sculpt.coats])
            owners.append(np.full(len(thing.sculpt.coats), index))
    solid, cast = np.concatenate(corners), c.direction() * (u(0.05, 0.8) if c.happens(0.7) else u(0.8, 2.2))
    heights, nearest = project(solid, lean, side, per_mm)
    lit_heights = project(solid, cast, side // 2, per_mm / 2)[0]
    crowding = cv2.blur(np.minimum(project(solid, 0j, side // 2, per_mm / 2)[0], 16), (int(2.2 * per_mm) * 2 + 1,) * 2)

    share = c.spread(0.16, 0.7)
    cool = c.gauss(0, 0.06) + (0.2 if c.happens(0.15) else 0)
    ambient = share * np.array([1 - cool, 1, 1 + 1.3 * cool], np.float32)
    lamp = (1 - ambient).clip(0.05)
    lit = 1 - blur((lit_heights > 0).astype(np.float32), c.spread(0.3, 2.5) * per_mm / 2)
    x, y = np.meshgrid(*[np.linspace(-side_mm / 2, side_mm / 2, side // 2, dtype=np.float32)] * 2, sparse=True)
    bar: Array = np.ones((1, 1), np.float32)
    if c.happens(0.22 if table.stock.is_harsh else 0.12):  # the shadow of a boom, a window's bar or a player
        heading = c.direction()
        bar = ((np.abs(x * heading.real + y * heading.imag - c.gauss(0, side_mm / 2)) - c.spread(12, 150)) / c.spread(1.5, 15 if table.stock.is_harsh else 40) + 0.5).clip(0, 1)
    veil: Array = np.full((1, 1), c.spread(0.002, 0.04), np.float32)
    if c.happens(0.33):
        spot, reach = c.wobble(30 + side_mm / 2), c.spread(45, 260)
        veil = veil + c.spread(0.04, 1.7) * np.exp(-((((x - spot.real) ** 2 + (y - spot.imag) ** 2) / reach**2) ** c.choice([1, 1, 2])))
    sky = 1 / (1 + 0.14 * crowding)
    falling = cv2.merge([lit * bar * lamp[k] + sky * ambient[k] for k in range(3)] + [(veil * (0.1 + 0.9 * lit * bar)).astype(np.float32)])
    red, green, blue, glare = cv2.split(ground * cv2.resize(falling, (side, side)))
    light = cv2.merge([red + glare, green + glare, blue + glare])
    if bar.size > 1:
        dimmed = light.copy()
        shade(dimmed, solid, np.concatenate(albedos), heights, nearest, lit_heights, crowding, per_mm, lean, cast, 0 * lamp, ambient, 0.0, 0.3)
    shade(light, solid, np.concatenate(albedos), heights, nearest, lit_heights, crowding, per_mm, lean, cast, lamp, ambient, u(0.004, 0.016), u(0.18, 0.45))
    if bar.size > 1:
        light = dimmed + (light - dimmed) * cv2.resize(bar.astype(np.float32), (side, side))[..., None]
    return light, np.where(nearest < 0, -1, np.concatenate(owners)[nearest])


def capture(c: Chance, light: Array, per_mm: float, lean: complex, out_side: int, out_per_mm: float, is_pale: bool) -> Array:
    u, is_dim = c.uniform, c.happens(0.14)
    across = c.weighted({u(0.64, 0.8): 0 if is_dim or abs(lean) > 0.7 else 17, u(0.9, 1.2): 58, u(1.2, 1.7): 26}) * min(1, per_mm / 1.3)
    along = across / (1 + abs(lean) ** 2) ** u(0, 0.4)
    away, roll = lean / abs(lean), c.direction()

    def turning(by: complex) -> Array:
        return np.array([[by.real, -by.imag], [by.imag, by.real]])

    to_sensor = turning(roll) @ np.diag([along, across]) @ turning(away.conjugate())
    side = 2 * math.ceil(np.abs(to_sensor).sum(1).max() * out_side / out_per_mm / 2 + 2)

    def placing(scale: float, of_side: int) -> Array:
        matrix = to_sensor / scale
        return np.column_stack([matrix, (side - 1) / 2 - matrix.sum(1) * (of_side - 1) / 2])

    light = cv2.warpAffine(blur(light, 0.4 * per_mm / across), placing(per_mm, len(light)), (side, side), borderMode=cv2.BORDER_REFLECT)
    light = blur(light, u(0.35, 0.9) if c.happens(0.85) else u(0.9, 1.25) * min(across, 1))
    # Auto-exposure opens up on a dark table, and burns out the markers.
    exposure = c.spread(0.55, 1.5 if is_pale else 2.6) * (u(0.5, 0.8) if is_dim else 1)
    warmth = u(0, 0.35) if is_dim else c.gauss(0.03, 0.05)
    tint = np.array([1 + 0.7 * warmth, 1 + c.gauss(0, 0.02), 1 - 1.4 * warmth], np.float32)
    bleed = np.eye(3, dtype=np.float32) + u(0.6, 1) * (CROSSTALK - np.eye(3, dtype=np.float32))
    raw = cv2.transform(light, bleed * tint * (exposure * c.spread(0.62, 1.3))) + u(0, 0.04) * exposure * cv2.mean(light)[1]
    electrons, (top, left) = c.spread(130, 600) if is_dim else c.spread(900, 6000), (c.randrange(1200 - side) for _ in range(2))
    mosaic = raw[..., 1].copy()
    mosaic[::2, ::2], mosaic[1::2, 1::2] = raw[::2, ::2, 0], raw[1::2, 1::2, 2]
    mosaic += np.sqrt(mosaic.clip(0) * electrons + 9) / electrons * GRAIN[top : top + side, left : left + side]
    raw = cv2.cvtColor((mosaic.clip(0, 1) * 65535).astype(np.uint16), cv2.COLOR_BayerRGGB2RGB_EA).astype(np.float32) / 65535
    noise = electrons**-0.5
    linear = raw + blur(cv2.transform(raw, u(0.7, 1.25) * (np.linalg.inv(bleed) - np.eye(3))), u(0.5, 1) + 20 * noise)

    contrast = u(0, 0.5)

    def toned(values: Array) -> Array:
        level = np.sqrt(values.clip(0, 1))
        level *= 1.13 - 0.13 * level  # near enough a gamma of 2.2
        return np.asarray(255 * (level + contrast * (level * level * (3 - 2 * level) - level)))

    luma, *chroma = cv2.split(cv2.cvtColor(toned(linear).astype(np.uint8), cv2.COLOR_RGB2YCrCb))
    if is_dim:
        luma = cv2.bilateralFilter(luma, 5, 300 * noise, 1.5)
    sharpen = u(0, 1.1)
    luma = cv2.addWeighted(luma, 1 + sharpen, blur(luma, 1.2), -sharpen, 0)
    picture = cv2.cvtColor(cv2.merge([luma, *(blur(plane, u(0.3, 1.1) + 20 * noise) for plane in chroma)]), cv2.COLOR_YCrCb2BGR)
    sampling = c.choice([cv2.IMWRITE_JPEG_SAMPLING_FACTOR_422, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420])
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, c.randint(65, 93), cv2.IMWRITE_JPEG_SAMPLING_FACTOR, sampling])[1]
    picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))

    fine = 2 if out_per_mm < 0.75 else 1
    flags, fine_side = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, fine * out_side
    picture = cv2.warpAffine(picture, placing(fine * out_per_mm, fine_side), (fine_side, fine_side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    paper = toned(0.8 * exposure * tint) * c.spread(0.92, 1.08) * np.exp(c.arrays.normal(0, 0.015, 3))
    return cv2.transform(cv2.resize(picture, (out_side, out_side), interpolation=cv2.INTER_AREA), np.diag(PAPER_LEVEL / paper))


def photograph(c: Chance, table: Table, centre: complex, side: int, per_mm: float, lean: complex) -> Photo:
    light, things = illuminate(c, table, centre, side / per_mm, 2 * per_mm, lean)
    return Photo(capture(c, light, 2 * per_mm, lean, side, per_mm, table.faces == "white"), things)
