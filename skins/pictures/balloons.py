"""Hot-air balloons over patchwork fields."""

import math

from canvas import HEIGHT, WIDTH, Canvas, Point, mix, shade, through

FIELDS = ["#8fbf4d", "#e9c349", "#5da354", "#c9d160", "#d98e48", "#9a7fc7", "#3f8f5f", "#e2685a"]
HAZE = "#b7d3d9"


def mountains(canvas: Canvas) -> None:
    for base, colour in ((700, "#8ea3d0"), (770, "#6587b8")):
        for x in range(-60, WIDTH + 200, 210):
            peak, top = x + canvas.uniform(-50, 50), base - canvas.uniform(90, 190)
            outline = through([(peak - 300, base + 90), (peak, top), (peak + 300, base + 90)])
            canvas.fill(outline, colour)
            with canvas.inside(outline):
                snow = [(peak + step * 16, top + 44 + step % 2 * 18) for step in range(-6, 7)]
                canvas.fill(through([(peak, top - 60), *snow]), "#fbf7f2")
                canvas.fill(through([(peak, top), (peak + 24, top + 90), (peak - 10, top + 130),
                                     (peak + 60, base + 90), (peak + 400, base + 90)]),
                            "#2b3a78", 0.2)


def farm(canvas: Canvas, place: Point, scale: float) -> None:
    with canvas.at(place, scale):
        canvas.box(-30, -30, 60, 32, "#fff6e6")
        canvas.fill("M-36,-28L-22,-54H22L36,-28z", canvas.choice(["#c6452f", "#4a4a6e"]))
        for x, height in ((-22, 11), (-5, 22), (12, 11)):
            canvas.box(x, -21, 10, height, "#35507f")


def hill(canvas: Canvas, base: int, nearness: float) -> None:
    phase, haze = canvas.uniform(0, 6), 0.5 * (1 - nearness) ** 2

    def crest(x: float) -> Point:
        return x, base + (16 + 22 * nearness) * math.sin(x / (170 + 110 * nearness) + phase)
    outline = through([*map(crest, range(0, WIDTH + 1, 20)), (WIDTH, HEIGHT), (0, HEIGHT)])
    with canvas.inside(outline):
        x = -300.0
        while x < WIDTH + 200:
            width = canvas.uniform(130, 240) * (0.7 + nearness)
            colour, lean = mix(canvas.choice(FIELDS), HAZE, haze), (x - 800) * 0.3
            patch = through([(x, base - 50), (WIDTH + 400, base - 50), (WIDTH + 400, base + 230),
                             (x + lean, base + 230)])
            canvas.fill(patch, colour)
            with canvas.inside(patch):
                slant, step = canvas.uniform(-260, 260), int(10 + 16 * nearness)
                for offset in range(-500, int(width) + 500, step):
                    canvas.stroke(f"M{x + offset:.0f},{base - 50}q{slant:.0f},90 {slant:.0f},280",
                                  shade(colour, -0.16), step * 0.3)
            canvas.stroke(patch, mix("#2f6f4f", HAZE, haze), 4 + 5 * nearness)
            x += width
    canvas.stroke(through([*map(crest, range(0, WIDTH + 1, 20))]), mix("#2f6f4f", HAZE, haze), 5)
    for _ in range(20):
        leaves = canvas.choice(["#2f7f4f", "#4d9a55", "#4d9a55", "#e58f3a"])
        canvas.tree(crest(canvas.uniform(0, WIDTH)),
                    (0.35 + 0.75 * nearness) * canvas.uniform(0.7, 1.2), mix(leaves, HAZE, haze))
    for _ in range(2):
        farm(canvas, crest(canvas.uniform(0, WIDTH)), 0.5 + 0.7 * nearness)


def envelope(across: float, down: float) -> Point:
    """A point on a balloon: `across` from -1 to 1 around it, `down` from its top to its neck."""
    if down < 0.62:
        angle = down / 0.62 * 2.15
        radius, y = 100 * math.sin(angle), -100 * math.cos(angle)
    else:
        part = (down - 0.62) / 0.38
        radius, y = 83.7 - 64 * part, 54.7 + 76 * part
    around = across * math.pi / 2
    return radius * math.sin(around), y + radius * 0.1 * math.cos(around)


def balloon(canvas: Canvas, place: Point, scale: float, colours: list[str], pattern: int) -> None:
    gores, bands = 10, 12
    with canvas.at(place, scale, canvas.uniform(-5, 5)):
        canvas.stroke("M-19,130L-13,162M19,130L13,162M-6,132L-5,162M6,132L5,162", "#4a3335", 1.2)
        canvas.fill("M0,132q9,14 0,20q-9,-6 0,-20z", "#ffb52e")
        for x, coat in ((-7, colours[0]), (7, colours[1])):
            canvas.disc((x, 163), 5, coat)
            canvas.disc((x, 155), 3.3, "#e8b48c")
        canvas.fill("M-17,162h34l-4,24h-26z", "#a9713f")
        canvas.stroke("M-17,163h34M-15,171h30M-14,178h28M-6,163v22M6,163v22", "#6f4526", 1.4)
        for gore in range(gores):
            left, right = 2 * gore / gores - 1, 2 * (gore + 1) / gores - 1
            for band in range(bands):
                downs = [(band + step / 4) / bands for step in range(5)]
                panel = through([envelope(left, down) for down in downs]
                                + [envelope(right, down) for down in reversed(downs)]) + "z"
                index = (gore, band // 2, gore + band, band + abs(2 * gore - 9) // 2)[pattern]
                colour = shade(colours[index % len(colours)], 0.1 - 0.42 * max(right, 0) ** 2)
                canvas.fill(panel, colour)
                canvas.stroke(panel, shade(colour, -0.18), 0.6)


def draw() -> Canvas:
    canvas = Canvas(5)
    canvas.sky(["#2f7fc9", "#5db2e0", "#b5e0e6", "#ffe2b8"], (190, 430), 800)
    for place, scale in (((330, 130), 1.1), ((900, 110), 0.8), ((1480, 400), 1.1),
                         ((880, 520), 1.0), ((1250, 70), 0.55), ((70, 270), 0.6)):
        canvas.cloud(place, scale, "#ffffff", "#c3d9f0")
    mountains(canvas)
    for row, base in enumerate((770, 830, 905, 995, 1100)):
        hill(canvas, base, row / 4)
    rainbow = ["#e6433c", "#f58b2e", "#fbd148", "#58b368", "#2f8fd0", "#7a56b5"]
    balloon(canvas, (110, 100), 0.55, ["#f58b2e", "#fff6e6"], 1)
    balloon(canvas, (880, 250), 0.6, ["#58b368", "#fbd148"], 2)
    balloon(canvas, (300, 600), 0.62, ["#7a56b5", "#f7b7d2"], 0)
    balloon(canvas, (1480, 160), 0.9, ["#fbd148", "#23407f", "#fff6e6"], 3)
    balloon(canvas, (1440, 640), 0.8, ["#e0508a", "#fff6e6", "#f58b2e"], 2)
    balloon(canvas, (880, 720), 0.75, ["#159a9c", "#fff6e6", "#fbd148"], 1)
    balloon(canvas, (1160, 350), 1.65, ["#e6433c", "#fff6e6"], 0)
    balloon(canvas, (570, 330), 2.25, rainbow, 3)
    for place in ((270, 230), (310, 270), (1010, 70), (1060, 110), (740, 50), (1560, 480),
                  (1330, 200), (60, 520)):
        canvas.bird(place, "#23407f")
    return canvas
