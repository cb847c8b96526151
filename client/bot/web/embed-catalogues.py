#!/usr/bin/env python3
"""Usage: embed-catalogues.py PO-FILE... writes the catalogues as C; see catalogues.h."""
import re
import struct
import subprocess
import sys
from pathlib import Path


def read(path: Path) -> dict[bytes, list[bytes]]:
    mo = subprocess.check_output(["msgfmt", "--endianness=little", "-o", "-", path])
    count, originals, translations = struct.unpack_from("<3I", mo, 8)

    def forms(table: int, index: int) -> list[bytes]:
        length, start = struct.unpack_from("<2I", mo, table + 8 * index)
        return mo[start:start + length].split(b"\0")

    return {forms(originals, i)[0]: forms(translations, i) for i in range(count)}


def quote(text: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in text) + '"'


def main() -> None:
    languages = {"en": "NULL, 0, form_en"}
    print('#include "client/bot/web/catalogues.h"')
    print("static guint form_en(gulong n) { return n != 1; }")
    for path in map(Path, sys.argv[1:]):
        name, entries = path.stem, read(path)
        # The header gives the rule for plurals as an expression of C.
        rule = re.findall(r"\bplural=([^;\n]+)", entries.pop(b"")[0].decode())[0]
        print(f"static guint form_{name}(gulong n) {{ return {rule}; }}")
        print(f"static const Translation all_{name}[] = {{")
        for original, forms in sorted(entries.items()):
            print(f"{{{quote(original)}, {{{', '.join(map(quote, forms))}}}}},")
        print("};")
        languages[name] = f"all_{name}, {len(entries)}, form_{name}"
    names = "".join(f'"{name}", ' for name in languages)
    print(f"const char *const catalogue_languages[] = {{{names}NULL}};")
    rows = "".join(f"{{{row}}}, " for row in languages.values())
    print(f"const Catalogue catalogues[] = {{{rows}}};")


main()
