"""Seeded stretches of a game in progress, with the truth about them."""

import cmath
from dataclasses import dataclass, field
from pathlib import Path

import artwork
import numpy as np
from artwork import LANE_MM, RADIUS_MM
from chance import Array, Chance, Rgb, circle
from sculpts import COLOURS, KINDS, Sculpt, sculpt

PLANET = 9j  # the centre of a retail disc's planet, where its Nodes stand


class Stock:
    """Sculpts and artwork, which cost far more to make than to use again."""

    def __init__(self, c: Chance, binary: Path, is_harsh: bool) -> None:
        self.is_harsh = is_harsh
        counts = {"ship": 2500, "fleet": 1200, "cube": 100, "spire": 300, "starbase": 100, "control": 500, "node": 500, "die": 20, "arm": 30, "mug": 10}
        self.sculpts = {kind: [sculpt(c, kind) for _ in range(count)] for kind, count in counts.items()}
        self.prints = artwork.Prints(binary)
        self.retail = [artwork.retail_disc(c) for _ in range(700)]
        self.lanes = {printed: [{n: artwork.lane(c, n, printed) for n in LANE_MM} for _ in range(8 if printed else 120)] for printed in (False, True)}
        self.starbases = [artwork.starbase_token(c) for _ in range(300)]
        self.tokens = [artwork.token(c) for _ in range(300)]
        self.cards = [artwork.card(c) for _ in range(40)]
        self.cloths = [artwork.cloth(c) for _ in range(90)]
        self.counters = [sculpt(c, "counter") for _ in range(200 * is_harsh)]


@dataclass(frozen=True)
class Flat:
    texture: Array
    at: complex
    turn: complex
    gloss: float = 1


@dataclass(frozen=True)
class Thing:
    """A piece if its kind is one of KINDS. A token has no sculpt."""

    kind: str
    at: complex
    footprint_mm: float
    colour: str | None = None
    coats: tuple[Rgb, Rgb, Rgb] = ((0, 0, 0),) * 3
    sculpt: Sculpt | None = None
    turn: complex = 1


@dataclass(frozen=True)
class Lane:
    start: complex
    end: complex
    sectors: int

    def along(self, share: float) -> complex:
        return self.start + (self.end - self.start) * share

    def distance_mm(self, at: complex) -> float:
        return abs(at - self.along(min(max(((at - self.start) / (self.end - self.start)).real, 0), 1)))


@dataclass
class Faction:
    colour: str
    coats: tuple[Rgb, Rgb, Rgb]
    sculpts: dict[str, Sculpt]


