"""Pidgin with a throwaway profile, worked with the mouse and keyboard."""

import re
import shutil
from xml.sax.saxutils import escape

from harness import wait_for

OTR_PLUGIN = "/usr/lib/pidgin/pidgin-otr.so"

ACCOUNT = """
  <account>
    <protocol>prpl-jabber</protocol>
    <name>{account.jid}/pidgin</name>
    <password>{password}</password>
    <settings>
      <setting name='connect_server' type='string'>{account.host}</setting>
      <setting name='port' type='int'>{account.port}</setting>
      <setting name='connection_security' type='string'>require_tls</setting>
      <setting name='ft_proxies' type='string'></setting>
    </settings>
    <settings ui='gtk-gaim'><setting name='auto-login' type='bool'>1</setting></settings>
    <proxy>{proxy}</proxy>
  </account>
"""

IRC_ACCOUNT = """
  <account>
    <protocol>prpl-irc</protocol>
    <name>alice@127.0.0.1</name>
    <settings>
      <setting name='port' type='int'>{port}</setting>
      <setting name='ssl' type='bool'>0</setting>
    </settings>
    <settings ui='gtk-gaim'><setting name='auto-login' type='bool'>1</setting></settings>
    <proxy><type>none</type></proxy>
  </account>
"""

# With an address of its own set, Pidgin looks for no router and no STUN server. With no tray
# icon to give up on, it does not raise the buddy list in the middle of a test.
PREFERENCES = """<pref version='1' name='/'>
  <pref name='purple'>
    <pref name='network'>
      <pref name='auto_ip' type='bool' value='0'/>
      <pref name='public_ip' type='string' value='127.0.0.1'/>
      <pref name='map_ports' type='bool' value='0'/>
    </pref>
    <pref name='away'><pref name='idle_reporting' type='string' value='none'/></pref>
  </pref>
  <pref name='pidgin'>
    <pref name='plugins'><pref name='loaded' type='pathlist'>{plugins}</pref></pref>
    <pref name='blist'>
      <pref name='list_visible' type='bool' value='1'/>
      <pref name='show_offline_buddies' type='bool' value='1'/>
      <pref name='show_buddy_icons' type='bool' value='0'/>
      <pref name='tooltip_delay' type='int' value='0'/>
    </pref>
    <pref name='conversations'><pref name='tabs' type='bool' value='0'/></pref>
    <pref name='docklet'><pref name='show' type='string' value='never'/></pref>
    <pref name='sound'><pref name='method' type='string' value='none'/></pref>
  </pref>
</pref>
"""


def _starting_with(text):
    return re.compile(f"^{re.escape(text)}")


class Pidgin:
    def __init__(self, person, *accounts, loaded=True, irc_port=None, env=None, copy_adapter=True,
                 title="Buddy List", otr=False, proxy="<type>none</type>"):
        self.person = person
        self.desktop = person.desktop
        self._write_profile(accounts, loaded, irc_port, copy_adapter, otr, proxy)
        self.program = person.start("pidgin", "--multiple", "--debug", "--force-online", env={
            "GTK_MODULES": "gail:atk-bridge", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            **(env or {})})
        self.program.wait_until(
            lambda: self.program.output.count("Activating keepalive") >= len(accounts),
            "Pidgin to sign on")
        self.buddy_list = self.program.find("frame", title)

    def _write_profile(self, accounts, loaded, irc_port, copy_adapter, otr, proxy):
        profile = self.person.home / ".purple"
        for folder in ("plugins", "certificates/x509/tls_peers"):
            (profile / folder).mkdir(parents=True, exist_ok=True)
        plugin = profile / "plugins/parlour.so"
        if copy_adapter:
            shutil.copy(self.person.build.path("pidgin-adapter"), plugin)
        for account in accounts:
            shutil.copy(account.ca_file.with_name("server.crt"),
                        profile / "certificates/x509/tls_peers" / account.host)
        listed = "".join(ACCOUNT.format(account=account, password=escape(account.password),
                                        proxy=proxy)
                         for account in accounts)
        listed += IRC_ACCOUNT.format(port=irc_port) if irc_port else ""
        (profile / "accounts.xml").write_text(f"<account version='1.0'>{listed}</account>")
        plugins = [plugin] * loaded + [OTR_PLUGIN] * otr
        (profile / "prefs.xml").write_text(
            PREFERENCES.format(plugins="".join(f"<item value='{path}'/>" for path in plugins)))

    def games(self):
        """The ids of its game processes."""
        return self.program.children()

    def choose(self, window, *path):
        """Clicks through a window's menu bar."""
        window.activate_window()
        menu = window.find("menu", path[0])
        menu.click()
        for label in path[1:]:
            # GTK 2 does not mark the entries of a menu bar as showing.
            menu = menu.find(None, label, hidden=True)
            wait_for(lambda: menu.box.x >= 0 and menu.box.height > 1, f"{menu} to show")
            self.desktop.click(*menu.point())

    def pop_up(self, row):
        row.right_click()
        return self.open_menu()

    def open_menu(self):
        return self.program.find("window", where=lambda window: window.peek("menu item"))

    def buddy_menu(self, contact, online=True):
        """Right-clicks a buddy, once Pidgin has had their presence."""
        if online:
            self.program.wait_output(f"Updating buddy status for {re.escape(contact)}")
        return self.pop_up(self.buddy_list.find("table cell", _starting_with(contact)))

    def challenge(self, contact):
        self.buddy_menu(contact).find("menu item", "Challenge to MineField").click()

    def join(self, room, nick):
        """Joins through the dialog, and gives the room's window."""
        self.buddy_list.key("ctrl+c")
        dialog = self.program.find("dialog", "Join a Chat")
        for entry, text in zip(dialog.find_all("text"), [*room.split("@"), nick]):
            entry.call("EditableText.SetTextContents", "s", text)
        dialog.find("push button", "Join").click()
        return self.conversation(room)

    def conversation(self, peer):
        return self.program.find("frame", _starting_with(peer))

    def open_conversation(self, contact):
        self.buddy_menu(contact, online=False).find("menu item", "IM").click()
        return self.conversation(contact)

    def occupant(self, room, nick):
        return self.conversation(room).find("table cell", nick)

    def say(self, peer, line):
        """Types a line, or a command, into a conversation that is open."""
        self.conversation(peer).find("text", where=lambda text: "editable" in text.states).click()
        self.desktop.type(line)
        self.desktop.key("Return")

    def transcript(self, peer):
        return self.conversation(peer).find(
            "text", where=lambda text: "editable" not in text.states).text

    def wait_line(self, peer, pattern):
        return wait_for(lambda: re.search(pattern, self.transcript(peer)),
                        f"{pattern!r} in the conversation with {peer}")

    def open_plugins(self):
        """Gives the Plugins dialog, with Parlour's row selected."""
        self.buddy_list.key("ctrl+u")
        dialog = self.program.find("dialog", "Plugins")
        row = dialog.find("table cell", _starting_with("Parlour"), hidden=True)
        row.call("Component.GrabFocus")
        dialog.find("table cell", _starting_with("Parlour")).click()
        return dialog

    def toggle_plugin(self):
        """Loads or unloads Parlour with its check box."""
        dialog = self.open_plugins()
        row = dialog.find("table cell", _starting_with("Parlour"))
        saves = self.program.output.count("/pidgin/plugins/loaded changed")
        self.desktop.click(dialog.find("table").box.x + 20, row.point()[1])
        self.program.wait_until(
            lambda: self.program.output.count("/pidgin/plugins/loaded changed") > saves,
            "the plugin to load or unload")
        dialog.find("push button", "Close").click()
