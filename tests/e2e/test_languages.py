"""Russian and German, in the programs, a host and the desktop's files."""

import gettext
import re
import shutil
import subprocess

import pytest
from harness import ROOT
from harness.chat import start_logged_in
from harness.guest import Guest
from hosts import Pidgin

LANGUAGES = re.findall(r"^[a-z]\S*", (ROOT / "po/LINGUAS").read_text(), re.MULTILINE)
CHALLENGE = {"ru": "Зарубиться в сапёра", "de": "Zu MineField herausfordern"}
LOCALES = {"ru": "ru_RU", "de": "de_DE"}

# Labels that can be on show together, in one window or one menu.
GAME_MENU = "All Game_s|S_ettings|_Keyboard Shortcuts|R_ules|_Help|_About"
TOGETHER = [
    f"{GAME_MENU}|_New Game|_Level|_Field|S_tatistics|Offer a _Draw|Ad_journ|_Claim the Win|Resi_gn"
    "|Re_view|Show the _Odds|E_xport the Record…",
    "_Easy|_Medium|_Hard|E_xpert",
    "_Classic Field|_Quick Field",
    "Next _Mistake|_Try Again",
    "_Try Again|_Close",
    "Offer a _Draw|_Resign|Play in _Public|_Claim the Win|_Adjourn",
    "Accept the _Draw|_Resign",
    "Re_view|_Next Game|_Wait",
    "Re_view|Re_match|_Cancel|_New Game",
    "Re_view|_Accept|_Decline|Play _Unwatched",
    "_Accept|_Decline|Play _Unwatched|Let the room _watch|Play in _Public|_Cancel",
    "_Send a Message About Parlour|Play in _Public|_Close",
    "_Send a Message About Parlour|Play by C_hat|Use the _large field instead|_Keep for Later"
    "|_Cancel|Send a L_ink|Use _Another Bot…",
    "_Keep for Later|_Resign|_Cancel",
    "_Resign and Ask|_Cancel",
    "_Finish This One First|_New Game|_Cancel",
    "_Export|_Cancel",
    "_Play|_Join|_Start Now|Come _Back|With_draw|New _Tournament…|_Wait for a Game|C_hat"
    "|Post to the _Room",
    f"{GAME_MENU}|_New Game|Sa_ve…|L_oad…|_Friends|S_tatistics|_Level|Ass_istance|_Pegs"
    "|_Modal Dialogs|Game of the _Day|_Give Up",
    "_Beginner (15 Guesses)|_Amateur (14 Guesses)|_Professional (13 Guesses)|_Expert (12 Guesses)",
    "_Hint|_Count the Codes That Fit|_Warn of Contradictions",
    "Colours _and Patterns|_Colours|_Patterns",
    "_Share This Game…|_Play a Friend’s Game…",
    "game\4_New|_Evaluate",
    "game\4_New|Mastermind\4_Play Again|Re_view|_Share…",
    "_Give Up|_Keep Playing",
    "_Copy|_Send",
    "peg\4_Hold|peg\4_Release|peg\4_Clear",
    "_New Game|C_hange Game|_Keep Playing",
    "_Save|_Load|_Cancel",
    f"{GAME_MENU}|_New Puzzle…|Start A_gain|_Open…|_Paste Picture|_Cell Numbers|Pu_zzle Settings…"
    "|Personal _Bests|Puzzle of the _Day|_Restart with the Same Shuffle|Open a _Folder…"
    "|Edit the A_lbum…",
    "_Start|Your _Own Picture…|_Tour of Five Puzzles|_Cancel|A Whole _Folder…|Puzzle of the _Day",
    "Add _Pictures…|Add a _Folder…|Move _Up|Move _Down|_Take Out|_Save As…|_Apply",
    "_Find It…|_Skip It|_Give Up|_Keep for Later",
    "_Start Again|_Cancel",
    "_Apply|_Defaults|_Save As…|_Cancel",
    "_Keep for Later|_Give Up|_Cancel",
    "_Next Picture|_Play Again|New Pu_zzle…|_Share…",
    "player name\4_Auto|player name\4_Typed in:",
    "_Address|_Password|_Remember the password|Co_nnection|_Server|CA _file|_Log In|_Cancel",
    "_Games|_Send|_Join|_Try Now|_Log In|_Dismiss|_Refuse|_Approve",
    "_Add Contact…|_Join Room…|_Help|A_bout Parlour Chat|_Log Out|_Quit",
    "Change _Nickname…|_Leave Room|Send a _Private Message",
    "_Ask to See Their Status|_Remove Contact…|_Close Conversation",
    "_Add to Contacts|_Close Conversation",
    "A_ddress|_Name|_Add|_Cancel",
    "_Room|_Nickname|_Password|_Join|_Cancel",
    "_Nickname|C_hange|_Cancel",
    "_Remove|_Leave|_Cancel",
]


