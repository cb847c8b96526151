"""A duel's file, whether at rest or in the slots that it has during play."""

import hashlib
import re

SLOT = re.compile(rb"(parlour-slot-1 \w{8} \w{16} )(\w{64})\n([^\0]+)\0")


def stored_text(path):
    content = path.read_bytes()
    whole = [(head, text) for head, digest, text in SLOT.findall(content)
             if hashlib.sha256(head + text).hexdigest() == digest.decode()]
    return (max(whole)[1] if whole else content).decode()
