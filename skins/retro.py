#!/usr/bin/python3
"""Write the retro skin, a classic 16-colour BMP: skins/retro.py skins/retro.bmp"""

import struct
import sys
from pathlib import Path

SIZE = 32
WIDTH, HEIGHT = 8 * SIZE, 2 * SIZE
PALETTE = {
    "k": 0x000000, "m": 0x800000, "g": 0x007000, "o": 0x808000,
    "n": 0x000080, "p": 0x800080, "t": 0x006868, "s": 0xC0C0C0,
    "d": 0x808080, "r": 0xD00000, "l": 0x00FF00, "y": 0xFFFF00,
    "b": 0x0000FF, "f": 0xFF00FF, "e": 0xE4E4E4, "w": 0xFFFFFF,
}

# Sprites are drawn at twice their size, centred. A dot is clear; a hash takes the given colour.
DIGITS = """
...##... .######. .######. ....###. ######## ..#####. ######## .######.
..###... ##....## ##....## ...####. ##...... .##..... ......## ##....##
.####... ......## ......## ..##.##. ##...... ##...... .....##. ##....##
...##... .....### ...####. .##..##. #######. #######. ....##.. .######.
...##... ...####. ......## ##...##. ......## ##....## ...##... ##....##
...##... .####... ......## ######## ......## ##....## ...##... ##....##
...##... ###..... ......## .....##. ......## ##....## ..##.... ##....##
...##... ##...... ##....## .....##. ##....## ##....## ..##.... ##....##
.######. ######## .######. .....##. .######. .######. ..##.... .######.
"""
DIGIT_COLOURS = "bgrnmtkp"
SYMBOLS = """
............ ........y.y. .kk......... .kk......... ..kkkkkkkk..
..k##....... .......k.y.. .kk###...##. .kk######### kkkyywyyokkk
..k#####.... ....###k.... .kk########. .kk########. k.kyywyyok.k
..k########. ..#######... .kk#w######. .kk#ww####.. k.kyywyyok.k
..k########. ..#ww####... .kk########. .kk######... .kkyyyyyokk.
..k#####.... .##w######.. .kk########. .kk#######.. ...kyyyok...
..k##....... .#########.. .kk########. .kk########. ....kyok....
..k......... .#########.. .kk...####.. .kk######### ....kyok....
..k......... ..#######... .kk......... .kk......... ...kyyyok...
.kkk........ ..#######... .kk......... .kk......... ..kkkkkkkk..
kkkkk....... ....###..... .kk......... .kk......... ..kmmmmmmk..
............ ............ kkkk........ kkkk........ ..kkkkkkkk..
"""

Picture = list[list[str]]


def sprites(sheet: str) -> list[tuple[str, ...]]:
    return list(zip(*(line.split() for line in sheet.strip().splitlines())))


def plain() -> Picture:
    return [["s"] * SIZE for _ in range(SIZE)]


def opened() -> Picture:
    return [["d" if 0 in (x, y) else "e" for x in range(SIZE)] for y in range(SIZE)]


def raised() -> Picture:
    def shade(x: int, y: int) -> str:
        if min(x, y) >= 3 and max(x, y) < SIZE - 3:
            return "s"
        return "w" if x + y < SIZE - 1 else "d"

    return [[shade(x, y) for x in range(SIZE)] for y in range(SIZE)]


def stamp(picture: Picture, sprite: tuple[str, ...], colour: str) -> Picture:
    left, top = SIZE // 2 - len(sprite[0]), SIZE // 2 - len(sprite)
    for y in range(2 * len(sprite)):
        for x in range(2 * len(sprite[0])):
            dot = sprite[y // 2][x // 2]
            if dot != ".":
                picture[top + y][left + x] = colour if dot == "#" else dot
    return picture


def special() -> Picture:
    """Only the corner pixels count; whole quarters are easier to find and to fill."""
    return [[("br", "sk")[2 * y // SIZE][2 * x // SIZE] for x in range(SIZE)] for y in range(SIZE)]


def pictures() -> list[Picture]:
    flag, bomb, waving, forked, cup = sprites(SYMBOLS)
    numbers = [stamp(opened(), *digit) for digit in zip(sprites(DIGITS), DIGIT_COLOURS)]
    return [
        opened(), *numbers, raised(), stamp(opened(), flag, "b"), stamp(opened(), bomb, "r"),
        stamp(plain(), waving, "b"), stamp(plain(), forked, "r"), stamp(plain(), cup, "y"),
        special(),
    ]


def bitmap() -> bytes:
    sheet = pictures()
    index = {letter: number for number, letter in enumerate(PALETTE)}
    pixels = bytes.fromhex("".join(
        f"{index[sheet[y // SIZE * 8 + x // SIZE][y % SIZE][x % SIZE]]:x}"
        for y in reversed(range(HEIGHT)) for x in range(WIDTH)))
    info = struct.pack("<IiiHHIIiiII", 40, WIDTH, HEIGHT, 1, 4, 0, len(pixels), 3780, 3780, 16, 0)
    palette = struct.pack("<16I", *PALETTE.values())
    start = 14 + len(info) + len(palette)
    return struct.pack("<2sIII", b"BM", start + len(pixels), 0, start) + info + palette + pixels


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    Path(sys.argv[1]).write_bytes(bitmap())
