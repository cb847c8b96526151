"""A bot that serves pages, a phone's browser to open them in, and nginx to stand between.

    site = Site(world, server.account("bot"))
    page = Browser(world).open(site.ask_for_game(guest))
    page.play_out()
"""

import os
import re
import shutil
import socket
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from throwaway import wait_for
from throwaway.server import reserve_port

from .chat import Bot

HOST = "127.0.0.1"
LINK = re.compile(r"http://\S+#[0-9a-f]{32}\b")
OFFLINE_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{
        listen {host}:{port};
        location /games/ {{ proxy_pass http://{host}:{bot_port}/; }}
    }}
}}"""


def free_port(world):
    holder = reserve_port(HOST)
    world.on_close(holder.close)
    return holder.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


class Site:
    """A parlour-bot with --listen. Behind nginx it is under /games/."""

    def __init__(self, world, account, *arguments, nginx=False, pace=0):
        self.person, self.account, self.port = world.person(account.name), account, free_port(world)
        self.url = self._start_nginx(world) if nginx else f"http://{HOST}:{self.port}/"
        self._arguments, self._pace = arguments, pace
        self.start()

    def start(self):
        self.bot = Bot(self.person, self.account, "--listen", f"{HOST}:{self.port}", "--url",
                       self.url, *self._arguments, pace=self._pace)

    def _start_nginx(self, world):
        proxy, port = world.person("nginx"), free_port(world)
        (proxy.home / "nginx.conf").write_text(
            NGINX.format(host=HOST, port=port, bot_port=self.port))
        self.access_log = proxy.home / "access.log"
        nginx = proxy.start("/usr/sbin/nginx", "-p", proxy.home, "-c", "nginx.conf", "-e", "stderr")
        nginx.wait_until(lambda: is_listening(port), "nginx to listen")
        return f"http://{HOST}:{port}/games/"

    def ask_for_game(self, guest, line="play"):
        guest.say(line)
        return LINK.search(guest.wait_line(LINK).text)[0]


class Browser:
    """Chromium with a new profile and a touch screen of 360 by 720."""

    def __init__(self, world, language="en", size=(360, 720), scale=1):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        home = world.new_socket_folder()
        for flag in [*OFFLINE_FLAGS, f"--user-data-dir={home}/profile", f"--accept-lang={language}",
                     *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(flag)
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": {
            "width": size[0], "height": size[1], "pixelRatio": scale, "touch": True}})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = Service(shutil.which("chromedriver"),
                          env={"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)})
        self.driver = webdriver.Chrome(service=service, options=options)
        world.on_close(self.driver.quit)

    def open(self, link):
        self.driver.get("about:blank")
        self.driver.get(link)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def set_dark(self, is_dark):
        self.command("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if is_dark else "light"}])

    @property
    def text(self):
        """All that is shown."""
        return self.run("return document.body.innerText")

    def wait_text(self, pattern):
        return wait_for(lambda: re.search(pattern, self.text), f"“{pattern}” on the page")

    def cells(self, selector=""):
        """Their spoken names."""
        return self.run("return [...document.querySelectorAll(arguments[0])].map(c => c.ariaLabel)",
                        f"button.cell{selector}")

    def playable(self):
        return self.cells("[aria-disabled=false]")

    def _touch(self, element, seconds=0.0):
        x, y = self.run("arguments[0].scrollIntoView({block: 'nearest'});"
                        "const box = arguments[0].getBoundingClientRect();"
                        "return [box.x + box.width / 2, box.y + box.height / 2]", element)
        self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        time.sleep(seconds)
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def cell(self, name):
        return self.driver.find_element(By.CSS_SELECTOR, f'button[aria-label="{name}"]')

    def tap(self, name, seconds=0.0):
        """The finger stays down for `seconds`."""
        self._touch(self.cell(name), seconds)

    def press(self, label):
        """Waits for a button with this label to show, and taps it."""
        self._touch(wait_for(lambda: self.run(
            "return [...document.querySelectorAll('.buttons button')].find(button => "
            "button.offsetWidth && button.innerText === arguments[0])", label), f"“{label}”"))

    def is_over(self):
        return self.run("return !!document.querySelector('.over')")

    def move(self, pick=0):
        """Waits for the turn and plays a cell; False if the game has ended instead."""
        wait_for(lambda: self.playable() or self.is_over(), "the turn")
        if not (playable := self.playable()):
            return False
        before, name = self.cells(), playable[pick % len(playable)]
        self.tap(name)
        wait_for(lambda: self.cells() != before or self.cells(".chosen"), "the tap to show")
        if self.cells(".chosen"):
            self.tap(name)
            wait_for(lambda: self.cells() != before, "the move")
        return True

    def play_out(self):
        """Gives the sentence with the result."""
        while self.move():
            pass
        return self.driver.find_element(By.ID, "status").text

    def faults(self):
        """Script errors and breaches of the content security policy."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["level"] == "SEVERE" and entry["source"] != "network"]
