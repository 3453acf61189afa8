"""Draws a stretch of table as it looks once straightened: seen from above, with tall things leaning away."""

import numpy as np
from artwork import PER_MM
from chance import Array
from numba import njit


@njit(cache=True, fastmath=True)
def spread(canvas: Array, per_mm: float, cloth: Array, at: complex, turn: complex) -> None:
    """Covers the canvas with a cloth and its mirror images."""
    side, last, step = len(canvas), len(cloth) - 1, PER_MM / per_mm / turn
    for y in range(side):
        local = (complex(0, y) - at * per_mm - side / 2 * (1 + 1j)) * step + last / 2 * (1 + 1j)
        for x in range(side):
            i, j = int(abs(local.real + x * step.real)), int(abs(local.imag + x * step.imag))
            i, j = abs(min(i, 2 * last - i)), abs(min(j, 2 * last - j))
            for k in range(4):
                canvas[y, x, k] = cloth[j, i, k]


@njit(cache=True, fastmath=True)
def stamp(canvas: Array, per_mm: float, texture: Array, at: complex, turn: complex, gloss: float) -> None:
    """Lays a texture's middle at a place. The length of `turn` scales it."""
    side, height, width = len(canvas), texture.shape[0], texture.shape[1]
    reach = (abs(turn.real) * width + abs(turn.imag) * height) / 2 / PER_MM * per_mm + 1
    fall = (abs(turn.imag) * width + abs(turn.real) * height) / 2 / PER_MM * per_mm + 1
    middle, step, one = at * per_mm + (side - 1) / 2 * (1 + 1j), PER_MM / per_mm / turn, np.float32(1)
    for y in range(max(0, int(middle.imag - fall)), min(side, int(middle.imag + fall) + 1)):
        local = (complex(0, y) - middle) * step + complex(width - 1, height - 1) / 2
        for x in range(max(0, int(middle.real - reach)), min(side, int(middle.real + reach) + 1)):
            u, v = np.float32(local.real + x * step.real), np.float32(local.imag + x * step.imag)
            if not (0 <= u < width - 1 and 0 <= v < height - 1):
                continue
            i, j, right, below = np.uintp(u), np.uintp(v), np.uintp(int(u) + 1), np.uintp(int(v) + 1)
            a, b = u - np.float32(i), v - np.float32(j)
            w0, w1, w2, w3 = (one - a) * (one - b), a * (one - b), (one - a) * b, a * b
            cover = w0 * texture[j, i, 4] + w1 * texture[j, right, 4] + w2 * texture[below, i, 4] + w3 * texture[below, right, 4]
            if cover > 0:
                pixel = canvas[np.uintp(y), np.uintp(x)]
                for k in range(4):
                    value = w0 * texture[j, i, k] + w1 * texture[j, right, k] + w2 * texture[below, i, k] + w3 * texture[below, right, k]
                    pixel[k] += cover * (value * (np.float32(gloss) if k == 3 else one) - pixel[k])


@njit(cache=True, fastmath=True)
def project(corners: Array, slope: complex, side: int, per_mm: float) -> tuple[Array, Array]:
    """The height and the index of the top triangle along each of the parallel rays that move by `slope` as they fall."""
    heights, nearest = np.zeros((side, side), np.float32), np.full((side, side), -1, np.int32)
    middle = (side - 1) / 2
    for index in range(len(corners)):
        t = corners[index]
        x0, y0 = (t[0, 0] + slope.real * t[0, 2]) * per_mm + middle, (t[0, 1] + slope.imag * t[0, 2]) * per_mm + middle
        x1, y1 = (t[1, 0] + slope.real * t[1, 2]) * per_mm + middle, (t[1, 1] + slope.imag * t[1, 2]) * per_mm + middle
        x2, y2 = (t[2, 0] + slope.real * t[2, 2]) * per_mm + middle, (t[2, 1] + slope.imag * t[2, 2]) * per_mm + middle
        area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)
        if abs(area) < 1e-4:
            continue
        for y in range(max(0, int(np.ceil(min(y0, y1, y2)))), min(side, int(np.floor(max(y0, y1, y2))) + 1)):
            for x in range(max(0, int(np.ceil(min(x0, x1, x2)))), min(side, int(np.floor(max(x0, x1, x2))) + 1)):
                a, b = ((x - x0) * (y2 - y0) - (x2 - x0) * (y - y0)) / area, ((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)) / area
                z = t[0, 2] + a * (t[1, 2] - t[0, 2]) + b * (t[2, 2] - t[0, 2])
                if a >= 0 and b >= 0 and a + b <= 1 and z > heights[y, x]:
                    heights[y, x], nearest[y, x] = z, index
    return heights, nearest


@njit(cache=True, fastmath=True)
def shade(
    light: Array, corners: Array, albedos: Array, heights: Array, nearest: Array, lit_heights: Array, crowding: Array,
    per_mm: float, lean: complex, cast: complex, lamp: Array, ambient: Array, shine: float, roughness: float,
) -> None:
    """Paints the plastic over the ground's light. `cast` is the shadow of a millimetre, and the last two maps have half the pixels."""
    side, small = len(light), len(lit_heights)
    far, near = (1 + abs(cast) ** 2) ** 0.5, (1 + abs(lean) ** 2) ** 0.5
    hx, hy, hz = -cast.real / far - lean.real / near, -cast.imag / far - lean.imag / near, 1 / far + 1 / near
    half = (hx * hx + hy * hy + hz * hz) ** 0.5
    for y in range(side):
        for x in range(side):
            if nearest[y, x] < 0:
                continue
            t, z = corners[nearest[y, x]], heights[y, x]
            ax, ay, az, bx, by, bz = t[1, 0] - t[0, 0], t[1, 1] - t[0, 1], t[1, 2] - t[0, 2], t[2, 0] - t[0, 0], t[2, 1] - t[0, 1], t[2, 2] - t[0, 2]
            nx, ny, nz = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
            unit = (1 if nz - nx * lean.real - ny * lean.imag > 0 else -1) / (nx * nx + ny * ny + nz * nz + 1e-12) ** 0.5
            nx, ny, nz = nx * unit, ny * unit, nz * unit
            foot = (complex(x, y) - lean * z * per_mm) / 2
            fall = foot + cast * z * per_mm / 2
            i, j = min(max(int(fall.real + 0.25), 0), small - 1), min(max(int(fall.imag + 0.25), 0), small - 1)
            is_lit = min(max(1 - (lit_heights[j, i] - z - 2.5 / per_mm) / 2, 0.0), 1.0)
            i, j = min(max(int(foot.real), 0), small - 1), min(max(int(foot.imag), 0), small - 1)
            open_sky = (0.62 + 0.38 * nz) / (1 + 0.2 * max(crowding[j, i] - z + 1, 0.0))
            direct = is_lit * max(nz - nx * cast.real - ny * cast.imag, 0.0)
            facing = max((nx * hx + ny * hy + nz * hz) / half, 0.0)
            sparkle = is_lit * shine * roughness**2 / (facing * facing * (roughness**2 - 1) + 1) ** 2
            for k in range(3):
                diffuse = lamp[k] * (direct + 0.1 * (1 - nz)) + ambient[k] * open_sky
                light[y, x, k] = albedos[nearest[y, x], k] * diffuse + sparkle * lamp[k] + 0.03 * ambient[k] * open_sky