@pytest.fixture(scope="module", params=sorted(LOCALES))
def locale(request, tmp_path_factory):
    """A real locale, made here because the machine need not have it."""
    folder, name = tmp_path_factory.mktemp("locales"), LOCALES[request.param]
    subprocess.run(["localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LANG": f"{name}.UTF-8"}


def pick(locale, **texts):
    return texts[locale["LANG"][:2]]


@pytest.fixture
def alice(desktop, locale):
    person = desktop.person("alice")
    person.env.update(locale)
    return person


@pytest.mark.parametrize("program, catalogues", [("bin", "share/locale"), ("plugin/games", "po")])
def test_translations_are_found_beside_the_program(world, locale, build, program, catalogues):
    alice = world.person("alice")
    (alice.home / program).mkdir(parents=True)
    if catalogues == "po":
        (alice.home / "meson-private").mkdir()
    moved = shutil.copy(build.path("parlour"), alice.home / program)
    folder = alice.home / catalogues / locale["LANG"][:2] / "LC_MESSAGES"
    folder.mkdir(parents=True)
    subprocess.run(["msgfmt", "-o", folder / "parlour.mo", "-"], check=True,
                   input=b'msgid "Commands:"\nmsgstr "From this prefix:"\n')
    assert "From this prefix:" in alice.run(moved, "--help", env=locale).stdout


def test_games_and_their_plurals(alice, locale):
    game = alice.start("parlour", "minefield")
    game.find("frame", pick(locale, ru="Сапёр", de="MineField"))
    game.find("push button", pick(locale, ru="A1, закрыта", de="A1, verdeckt"))

    window = alice.start("parlour", "mastermind").find("frame")
    window.key(*"11111", "Return")
    window.find("push button", re.compile(pick(
        locale, ru="ответ: (0 чёрных|1 чёрная|[2-4] чёрные|5 чёрных), 0 серых$",
        de=r"Antwort: \d schwarz, 0 grau$")))


def test_chat_client_and_its_plurals(prosody, alice, locale):
    account, _ = prosody.contacts("alice", "bob")
    bob = prosody.connect("bob")
    chat = start_logged_in(alice, "parlour-chat", account)
    device = bob.expect("presence", test=lambda presence: presence.get("from").startswith(
        f"{account.jid}/")).get("from")
    online = pick(locale, ru="В сети", de="Online")
    row = chat.find("list item", "bob", where=lambda row: row.description == online)
    for count, unread in pick(
            locale,
            ru=[(1, "1 непрочитанное сообщение"), (1, "2 непрочитанных сообщения"),
                (3, "5 непрочитанных сообщений")],
            de=[(1, "1 ungelesene Nachricht"), (1, "2 ungelesene Nachrichten")]):
        for _ in range(count):
            bob.chat(device, "Hello")
        chat.wait_until(lambda: row.description == f"{online}, {unread}", unread)


def test_pidgins_menu(prosody, alice, locale):
    account, bob = prosody.contacts("alice", "bob")
    prosody.connect("bob")
    pidgin = Pidgin(alice, account, title=None)
    pidgin.buddy_menu(bob.jid).find("menu item", pick(locale, **CHALLENGE))


def test_a_guests_words(world, prosody, locale):
    bot = start_logged_in(world.person("bot"), "parlour-bot", prosody.account("bot"), env=locale)
    bot.wait_output("bot@localhost/")
    guest = Guest(prosody.connect("bob"), "bot@localhost")
    for play, resign in (pick(locale, ru=("Играть", "СДАЮСЬ"), de=("Spielen", "AUFGEBEN")),
                         ("play", "resign")):
        guest.say(play)
        # A picture would have the turn drawn in it.
        guest.say("text")
        guest.wait_line(pick(locale, ru="Начинает|Ваш ход", de="beginnt|am Zug"))
        guest.say(resign)
        guest.wait_line(pick(locale, ru="bob сдаётся", de="aufgegeben"))


def test_the_bot_translates_only_through_glib(build):
    """A page gets the browser's language there, while libc's calls know only the bot's own."""
    imports = subprocess.check_output(["nm", "-Du", build.command("parlour-bot")], text=True)
    assert " g_dgettext" in imports and not re.findall(r" d?c?n?gettext\b", imports)


def test_desktop_files(build):
    def read(name):
        return next(build.folder.glob(f"**/{name}")).read_text()

    for language in LANGUAGES:
        for entry in ROOT.glob("data/applications/*"):
            assert f"\nComment[{language}]=" in read(entry.stem)
        assert f'<summary xml:lang="{language}">' in read("*.metainfo.xml")
        assert read("parlour.xml").count(f'<comment xml:lang="{language}">') == 3


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_mnemonics_do_not_clash(build, language):
    def catalogue(language):
        with next(build.folder.glob(f"**/{language}/LC_MESSAGES/parlour.mo")).open("rb") as file:
            return gettext.GNUTranslations(file)

    russian = catalogue("ru")
    words = gettext.NullTranslations() if language == "en" else catalogue(language)
    clashes = []
    for group in TOGETHER:
        labels = group.split("|")
        assert all(russian.gettext(label) != label for label in labels), f"a stale label in {group}"
        labels = list(map(words.gettext, labels))
        keys = [label[label.index("_") + 1].lower() for label in labels]
        clashes += [label for label, key in zip(labels, keys) if keys.count(key) > 1]
    assert not clashes, ", ".join(clashes)


@pytest.mark.parametrize("old, new, complaint", [
    ("", "", None),
    ('msgstr "Ходит %s."', 'msgstr ""', "untranslated"),
    ('msgid "Your turn"', '#, fuzzy\nmsgid "Your turn"', "needs to be reviewed"),
    ('msgid "Your turn"', 'msgid "Gone"\nmsgstr "Нет"\n\nmsgid "Your turn"', "no longer used"),
    ('msgstr "Ходит %s."', 'msgstr "Ходит %d."', "format specifications"),
    ('msgstr[2] "%u ходов"', "", "plural form"),
    ('msgstr "_Игры"', 'msgstr "Игры"', "accelerator"),
])
def test_the_check_of_the_catalogues(world, old, new, complaint):
    copy = world.new_folder("tree")
    for folder in "base", "client", "data", "plugin", "po", "protocol":
        shutil.copytree(ROOT / folder, copy / folder)
    catalogue = copy / "po/ru.po"
    catalogue.write_text(catalogue.read_text().replace(old, new))
    verdict = world.person().run(copy / "po/update", "--check")
    assert verdict.returncode == (1 if complaint else 0), verdict.stderr
    assert (complaint or "") in verdict.stderr
