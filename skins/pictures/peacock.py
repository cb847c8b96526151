"""A peacock in stained glass."""

import math

from canvas import HEIGHT, WIDTH, Canvas, Point, oval, polar, ramp, shade, through

LEAD = "#1d1a2b"
HUB = (800, 930)


def glass(canvas: Canvas, path: str, colour: str, lead: float = 5) -> None:
    canvas.fill(path, shade(colour, canvas.uniform(-0.1, 0.14)))
    with canvas.inside(path):
        canvas.stroke(path, shade(colour, -0.45), lead * 3.5, 0.25)
    canvas.stroke(path, LEAD, lead)


def shards(canvas: Canvas) -> None:
    step = 62
    corners = {(i, j): (i * step + canvas.uniform(-22, 22), j * step + canvas.uniform(-22, 22))
               for i in range(-1, WIDTH // step + 3) for j in range(-1, HEIGHT // step + 3)}
    for (i, j), (x, y) in corners.items():
        if (i + 1, j + 1) not in corners:
            continue
        quad = [corners[i, j], corners[i + 1, j], corners[i + 1, j + 1], corners[i, j + 1]]
        for piece in [quad] if canvas.random() < 0.5 else [quad[:3], [*quad[2:], quad[0]]]:
            place = (x + y * 0.2) / 1800 + canvas.uniform(-0.09, 0.09)
            colours = (["#ffe066", "#f9a23b", "#ee5d48", "#c2408a", "#6a48b8"] if y < 940
                       else ["#b5cf4a", "#4fa653", "#1f8068", "#25608a"])
            glass(canvas, through(piece) + "z", ramp(colours, place), 4)


def feather(canvas: Canvas, tip: Point, scale: float, angle: float, colour: str) -> None:
    with canvas.at(tip, scale, angle + 90):
        for side in (-1, 1):
            outline = f"M0,-92C{side * 84},-66 {side * 92},50 0,240z"
            glass(canvas, outline, shade(colour, side * 0.1))
            with canvas.inside(outline):
                for y in (30, 80, 130, 180):
                    canvas.stroke(f"M0,{y}l{side * 90},-70", LEAD, 3)
        glass(canvas, "M0,-66C56,-44 52,34 0,52C-52,34 -56,-44 0,-66z", "#f7bd3b", 4)
        glass(canvas, oval((0, 2), 27, 33), "#3fd0d4", 4)
        glass(canvas, oval((0, 9), 15, 18), "#2b35a0", 3)
        canvas.disc((-5, 2), 4, "#ffffff", 0.8)


def bird(canvas: Canvas) -> None:
    with canvas.at(HUB, 1.1):
        canvas.stroke("M-26,130v76l-26,16m26,-16l20,18M30,130v76l-20,18m20,-18l28,16", LEAD, 15)
        canvas.stroke("M-26,130v76l-26,16m26,-16l20,18M30,130v76l-20,18m20,-18l28,16", "#f7bd3b", 7)
        for side in (-1, 1):
            for size, colour in ((150, "#c8642f"), (122, "#f0b562")):
                glass(canvas, f"M0,-70Q{side * size * 1.3},-40 {side * size * 0.8},150L0,110z",
                      colour)
        body = ("M-34,-270C-34,-330 48,-334 52,-280C54,-250 24,-240 28,-190C34,-110 96,-60 90,40"
                "C84,180 -84,180 -90,40C-94,-60 -30,-110 -36,-270z")
        canvas.fill(body, "#2456d0")
        with canvas.inside(body):
            for row in range(13):
                for x in range(-108 + row % 2 * 18, 109, 36):
                    glass(canvas, oval((x, 140 - row * 30), 21, 28),
                          ramp(["#3a35a8", "#2463dc", "#22a5e0"], row / 12), 3)
            glass(canvas, oval((8, -286), 60, 54), "#2474e4", 4)
        canvas.stroke(body, LEAD, 7)
        glass(canvas, "M46,-296L96,-272L46,-266z", "#ffd966", 4)
        glass(canvas, "M-10,-288Q16,-312 42,-286Q16,-268 -10,-288z", "#ffffff", 3)
        canvas.disc((18, -288), 8, LEAD)
        for angle in (-130, -108, -86, -64):
            end = polar((4, -316), 62, angle)
            canvas.stroke(through([(4, -318), end]), LEAD, 4)
            glass(canvas, oval(end, 11, 11), "#ff6f91", 3)


def flower(canvas: Canvas, place: Point, scale: float, colour: str) -> None:
    turn = canvas.uniform(0, 60)
    for petal in range(6):
        with canvas.at(place, scale, turn + petal * 60):
            glass(canvas, "M0,0C30,-48 78,-30 82,0C78,30 30,48 0,0z", colour, 4.5 / scale)
    glass(canvas, oval(place, 20 * scale, 20 * scale), "#ffd23f", 4)


def draw() -> Canvas:
    canvas = Canvas(8)
    shards(canvas)
    for ring, (radius, count) in enumerate(((700, 17), (560, 14), (425, 11), (290, 8))):
        for index in sorted(range(count), key=lambda i: -abs(i - (count - 1) / 2)):
            part = (index + 0.5) / count
            angle = -188 + 196 * part
            colour = ramp(["#a4d144", "#35b565", "#12a398", "#2388c9", "#6a62d0"],
                          part * 0.85 + ring % 2 * 0.15)
            reach = radius * (1 + 0.1 * math.sin(part * math.pi))
            feather(canvas, polar(HUB, reach, angle), 1.12 - ring * 0.08, angle, colour)
    bird(canvas)
    for place, scale, colour in (((120, 1110), 1.1, "#f0506e"), ((340, 1090), 0.8, "#fff3e0"),
                                 ((530, 1130), 0.7, "#f9953b"), ((1070, 1120), 0.75, "#f7a8c9"),
                                 ((1270, 1100), 0.95, "#e8453c"), ((1490, 1110), 1, "#b98af0"),
                                 ((120, 130), 1.05, "#fff3e0"), ((1480, 120), 0.95, "#7fd6f0")):
        flower(canvas, place, scale, colour)
    return canvas
