"""Koi among water lilies, from above."""

import math

from canvas import HEIGHT, WIDTH, Canvas, Point, mix, oval, polar, ramp, shade, through

WATER = ["#45b5aa", "#1c8794", "#145f85", "#1b3c70"]


def water_at(x: float, y: float) -> str:
    return ramp(WATER, (x / WIDTH + y / HEIGHT) / 2)


def bed(canvas: Canvas) -> None:
    for x, y in canvas.scatter(40, -40):
        canvas.disc((x, y), 80, shade(water_at(x, y), -0.15))
    for x, y in canvas.scatter(31, -20):
        stone = canvas.choice(["#e8d9b5", "#9fb8b0", "#28445c", "#c79a72", "#6fd0c5"])
        colour = mix(water_at(x, y), stone, canvas.uniform(0.08, 0.3))
        with canvas.at((x, y), canvas.uniform(0.6, 1.25), canvas.uniform(0, 180)):
            canvas.fill(oval((0, 0), 21, 15), colour)
            canvas.fill(oval((-3, -4), 12, 6), shade(colour, 0.09))


def koi(canvas: Canvas, place: Point, scale: float, heading: float, colours: list[str]) -> None:
    bend, skin = canvas.choice([-1, 1]) * canvas.uniform(35, 60), colours[0]

    def body(along: float, side: float) -> Point:
        half = 41 * math.sin(math.pi * (0.955 * along) ** 0.56) ** 0.85
        return 130 - 280 * along, bend * along ** 2.2 + side * half
    steps = [(step / 40) ** 1.6 for step in range(41)]
    outline = through([body(t, 1) for t in steps] + [body(t, -1) for t in reversed(steps)])
    with canvas.at((place[0] + 16, place[1] + 22), scale, heading):
        canvas.fill(outline, "#0b2545", 0.35)
    with canvas.at(place, scale, heading):
        fins = [(body(0.97, 0), 1.3, 180 - bend * 0.9 + side * 20) for side in (-1, 1)]
        fins += [(body(along, side * 0.8), size, side * 122)
                 for along, size in ((0.24, 0.9), (0.6, 0.5)) for side in (-1, 1)]
        for root, size, angle in fins:
            with canvas.at(root, size, angle):
                canvas.fill("M-4,-5Q40,-30 74,-8Q66,22 34,18Q12,14 -4,5z", shade(skin, 0.4), 0.8)
                canvas.stroke("M0,0L58,-14M0,0L66,-3M0,0L54,10", colours[1], 1.5, 0.6)
        canvas.fill(outline, skin)
        with canvas.inside(outline):
            for patch in range(7):
                x, y = body(0.08 + patch * 0.13, canvas.uniform(-0.9, 0.9))
                for _ in range(4):
                    canvas.disc((x + canvas.uniform(-13, 13), y + canvas.uniform(-11, 11)),
                                canvas.uniform(8, 17), colours[1 + patch % (len(colours) - 1)])
            for row in range(19):
                for across in range(-3, 4):
                    x, y = body(0.24 + row * 0.038, (across + row % 2 / 2) / 3)
                    canvas.stroke(f"M{x:.1f},{y - 5:.1f}q-8,5 0,10", "#5a2a20", 1, 0.25)
            canvas.stroke(outline, "#5a2a20", 9, 0.14)
        canvas.stroke(through([body(0.34 + i * 0.04, 0) for i in range(9)]), "#fffaf0", 4, 0.6)
        for side in (-0.72, 0.72):
            canvas.disc(body(0.075, side), 4.5, "#1c1838")


def pad(canvas: Canvas, place: Point, radius: float) -> None:
    green = canvas.choice(["#5fae4f", "#7cbf55", "#3f9a5a", "#9cc653"])
    canvas.disc((place[0] + 10, place[1] + 14), radius, "#0b2545", 0.3)
    canvas.stroke(oval(place, radius + 12, radius + 12), "#d5f5ee", 2, 0.35)
    with canvas.at(place, radius / 100, canvas.uniform(0, 360)):
        rim = [polar((0, 0), 100 + 2 * math.sin(angle / 9), angle) for angle in range(10, 351, 4)]
        outline = through([(8, 0), *rim]) + "z"
        canvas.fill(outline, green)
        for angle in range(30, 331, 30):
            canvas.fill(through([(0, 0), polar((0, 0), 97, angle), polar((0, 0), 97, angle + 15)]),
                        shade(green, -0.08))
            canvas.stroke(through([(0, 0), polar((0, 0), 88, angle)]), shade(green, 0.35), 2)
        canvas.stroke(outline, shade(green, 0.3), 4)


def lily(canvas: Canvas, place: Point, scale: float, colour: str) -> None:
    for ring, (petals, size) in enumerate(((11, 1), (9, 0.8), (7, 0.55))):
        turn = canvas.uniform(0, 40)
        for petal in range(petals):
            with canvas.at(place, scale * size, turn + petal * 360 / petals):
                shape = "M0,0Q42,-34 84,0Q42,34 0,0z"
                canvas.fill(shape, shade(colour, ring * 0.3))
                canvas.stroke(shape + "M20,0H62", shade(colour, -0.15), 1.5, 0.7)
    canvas.disc(place, 15 * scale, "#f2a516")
    for angle in range(0, 360, 36):
        canvas.disc(polar(place, 13 * scale, angle), 4 * scale, "#ffe066")


def draw() -> Canvas:
    canvas = Canvas(3)
    bed(canvas)
    white, red, gold, black = "#fff6ea", "#e8452c", "#f9b233", "#26233a"
    koi(canvas, (620, 370), 1.5, -18, [white, red])
    koi(canvas, (1090, 520), 1.35, 68, [gold, "#f07c22", white])
    koi(canvas, (830, 860), 1.55, 172, [white, red, black])
    koi(canvas, (400, 690), 1.2, 255, ["#f0702a", white])
    koi(canvas, (760, 610), 0.7, 20, [black, gold, white])
    koi(canvas, (1130, 130), 0.85, 195, [red, white])
    koi(canvas, (1400, 850), 0.9, 300, [white, "#f07c22"])
    koi(canvas, (520, 1100), 0.8, 10, [gold, red])
    koi(canvas, (130, 440), 0.65, 120, [white, black, red])
    for x, y in ((880, 270), (1180, 760), (560, 900), (300, 480), (1450, 560), (700, 90)):
        for ring in range(1, 5):
            canvas.stroke(oval((x, y), ring * 30, ring * 30), "#e6fffa", 3.4 - ring * 0.5,
                          0.6 - ring * 0.1)
    for x, y, radius in ((110, 120, 150), (340, 90, 90), (280, 280, 72), (1480, 130, 140),
                         (1370, 340, 88), (1560, 400, 70), (120, 1060, 160), (90, 790, 88),
                         (320, 960, 70), (1230, 1090, 130), (1500, 1100, 112), (980, 1140, 66),
                         (800, 60, 62), (1560, 690, 60)):
        pad(canvas, (x, y), radius)
    for place, scale, colour in (((190, 170), 1.25, "#f272a4"), ((1430, 220), 1.1, "#f7d354"),
                                 ((190, 970), 1.2, "#b58be8"), ((1350, 1070), 1.35, "#f272a4"),
                                 ((830, 80), 0.6, "#fbe9ef")):
        lily(canvas, place, scale, colour)
    for petal in canvas.scatter(200):
        with canvas.at(petal, canvas.uniform(0.7, 1.1), canvas.uniform(0, 360)):
            canvas.fill("M-14,0Q2,-15 15,-4L10,0L15,4Q2,15 -14,0z", "#ffd3e0", 0.95)
    return canvas