@dataclass
class Table:
    """The first disc is at the origin."""

    c: Chance
    stock: Stock
    flats: list[Flat] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    discs: list[complex] = field(default_factory=list)
    turns: list[complex] = field(default_factory=list)
    lanes: list[Lane] = field(default_factory=list)
    cards: list[Flat] = field(default_factory=list)

    def __post_init__(self) -> None:
        c = self.c
        self.faces = c.weighted({"illustrated": 36, "white": 32, "stickers": 27, "retail": 5})
        self.radius_mm = RADIUS_MM * (c.uniform(0.93, 1.25) if c.happens(0.2) else c.uniform(0.98, 1.02))
        self.scale = c.uniform(0.93, 1.07) if c.happens(0.3) else 1
        self.tiles, self.lane_gloss = c.choice(self.stock.lanes[c.happens(0.27)]), c.uniform(0.5, 1.2)
        self.factions = [self.faction() for _ in range(2)]
        self.nodes = [self.faction(colour) for colour in ("red", "blue", "yellow")]
        self.borg = self.faction("black")
        self.crowd = c.uniform(0.3, 1.5)
        if self.stock.is_harsh:
            self.crowd *= 0.8
            if c.happens(0.4):  # a flat top that mirrors the lamp
                self.borg.coats = (sheen := c.colour(saturation=(0, 0.15), value=(0.22, 0.45)), sheen, self.borg.coats[2])

    def faction(self, colour: str | None = None) -> Faction:
        c, is_painted = self.c, colour is None and self.c.happens(0.08)
        colour = colour or c.weighted({name: ranges[0] for name, ranges in COLOURS.items()})
        shade = c.colour(*COLOURS[colour][1:])
        coats = (shade, c.colour() if is_painted else shade, c.colour((85, 125), (0.6, 0.9), (0.45, 0.8)))
        return Faction(colour, coats, {kind: c.choice(self.stock.sculpts[kind]) for kind in KINDS})

    def is_clear(self, at: complex, of_discs_mm: float, of_lanes_mm: float) -> bool:
        return all(abs(at - disc) > self.radius_mm + of_discs_mm for disc in self.discs) and all(lane.distance_mm(at) > of_lanes_mm for lane in self.lanes)

    def add_disc(self, at: complex) -> None:
        c, turn, size = self.c, self.c.direction(), self.radius_mm / RADIUS_MM
        slip, gloss = turn * c.wobble(c.choice([0.3, 0.8, 1.5])), c.uniform(0.75, 1.25)
        self.discs.append(at)
        self.turns.append(turn * size)
        if is_laid := self.faces in ("stickers", "retail") or c.happens(0.25):
            self.flats.append(Flat(c.choice(self.stock.retail), at, turn * size, gloss))
        if self.faces == "stickers":
            self.flats.append(Flat(c.choice(self.stock.prints.markers), at + slip, turn * c.uniform(0.97, 1.05) * (c.direction() if c.happens(0.3) else 1)))
        elif self.faces != "retail":
            face = c.choice(self.stock.prints.faces[self.faces])
            self.flats.append(Flat(face, at + slip * is_laid, turn * size * (c.uniform(0.93, 1) if is_laid else 1), 0.15 if is_laid else gloss))

    def add_lane(self, centre: complex, heading: complex, sectors: int, gap_mm: float) -> None:
        c, length = self.c, LANE_MM[sectors] * self.scale
        middle = centre + heading * (self.radius_mm + gap_mm + length / 2 + 1j * c.gauss(0, 1.4))
        turn = heading * cmath.exp(1j * c.gauss(0, 0.02))
        self.lanes.append(Lane(middle - turn * length / 2, middle + turn * length / 2, sectors))
        self.flats.insert(0, Flat(self.tiles[sectors], middle, turn * self.scale, self.lane_gloss * c.uniform(0.85, 1.15)))

    def grow(self, tries: int, reach_mm: float, open_share: float) -> None:
        c = self.c
        self.add_disc(0)
        for _ in range(tries):
            centre, heading, sectors, gap_mm = c.choice(self.discs), c.direction(), c.randint(2, 4), c.uniform(0, 2)
            length = LANE_MM[sectors] * self.scale
            far = centre + heading * (2 * self.radius_mm + length + gap_mm + c.uniform(0, 4))
            spine = [centre + heading * (self.radius_mm + length * share) for share in (0.25, 0.5, 0.75, 1)]
            if abs(centre) > reach_mm or not all(self.is_clear(at, 14, 33) for at in spine):
                continue
            has_room, form = self.is_clear(far, self.radius_mm + 2, self.radius_mm + 16), c.random()
            if form < open_share or (has_room and form < 0.88):
                self.add_lane(centre, heading, sectors, gap_mm)
            if has_room and form >= open_share:
                self.add_disc(far)

    def put(self, kind: str, owner: Faction, at: complex, turn: complex | None = None) -> None:
        made = owner.sculpts[kind]
        self.things.append(Thing(kind, at, made.footprint_mm, owner.colour, owner.coats, made, turn or self.c.direction()))

    def is_free(self, at: complex, footprint_mm: float) -> bool:
        squeeze = self.c.uniform(0.88, 1.12)
        return all(abs(at - thing.at) > squeeze * (footprint_mm + thing.footprint_mm) for thing in self.things)

    def orbit(self, centre: complex, kind: str, owner: Faction) -> None:
        c, footprint_mm = self.c, owner.sculpts[kind].footprint_mm
        for _ in range(25):
            local = c.wobble(20) if c.happens(0.55) else c.direction() * c.uniform(28, 42)
            if abs(local) < self.radius_mm - 0.4 * footprint_mm and self.is_free(centre + local, footprint_mm):
                return self.put(kind, owner, centre + local)

    def develop(self, centre: complex, turn: complex, owner: Faction) -> None:
        c, count = self.c, self.c.choice([1, 2, 2, 3, 3, 3, 4, 4])
        left = (count + 1) // 2
        rows = [(-1, k, left) if k < left else (1, k - left, count - left) for k in range(count)]
        control, sites = 31.6j, [-33j * cmath.exp(1j * side * np.radians(90 + 29 * (row - (of - 1) / 2))) for side, row, of in rows]
        if c.happens(0.55 if self.faces in ("stickers", "retail") else 0.08):
            control = PLANET + c.wobble(2)
            sites = list(control - c.uniform(12, 16) * circle(max(count, 3)))[:count]
        loose = c.choice([1, 1, 2.5])
        self.put("control", owner, centre + turn * control + c.wobble(loose), turn / abs(turn) if c.happens(0.7) else None)
        for site in sites:
            if c.happens(0.75):
                self.put("node", c.choice(self.nodes), centre + turn * site + c.wobble(loose))

    def beside(self, centre: complex, owner: Faction, kind: str) -> None:
        c = self.c
        for _ in range(8):
            at = centre + (heading := c.direction()) * (self.radius_mm + c.uniform(19, 25) + (kind != "starbase") * c.uniform(-4, 10))
            if self.is_clear(at, 14, 33) and self.is_free(at, 20):
                if kind == "starbase" and c.happens(0.8):
                    self.flats.append(Flat(c.choice(self.stock.starbases), at, c.direction()))
                    self.things.append(Thing(kind, at, 21))
                elif kind == "token":
                    self.flats.append(Flat(c.choice(self.stock.tokens), at, c.direction()))
                    self.things.append(Thing(kind, at, 18))
                else:
                    self.put(kind, owner, at, heading if c.happens(0.5) else None)
                return

    def scatter_counters(self, centre: complex) -> None:
        c, made = self.c, self.c.choice(self.stock.counters)
        face = c.colour(saturation=(0.1, 0.75), value=(0.2, 0.8)) if c.happens(0.7) else c.colour((20, 45), (0.2, 0.5), (0.35, 0.7))
        print_ = c.colour(saturation=(0, 0.5), value=(0.6, 1))
        for _ in range(c.choice([1, 1, 2, 3, 4])):
            if self.is_free(at := centre + c.direction() * 44 * c.random() ** 0.5, made.footprint_mm):
                self.things.append(Thing("counter", at, made.footprint_mm, None, (face, print_, print_), made, c.direction()))

    def fill_disc(self, centre: complex, turn: complex) -> None:
        c, owner = self.c, self.c.choice(self.factions)
        if c.happens(0.14):
            self.flats.append(Flat(c.choice(self.stock.tokens), centre + c.direction() * c.uniform(10, 32), c.direction() * 0.9))
        if c.happens(0.13):
            if c.happens(0.75):
                self.put("spire", self.borg, centre + turn * c.choice([25j, PLANET, 0]) + c.wobble(4))
            if c.happens(0.65):
                self.orbit(centre, "cube", self.borg)
        else:
            if c.happens(0.62):
                self.develop(centre, turn, owner)
            for _ in range(c.weighted({0: 70, 1: 26, 2: 4})):
                self.orbit(centre, "fleet", owner)
            owner = c.choice(self.factions) if c.happens(0.15) else owner
            for _ in range(min(7, int(c.arrays.poisson(self.crowd * c.choice([1, 1.5, 3.5]))))):
                self.orbit(centre, "ship", c.choice(self.factions) if c.happens(0.08) else owner)
            if c.happens(0.04):
                self.orbit(centre, "cube", self.borg)
        if self.stock.is_harsh and c.happens(0.45):
            self.scatter_counters(centre)
        for kind, share in ("starbase", 0.3), ("ship", 0.17), ("fleet", 0.04), ("token", 0.12):
            if c.happens(share):
                self.beside(centre, owner, kind)

    def fill_lane(self, lane: Lane, share: float) -> None:
        c, heading = self.c, (lane.end - lane.start) / abs(lane.end - lane.start)
        owner = c.choice(self.factions)
        for sector in range(lane.sectors):
            if c.happens(share * (1.5 if sector == lane.sectors - 1 else 1)):
                kind = c.weighted({"ship": 66, "fleet": 21, "cube": 13})
                count, apart = c.weighted({1: 5, 2: 4, 3: 0.6}) if kind == "ship" else 1, c.uniform(15, 22)
                for k in range(count):
                    at = lane.along((sector + 0.5) / lane.sectors) + c.wobble(2.3) + 1j * heading * apart * (k - (count - 1) / 2)
                    turn = heading * c.choice([1, -1]) * cmath.exp(1j * c.gauss(0, 0.3)) if c.happens(0.75) else None
                    if self.is_free(at, 4):
                        self.put(kind, self.borg if kind == "cube" else owner, at, turn)

    def fill(self, reach_mm: float, lane_share: float) -> None:
        for centre, turn in zip(self.discs, self.turns, strict=True):
            if abs(centre) < reach_mm + self.radius_mm:
                self.fill_disc(centre, turn)
        for lane in self.lanes:
            self.fill_lane(lane, lane_share)

    def clutter(self, kind: str, at: complex) -> None:
        c = self.c
        if kind == "card":
            self.cards.append(Flat(c.choice(self.stock.cards), at, c.direction()))
            return
        skin = c.colour((10, 35), (0.25, 0.6), (0.3, 0.95))
        body, trim = {"arm": (c.colour() if c.happens(0.6) else skin, skin), "die": (c.colour(value=(0.1, 0.9)), (0.9, 0.9, 0.88)),
                      "mug": (c.colour(saturation=(0, 0.5)), (0.2, 0.13, 0.08))}[kind]
        self.things.append(Thing(kind, at, 0, None, (body, trim, trim), c.choice(self.stock.sculpts[kind]), c.direction()))
