"""Gajim's contacts and their avatars, for the games' windows."""

from typing import Optional

from gajim.common import configpaths

from .accounts import Accounts


class People:
    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts

    def contacts(self, account: str) -> str:
        roster = self._accounts.client(account).get_module("Roster")
        return "\n".join(str(jid) for jid, _item in roster.iter())

    def avatar_file(self, account: str, kind: int, address: str) -> Optional[str]:
        digest = self._accounts.contact(account, kind, address).avatar_sha
        # It comes from the other side, and must not lead out of the folder.
        return str(configpaths.get("AVATAR") / digest) if digest and digest.isalnum() else None
