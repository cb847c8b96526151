#!/usr/bin/python3
"""Draws the puzzle's pictures again. Needs rsvg-convert (librsvg2-bin) and ImageMagick."""

import subprocess
from pathlib import Path

import balloons
import harbour
import peacock
import pond

PICTURES = {"balloons": balloons.draw, "harbour": harbour.draw, "pond": pond.draw,
            "peacock": peacock.draw}


def main() -> None:
    for name, draw in PICTURES.items():
        png = subprocess.run(["rsvg-convert"], input=draw().svg().encode(), check=True,
                             stdout=subprocess.PIPE).stdout
        subprocess.run(["convert", "png:-", "-strip", "-sampling-factor", "1x1", "-quality", "84",
                        Path(__file__).with_name(f"{name}.jpg")], input=png, check=True)


if __name__ == "__main__":
    main()
