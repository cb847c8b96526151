"""A hillside town above its harbour, towards evening."""

import math

from canvas import HEIGHT, WIDTH, Canvas, Point, mix, oval, ramp, shade, through

QUAY = 840
HORIZON = 640
SUN = (1210, 400)
WALLS = ["#f2b134", "#ed6a5a", "#f7e3c3", "#5fb0b7", "#e98a5b", "#f4c7c3", "#7d8fd0", "#9cc283",
         "#d9576f", "#fbd87f"]
ROOFS = ["#a8402f", "#c75b39", "#4a4a6e", "#8a3a44"]


def sea(canvas: Canvas) -> None:
    colours = ["#f0b49a", "#5aa7b8", "#237f9f", "#175a86", "#153f6e"]
    for top in range(HORIZON, HEIGHT, 6):
        canvas.box(0, top, WIDTH, 7, ramp(colours, (top - HORIZON) / (HEIGHT - HORIZON)))
    for x, y in canvas.scatter(17, HORIZON + 4):
        depth = (y - HORIZON) / (HEIGHT - HORIZON)
        colour = shade(ramp(colours, depth), canvas.uniform(-0.15, 0.25))
        if canvas.random() < math.exp(-((x - SUN[0]) / (60 + 120 * depth)) ** 2) * (1 - depth / 2):
            colour = mix(colour, "#ffe9a8", 0.85)
        elif x < 1000 and QUAY + 40 < y < QUAY + canvas.uniform(40, 260):
            colour = mix(colour, WALLS[int(x / 90) % len(WALLS)], 0.5)
        length = (10 + 26 * depth) * canvas.uniform(0.6, 1.5)
        canvas.stroke(f"M{x - length:.0f},{y:.0f}q{length:.0f},{7 * depth:.0f} {2 * length:.0f},0",
                      colour, 2.5 + 4 * depth)


