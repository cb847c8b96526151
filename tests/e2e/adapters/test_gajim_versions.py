"""The Gajim adapter against stand-ins for versions that no supported system packages."""

import importlib
import sys
import types
from pathlib import Path
from unittest import mock

import pytest

ADAPTER = Path(__file__).parents[3] / "plugin/hosts/gajim/parlour"


@pytest.mark.parametrize(("table", "nickname"), [({"nicks": {"home": "Ali"}}, "Ali"), ({}, "Al")],
                         ids=["up-to-2.5.0", "later"])
def test_an_account_comes_online_with_its_nickname(monkeypatch, table, nickname):
    client = mock.MagicMock(account="home")
    client.get_own_contact.return_value.name = "Al"
    app = types.SimpleNamespace(get_client=lambda _name: client, settings=mock.MagicMock(), **table)
    package = types.ModuleType("adapter")
    package.__path__ = [str(ADAPTER)]
    modules = {"adapter": package, "gajim.common": types.SimpleNamespace(app=app),
               "nbxmpp": mock.Mock(), "nbxmpp.protocol": mock.Mock()}
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    bridge = mock.Mock()
    with mock.patch.dict(sys.modules, modules):
        importlib.import_module("adapter.accounts").Accounts(bridge).connected("home")
    bridge.call.assert_called_once_with("account_online", str(client.get_own_jid()), nickname)
