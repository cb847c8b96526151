"""Writes SVG shapes. Every picture is drawn from a fixed seed, so it comes out the same."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

WIDTH, HEIGHT = 1600, 1200
Point = tuple[float, float]


def mix(one: str, other: str, amount: float) -> str:
    """The colour `amount` of the way from `one` to `other`."""
    amount = min(max(amount, 0), 1)
    return "#" + "".join(
        f"{round(int(one[i:i + 2], 16) * (1 - amount) + int(other[i:i + 2], 16) * amount):02x}"
        for i in (1, 3, 5))


def ramp(colours: Sequence[str], position: float) -> str:
    """A colour from a gradient of even steps, for a position from 0 to 1."""
    place = min(max(position, 0), 0.9999) * (len(colours) - 1)
    return mix(colours[int(place)], colours[int(place) + 1], place % 1)


def shade(colour: str, amount: float) -> str:
    """Lighter for a positive amount, darker for a negative one."""
    return mix(colour, "#fffaf0", amount) if amount > 0 else mix(colour, "#1c1838", -amount)


def polar(centre: Point, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def through(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


class Canvas(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.parts: list[str] = []

    def fill(self, path: str, colour: str, opacity: float = 1) -> None:
        self.parts.append(f'<path d="{path}" fill="{colour}" opacity="{opacity:.2f}"/>')

    def stroke(self, path: str, colour: str, width: float, opacity: float = 1) -> None:
        self.parts.append(f'<path d="{path}" fill="none" stroke="{colour}" '
                          f'stroke-width="{width:.2f}" opacity="{opacity:.2f}"/>')

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.fill(f"M{x:.1f},{y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z", colour)

    def disc(self, centre: Point, radius: float, colour: str, opacity: float = 1) -> None:
        self.fill(oval(centre, radius, radius), colour, opacity)

    @contextmanager
    def at(self, place: Point, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        self.parts.append(f'<g transform="translate({place[0]:.1f},{place[1]:.1f}) '
                          f'rotate({degrees:.1f}) scale({scale:.3f})">')
        yield
        self.parts.append("</g>")

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        name = f"clip{len(self.parts)}"
        self.parts.append(f'<clipPath id="{name}"><path d="{path}"/></clipPath>'
                          f'<g clip-path="url(#{name})">')
        yield
        self.parts.append("</g>")

    def scatter(self, step: int, top: float = 0, bottom: float = HEIGHT) -> Iterator[Point]:
        """One point in each square of a grid, so that no part is left bare."""
        for y in range(int(top), int(bottom), step):
            for x in range(0, WIDTH, step):
                yield x + self.uniform(0, step), y + self.uniform(0, step)

    def sky(self, colours: Sequence[str], sun: Point, bottom: float) -> None:
        """Brush strokes that circle the sun."""
        def colour_at(x: float, y: float) -> str:
            glow = max(0, 1 - math.dist((x, y), sun) / 520) ** 2
            return mix(ramp(colours, y / bottom), "#fff3c4", glow)
        for top in range(0, int(bottom), 8):
            self.box(0, top, WIDTH, 9, ramp(colours, top / bottom))
        for x, y in self.scatter(15, -15, bottom):
            radius = max(math.dist((x, y), sun), 20)
            angle = math.degrees(math.atan2(y - sun[1], x - sun[0]))
            sweep = math.degrees(self.uniform(12, 30) / radius)
            arc = [polar(sun, radius, angle + sweep * i / 2) for i in range(-2, 3)]
            colour = colour_at(x, y + self.uniform(-45, 45))
            self.stroke(through(arc), shade(colour, self.uniform(-0.05, 0.16)),
                        self.uniform(6, 12), 0.9)
        self.disc(sun, 84, "#fff3c4", 0.6)
        self.disc(sun, 66, "#fffbe8")

    def cloud(self, place: Point, scale: float, light: str, dark: str) -> None:
        with self.at(place, scale), self.inside("M-200,-200h400v200h-400z"):
            puffs = [((x, self.uniform(-6, 4)), 62 - abs(x) * 0.36 + self.uniform(-10, 10))
                     for x in range(-110, 111, 44)]
            for centre, radius in puffs:
                self.disc(centre, radius, light)
            for (x, y), radius in puffs:
                self.disc((x + 6, y + radius * 0.62), radius * 0.9, dark, 0.6)

    def bird(self, place: Point, colour: str) -> None:
        with self.at(place, self.uniform(0.6, 1.2), self.uniform(-20, 20)):
            self.fill("M-26,-6Q-10,-18 0,-2Q10,-20 27,-9Q11,-10 0,5Q-10,-9 -26,-6z", colour)

    def tree(self, place: Point, scale: float, colour: str) -> None:
        with self.at(place, scale):
            self.box(-3, -22, 6, 24, "#5a3d35")
            for x, y, radius, light in ((-13, -32, 17, -0.15), (13, -32, 17, -0.05),
                                        (0, -48, 20, 0.05), (7, -50, 10, 0.2)):
                self.disc((x, y), radius, shade(colour, light))

    def svg(self) -> str:
        return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
                'stroke-linecap="round" stroke-linejoin="round">\n'
                + "\n".join(self.parts) + "\n</svg>\n")


def oval(centre: Point, across: float, down: float) -> str:
    arc = f"a{across:.1f},{down:.1f} 0 1 0"
    return (f"M{centre[0] - across:.1f},{centre[1]:.1f}"
            f"{arc} {2 * across:.1f},0{arc} {-2 * across:.1f},0z")
