"""A tap in a browser beside a bare round trip, the first load's size, and many pages at once."""

import argparse
import asyncio
import contextlib
import dataclasses
import json
import os
import random
import resource
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from harness import World, wait_for
from harness.browser import HOST, LINK, Browser, Site
from harness.guest import Guest
from harness.relay import Relay
from measuring import memory_mib, report

RELAY_DELAY = 0.040 / 2
# From the finger's lifting until the frame that has the cell's new look has been painted: a message
# that is posted as a frame begins arrives after it.
TIME_A_TAP = """
const cell = arguments[0];
let began;
cell.addEventListener("pointerup", (event) => (began = event.timeStamp));
window.taken = null;
new MutationObserver((changes, observer) => {
  observer.disconnect();
  const shown = performance.now() - began;
  requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (window.taken = [shown, performance.now() - began]);
    port2.postMessage(null);
  });
}).observe(cell, { attributeFilter: ["aria-label"] });
"""
TIME_A_FETCH = """
const began = performance.now();
return fetch("icon.svg").then((answer) => answer.text()).then(() => performance.now() - began);
"""
BYTES_LOADED = """
return performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize || 0), 0);
"""
# Nothing asks the browser anything while a tap is under way, and animations end between taps.
PAUSE = 0.3
FINGER_DOWN = 0.08


@contextlib.contextmanager
def scratch_world(options):
    with tempfile.TemporaryDirectory(prefix="parlour-bench-", dir=options.folder) as folder:
        with World(folder) as world:
            yield world


def timed_taps(page, dice):
    while True:
        wait_for(lambda: page.playable() or page.is_over(), "the turn")
        if page.is_over():
            page.press("Rematch")
            wait_for(lambda: not page.is_over(), "the rematch")
            continue
        time.sleep(PAUSE)
        trip, name = page.run(TIME_A_FETCH), dice.choice(page.playable())
        page.run(TIME_A_TAP, page.cell(name))
        page.tap(name, FINGER_DOWN + dice.random() / 60)
        time.sleep(PAUSE)
        yield trip, *wait_for(lambda: page.run("return window.taken"), "the tap's result")


def measure_taps(options):
    with scratch_world(options) as world:
        server = world.prosody()
        site = Site(world, server.account("bot"), pace=100)
        relay = Relay(world, dataclasses.replace(site.account, port=site.port), RELAY_DELAY)
        link = site.ask_for_game(Guest(server.connect("bob"), site.account.jid))
        page = Browser(world).open(link.replace(f":{site.port}/", f":{relay.account.port}/"))
        page.wait_text("Your turn")
        report("page_kb", page.run(BYTES_LOADED) / 1000)
        taps = timed_taps(page, random.Random(options.seed))
        trip, shown, drawn = map(statistics.median, zip(*(next(taps) for _ in range(options.taps))))
    report("round_trip_ms", float(trip))
    report("tap_to_document_ms", float(shown))
    report("tap_ms", float(drawn))
    report("ratio", drawn / trip)


class OpenPage:
    """Asks as the page's script does, on two connections of its own."""

    def __init__(self, link):
        self._token = link.partition("#")[2]
        self.state, self._tag, self._serial, self.is_busy = None, "", 0, False

    async def _request(self, connection, line, body=""):
        reader, writer = connection
        writer.write(f"{line} HTTP/1.1\r\nHost: {HOST}\r\nParlour-Pass: {self._token}\r\n"
                     f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        answer = await reader.readexactly(int(headers.get("Content-Length", 0)))
        assert status.split()[1] in ("200", "204"), status
        if answer:
            tag, serial, _ = headers["Parlour-State"].split()
            if int(serial) > self._serial and tag != self._tag:
                self.state, self._tag, self._serial = json.loads(answer), tag, int(serial)

    async def open(self, port):
        self._asking, self._choosing = [await asyncio.open_connection(HOST, port) for _ in range(2)]
        while not self.state:
            await self._request(self._asking, "GET /state")

    async def follow(self):
        while True:
            await self._request(self._asking, f"GET /state?seen={self._tag}")

    async def tap(self, dice, due):
        """The time counts from when the tap was due, so a late start is not hidden."""
        before = self.state
        move = dice.choice([cell["move"] for cell in before["board"]["cells"] if "move" in cell])
        await self._request(self._choosing, "POST /choice",
                            f"move {before['game']} {before['moves']} {move}")
        assert self.state["moves"] > before["moves"]
        self.is_busy = False
        return (time.perf_counter() - due) * 1000


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def load(site, links, options):
    dice, pages, followers, taps = random.Random(options.seed), [], [], []
    for page in map(OpenPage, links):
        await page.open(site.port)
        pages.append(page)
        followers.append(asyncio.create_task(page.follow()))
    began, used = time.perf_counter(), processor_seconds(site.bot.program.pid)
    for count in range(options.seconds * options.rate):
        due = began + count / options.rate
        await asyncio.sleep(due - time.perf_counter())
        page = dice.choice(pages)
        if page.is_busy or "move" not in page.state["allowed"]:
            page = next(each for each in dice.sample(pages, len(pages))
                        if not each.is_busy and "move" in each.state["allowed"])
        page.is_busy = True
        taps.append(asyncio.create_task(page.tap(dice, due)))
    times = await asyncio.gather(*taps)
    report("pages", sum(not follower.done() for follower in followers))
    report("p50_ms", statistics.median(times))
    report("p99_ms", statistics.quantiles(times, n=100, method="inclusive")[-1])
    report("processor_share", (processor_seconds(site.bot.program.pid) - used) / options.seconds)
    report("memory_mib", memory_mib(site.bot.program.pid, "Rss"))


def measure_load(options):
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    with scratch_world(options) as world:
        site = Site(world, world.prosody().account("bot"), pace=900)
        site.bot.program.stop()
        # Made in memory, to spare thousands of durable writes.
        with tempfile.TemporaryDirectory(dir="/dev/shm") as data:
            made = site.person.run(
                str(world.build.folder / "tests/bench/many-links"), site.account.jid, site.url,
                options.field, options.pages, env={"XDG_DATA_HOME": data})
            shutil.copytree(data, site.person.env["XDG_DATA_HOME"], dirs_exist_ok=True)
        os.sync()
        site.start()
        asyncio.run(load(site, LINK.findall(made.stdout), options))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["taps", "load"])
    parser.add_argument("--taps", type=int, default=30)
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=100, help="taps a second, in all")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--field", choices=["quick", "classic"], default="quick")
    parser.add_argument("--folder", default="/var/tmp", help="/dev/shm leaves the disk out")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.only != "load":
        measure_taps(options)
    if options.only != "taps":
        measure_load(options)


main()
