"""A throwaway Prosody."""

import json
from pathlib import Path

from .process import Process
from .server import FEDERATION_PORT, Server

# The limits are those of Debian's prosody.cfg.lua.
# Without s2s the server makes no connection and no DNS query of its own.
CONFIGURATION = """\
run_as_root = true
data_path = {folder}
certificates = {folder}
log = {{ info = "*console" }}
interfaces = {{ "{host}" }}
c2s_ports = {{ {port} }}
modules_enabled = {{
    "disco", "roster", "saslauth", "tls", "blocklist", "limits", "pep", "private",
    "vcard4", "vcard_legacy", "csi_simple", "ping", "register", "time", "version",
    {optional_modules}
}}
{federation}
{https}
{settings}
limits = {{ c2s = {{ rate = "10kb/s" }}, s2sin = {{ rate = "30kb/s" }} }}
authentication = "internal_hashed"
allow_registration = true
ssl = {{ certificate = {certificate}, key = {key}, cafile = {ca_file} }}

VirtualHost "{domain}"

Component "{rooms}" "muc"
    modules_enabled = {{ {room_modules} }}
    muc_room_locking = {locking}
{uploads}
"""

HTTPS = """\
http_ports = {{ }}
https_ports = {{ {port} }}
https_interfaces = {{ "{host}" }}
https_ssl = {{ certificate = {certificate}, key = {key} }}
"""

UPLOADS = """\
Component "upload.{domain}" "http_file_share"
    http_host = "{host}"
"""

ALONE = 'modules_disabled = { "s2s", "s2s_auth_certs" }'

# The resolver denies every name by itself, and knows no name server beyond our own port.
FEDERATED = """\
s2s_ports = {{ {port} }}
s2s_secure_auth = true
use_ipv6 = false
unbound = {{ hoststxt = false, resolvconf = false, forward = "{nowhere}",
            options = {{ ["local-zone:"] = ". static" }} }}
"""


def _quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


class Prosody(Server):
    program = "prosody"
    locks_new_rooms = False
    settings = ""  # more lines for the global section, from the next start

    def _optional_modules(self) -> str:
        wanted = {"mam": self.archive, "carbons": self.carbons, "smacks": self.stream_management}
        return ", ".join(json.dumps(name) for name, is_on in wanted.items() if is_on)

    def _file_sharing(self) -> dict[str, str]:
        if not self.upload_port:
            return {"https": "", "uploads": ""}
        return {"https": HTTPS.format(port=self.upload_port, host=self.host,
                                      certificate=_quoted(self.certificate), key=_quoted(self.key)),
                "uploads": UPLOADS.format(domain=self.domain, host=self.host)}

    def _federation(self) -> str:
        if not self.peers:
            return ALONE
        return FEDERATED.format(port=FEDERATION_PORT, nowhere=f"{self.host}@{self.port}")

    def _launch(self, log: Path) -> Process:
        configuration = self.folder / "prosody.cfg.lua"
        configuration.write_text(CONFIGURATION.format(
            folder=_quoted(self.folder), certificate=_quoted(self.certificate),
            key=_quoted(self.key), host=self.host, port=self.port, domain=self.domain,
            rooms=self.rooms, **self._file_sharing(), optional_modules=self._optional_modules(),
            room_modules='"muc_mam"' if self.archive else "",
            settings=self.settings, locking=json.dumps(self.locks_new_rooms),
            ca_file=_quoted(self.ca_file), federation=self._federation()))
        return Process([self.program, "--config", configuration, "-F"], log, cwd=self.folder)

    def _is_ready(self, output: str) -> bool:
        return f"Activated service 'c2s' on [{self.host}]:{self.port}" in output
