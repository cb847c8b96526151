"""parlour.h in Python. Nothing here knows of Gajim."""

import ctypes
import enum
import functools
import itertools
import locale
import logging
from collections.abc import Callable, Iterator, Mapping
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int, c_size_t, c_void_p
from typing import Any, NamedTuple, Optional, ParamSpec, TypeVar

API_VERSION = 4
ID_PREFIX = "parlour-"
# All of ParlourAbility: Gajim passes on, decrypts and fetches what went to other devices.
ABILITIES = 0b1111
FEATURE = "urn:parlour:duel:0"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

log = logging.getLogger("gajim.p.parlour")


class Kind(enum.IntEnum):
    NONE = 0
    CONTACT = 1
    OCCUPANT = 2
    ROOM = 3


class Privacy(enum.IntEnum):
    TEXT_ONLY = 0
    IN_CLEAR = 1
    HOST_UPLOADS = 2


class Peer(NamedTuple):
    """The three arguments with which the header names a conversation."""

    account: Optional[str] = None
    kind: Kind = Kind.NONE
    address: Optional[str] = None


def _(text: str) -> str:
    return locale.dgettext("parlour", text)


def guarded(function: Callable[Arguments, Result]) -> Callable[Arguments, Optional[Result]]:
    """Logs a fault, which would otherwise cost the player a message or a menu, and gives None."""
    @functools.wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Optional[Result]:
        try:
            return function(*arguments, **options)
        except Exception:
            log.exception("Parlour's %s failed", function.__name__)
            return None
    return call


_TEXT = c_char_p
_PEER = (_TEXT, c_int, _TEXT)
# ctypes cannot keep alive a string that a callback returns, so those return a buffer's address.
_KEPT_TEXT = c_void_p


def _callback(result: Any, *arguments: Any) -> Any:
    return CFUNCTYPE(result, *arguments, c_void_p)


def _method(result: Any, *arguments: Any) -> Any:
    return CFUNCTYPE(result, c_void_p, *arguments)


class _Host(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("send", _callback(None, _TEXT, _TEXT)),
        ("note", _callback(None, *_PEER, _TEXT)),
        ("chat", _callback(None, *_PEER, _TEXT)),
        ("show_conversation", _callback(None, *_PEER)),
        ("problem", _callback(None, _TEXT)),
        ("is_contact", _callback(c_bool, _TEXT, _TEXT)),
        ("contact_name", _callback(_KEPT_TEXT, _TEXT, _TEXT)),
        ("live_changed", _callback(None, c_bool)),
        ("contact_address", _callback(_KEPT_TEXT, _TEXT, _TEXT)),
        ("sees_presence", _callback(c_bool, _TEXT, _TEXT)),
        ("is_ignored", _callback(c_bool, *_PEER)),
        ("passes_iq", c_bool),
        ("say", _callback(None, *_PEER, _TEXT)),
        ("privacy", _callback(c_int, *_PEER)),
        ("send_file", _callback(None, *_PEER, _TEXT, _TEXT)),
        ("connects_directly", _callback(c_bool, _TEXT)),
        ("contacts", _callback(_KEPT_TEXT, _TEXT)),
        ("avatar_file", _callback(_KEPT_TEXT, *_PEER)),
        ("abilities", ctypes.c_uint),
        ("say_with_id", _callback(None, *_PEER, _TEXT, _TEXT)),
        ("mark_read", _callback(None, *_PEER)),
    ]


class _MenuEntry(ctypes.Structure):
    _fields_ = [("action", _TEXT), ("label", _TEXT)]


class _Api(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("release", _TEXT),
        ("bridge_new", CFUNCTYPE(c_void_p, POINTER(_Host), c_void_p)),
        ("bridge_free", _method(None)),
        ("account_online", _method(None, _TEXT, _TEXT)),
        ("account_offline", _method(None, _TEXT)),
        ("receive", _method(c_bool, _TEXT, _TEXT)),
        ("contact_present", _method(None, _TEXT, _TEXT)),
        ("occupant_present", _method(None, _TEXT, _TEXT, _TEXT, c_bool, c_bool)),
        ("menu_entry", _method(POINTER(_MenuEntry), c_int, c_size_t)),
        ("run", _method(c_bool, _TEXT, *_PEER)),
        ("command", _method(_TEXT, _TEXT, *_PEER)),
        ("command_entry", _method(POINTER(_MenuEntry), c_size_t)),
        ("hear", _method(c_bool, *_PEER, _TEXT, _TEXT)),
        ("typed", _method(None, *_PEER, _TEXT)),
        ("file_sent", _method(None, _TEXT, _TEXT, c_bool)),
        ("awaits_messages", _method(c_bool, _TEXT)),
        ("claim_first_hint", _method(c_bool)),
        ("said", _method(None, _TEXT, _TEXT, c_bool)),
    ]


def _from_c(value: Any) -> Any:
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value


def _to_c(value: Any) -> Any:
    return value.encode(errors="surrogateescape") if isinstance(value, str) else value


class Bridge:
    """A ParlourBridge. While it is not open, calls do nothing and give None."""

    def __init__(self, library: str) -> None:
        """Raises OSError, with a sentence that names the cause."""
        get_api = getattr(ctypes.CDLL(library), "parlour_get_api", None)
        if get_api:
            get_api.restype = POINTER(_Api)
        api = get_api and get_api(API_VERSION)
        if not api or api.contents.size < ctypes.sizeof(_Api):
            raise OSError(_("%s is too old for this plugin.") % library)
        self._api = api.contents
        self._handle: Optional[int] = None

    def open(self, callbacks: Mapping[str, Callable[..., Any]]) -> None:
        """The callbacks have the names and the arguments of ParlourHost's, without `data`."""
        self._host = _Host(size=ctypes.sizeof(_Host), passes_iq=True, abilities=ABILITIES)
        for name, function in callbacks.items():
            prototype = type(getattr(self._host, name))
            setattr(self._host, name, prototype(self._adapt(function)))
        self._handle = self._api.bridge_new(self._host, None)

    def close(self) -> None:
        self.call("bridge_free")
        self._handle = None

    def call(self, name: str, *arguments: Any) -> Any:
        """Calls a member of ParlourApi."""
        if not self._handle:
            return None
        return _from_c(getattr(self._api, name)(self._handle, *map(_to_c, arguments)))

    def menu(self, kind: Kind) -> Iterator[tuple[str, str]]:
        """Each entry's action and label."""
        for index in itertools.count():
            entry = self.call("menu_entry", kind, index)
            if not entry:
                return
            yield _from_c(entry.contents.action), _from_c(entry.contents.label)

    def _adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            result = guarded(function)(*map(_from_c, arguments[:-1]))
            if not isinstance(result, str):
                return result or 0
            self._kept_text = ctypes.create_string_buffer(_to_c(result))
            return ctypes.addressof(self._kept_text)
        return call