def house(canvas: Canvas, width: float, floors: int, wall: str) -> None:
    height, roof = floors * 42 + 12, canvas.choice(ROOFS)
    canvas.box(0, -height, width, height + 60, wall)
    canvas.box(0, -height, 9, height + 60, shade(wall, -0.2))
    canvas.box(width * 0.68, -height - 40, 11, 36, shade(wall, -0.3))
    inset = width / 2 if canvas.random() < 0.55 else 14
    top = -height - (44 if inset > 14 else 28)
    outline = through([(-6, -height), (inset, top), (width - inset, top), (width + 6, -height)])
    canvas.fill(outline, roof)
    with canvas.inside(outline):
        for y in range(7, 44, 8):
            canvas.stroke(f"M-6,{-height - y}h{width + 12:.0f}", shade(roof, 0.2), 1.6)
    canvas.box(0, -height, width, 5, shade(wall, -0.3))
    count, shutter = int(width // 30), canvas.choice(["#2f6f73", "#35507f", "#fff6e6", "#8a3a44"])
    for floor in range(floors):
        for column in range(count):
            x, y = 4 + (width - 4) * (column + 0.5) / count, -height + 16 + floor * 42
            canvas.box(x - 11, y, 22, 22, shutter)
            canvas.box(x - 6, y, 12, 22, canvas.choice(["#ffe28a", "#2b3358", "#2b3358"]))
            canvas.box(x - 12, y + 22, 24, 3, "#fff6e6")
            if canvas.random() < 0.25:
                for offset in (-7, 0, 7):
                    canvas.disc((x + offset, y + 21), 4, canvas.choice(["#e63e62", "#4d9a55"]))


def awning(canvas: Canvas, width: float) -> None:
    colour = canvas.choice(["#d9453d", "#2f6f73", "#35507f"])
    canvas.box(14, -30, width - 24, 30, "#3a2f4a")
    for stripe in range(8):
        step = (width - 12) / 8
        canvas.fill(f"M{8 + stripe * step:.1f},-44h{step:.1f}v16q{-step / 2:.1f},9 {-step:.1f},0z",
                    colour if stripe % 2 else "#fff6e6")


def town(canvas: Canvas) -> None:
    canvas.fill(f"M0,250C260,170 520,300 700,500S940,720 1020,{QUAY}H0z", "#3f7a5c")
    with canvas.at((250, 330)):
        canvas.box(0, -170, 62, 220, "#f7e3c3")
        canvas.box(0, -170, 10, 220, "#d1b9a5")
        canvas.fill("M-8,-170Q26,-200 31,-270Q36,-200 70,-170z", "#2f8f86")
        canvas.disc((34, -132), 20, "#35507f")
        canvas.disc((34, -132), 16, "#fffbe8")
        canvas.stroke("M34,-144v12l8,5", "#35507f", 3)
    rows = [(350, 400), (440, 540), (535, 650), (630, 760), (730, 860), (QUAY, 930)]
    for base, reach in rows:
        x, scale = canvas.uniform(-50, -10), 0.62 + 0.45 * base / QUAY
        while x < reach:
            width = canvas.uniform(66, 104)
            with canvas.at((x, base + (0 if base == QUAY else canvas.uniform(-14, 14))), scale):
                house(canvas, width, canvas.choice([2, 2, 3]) if base == QUAY else 2,
                      canvas.choice(WALLS))
                if base == QUAY:
                    awning(canvas, width)
            x += width * scale
            if base < QUAY and (canvas.random() < 0.3 or x >= reach):
                canvas.tree((x + 16, base), 1.5, canvas.choice(["#4d9a55", "#77ad52"]))
                x += 34


def quay(canvas: Canvas) -> None:
    canvas.box(0, QUAY, 1060, 64, "#5f5568")
    for row in range(3):
        for x in range(-row * 19, 1040, 44):
            canvas.box(x, QUAY + 6 + row * 19, min(41, 1058 - x), 16,
                       shade("#b9a392", canvas.uniform(-0.2, 0.15) - row * 0.12))
    canvas.box(0, QUAY - 2, 1066, 9, "#eadbc4")


def lighthouse(canvas: Canvas) -> None:
    with canvas.at((1470, 770)):
        tower = "M-44,0L-26,-290H26L44,0z"
        canvas.fill(tower, "#fff6e6")
        with canvas.inside(tower):
            for y in (-250, -160, -70):
                canvas.fill(f"M-50,{y}l100,-22v46l-100,22z", "#d9453d")
            canvas.fill("M14,-290h40v290h-32z", "#1c1838", 0.18)
        canvas.disc((0, -318), 56, "#fff3c4", 0.45)
        canvas.box(-20, -338, 40, 44, "#ffe066")
        canvas.stroke("M-20,-338v44M0,-338v44M20,-338v44M-36,-308h72v18h-72z", "#2b3358", 3.5)
        canvas.fill("M-30,-336L0,-372L30,-336z", "#d9453d")
        for y in range(0, 60, 14):
            for x in range(-70 - y, 150, 34):
                canvas.fill(oval((x + canvas.uniform(-8, 8), y), canvas.uniform(20, 34), 19),
                            shade("#6d6480", canvas.uniform(-0.35, 0.25)))


def boat(canvas: Canvas, place: Point, scale: float, hull: str, sail: str) -> None:
    with canvas.at(place, scale, canvas.uniform(-4, 4)):
        for y in range(32, 70, 9):
            canvas.stroke(f"M{y - 105},{y}h{200 - 2 * y}", shade(hull, -0.2), 5, 0.5)
        if sail:
            canvas.stroke("M0,0V-215", "#4a3335", 5)
            main = "M-6,-200Q-64,-120 -92,-24H-6z"
            canvas.fill(main, "#fff6e6")
            with canvas.inside(main):
                for y in (-150, -104, -58):
                    canvas.box(-100, y, 100, 18, sail)
            canvas.fill("M6,-190Q74,-110 88,-18L6,-28Q22,-110 6,-190z", sail)
            canvas.fill("M0,-216l-30,8l30,8z", hull)
        else:
            canvas.box(-8, -84, 15, 30, "#2b3358")
            canvas.box(-50, -56, 80, 56, "#fff6e6")
            canvas.box(-56, -62, 92, 8, hull)
            for x in (-34, -10, 14):
                canvas.disc((x, -34), 8, "#35507f")
        canvas.fill("M-100,-10Q0,0 108,-18Q92,22 62,28H-76Q-96,14 -100,-10z", hull)
        canvas.stroke("M-94,2Q0,11 98,-4", "#fff6e6", 4)


def draw() -> Canvas:
    canvas = Canvas(11)
    canvas.sky(["#3f5fae", "#7f86cc", "#e59bb0", "#ffc58f"], SUN, HORIZON)
    for place, scale in (((560, 150), 1.1), ((930, 260), 0.8), ((1420, 160), 1.2),
                         ((90, 130), 0.7), ((1010, 520), 0.55)):
        canvas.cloud(place, scale, "#fff0e2", "#eeb0b8")
    canvas.fill("M760,644Q900,540 1010,590T1150,644z", "#8479ad")
    sea(canvas)
    town(canvas)
    quay(canvas)
    lighthouse(canvas)
    for place in ((760, 90), (820, 130), (700, 300), (770, 380), (1120, 90), (1190, 140),
                  (1540, 290), (400, 60)):
        canvas.bird(place, "#ffffff")
    boat(canvas, (1130, 700), 0.36, "#35507f", "#ed6a5a")
    boat(canvas, (1240, 880), 0.7, "#2f8f86", "#f2b134")
    boat(canvas, (150, 990), 0.95, "#f2b134", "")
    boat(canvas, (720, 970), 0.7, "#7d8fd0", "")
    boat(canvas, (430, 1120), 1.05, "#d9453d", "#5fb0b7")
    boat(canvas, (960, 1110), 1.2, "#f7e3c3", "#d9453d")
    boat(canvas, (1440, 1080), 1.1, "#e9683b", "")
    return canvas
