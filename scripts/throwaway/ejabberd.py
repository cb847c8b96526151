"""A throwaway ejabberd."""

import json
import os
import re
from pathlib import Path
from typing import Any

from .process import Process
from .server import FEDERATION_PORT, Server


class Ejabberd(Server):
    # Not ejabberdctl, which names the node and so starts epmd, a listener on every interface.
    program = "erl"

    def _configuration(self) -> dict[str, Any]:
        """The limits and the modules' options are those of Debian's ejabberd.yml."""
        plain = ["caps", "client_state", "disco", "offline", "ping", "private", "register",
                 "vcard", "version"]
        clients = {"module": "ejabberd_c2s", "ip": self.host, "port": self.port,
                   "max_stanza_size": 262144, "shaper": "c2s_shaper", "starttls_required": True}
        servers = {"module": "ejabberd_s2s_in", "ip": self.host, "port": FEDERATION_PORT,
                   "max_stanza_size": 524288}
        https = {"module": "ejabberd_http", "ip": self.host, "port": self.upload_port, "tls": True,
                 "request_handlers": {"/upload": "mod_http_upload"}}
        uploads = {"put_url": f"https://{self.host}:{self.upload_port}/upload", "access": "all",
                   "docroot": str(self.folder / "uploads"), "hosts": [f"upload.{self.domain}"]}
        optional = [
            ("mod_mam", self.archive, {"assume_mam_usage": True, "default": "always"}),
            ("mod_carboncopy", self.carbons, {}),
            ("mod_stream_mgmt", self.stream_management, {"resend_on_timeout": "if_offline"}),
            ("mod_http_upload", self.upload_port, uploads),
        ]
        return {
            "hosts": [self.domain],
            "loglevel": "info",
            "certfiles": [str(self.certificate), str(self.key)],
            "ca_file": str(self.ca_file),
            "acme": {"auto": False},
            "listen": [clients, *([servers] if self.peers else []),
                       *([https] if self.upload_port else [])],
            "disable_sasl_mechanisms": ["digest-md5", "X-OAUTH2"],
            "auth_password_format": "scram",
            "registration_timeout": "infinity",
            # Any other domain would be looked up in the DNS.
            "acl": {"peers": {"server": [peer.domain for peer in self.peers]}},
            "s2s_access": {"allow": "peers"},
            "s2s_use_starttls": "required",
            "s2s_max_retry_delay": 1,
            "shaper": {"normal": {"rate": 3000, "burst_size": 20000}, "fast": 200000},
            "shaper_rules": {"max_user_sessions": 10, "c2s_shaper": "normal",
                             "s2s_shaper": "fast"},
            "modules": {
                **{f"mod_{name}": {} for name in plain},
                **{name: options for name, is_on, options in optional if is_on},
                "mod_muc": {"hosts": [self.rooms], "default_room_options": {"mam": self.archive}},
                "mod_roster": {"versioning": True},
            },
        }

    def _launch(self, log: Path) -> Process:
        libraries = [found.parent for found in Path("/usr/lib").glob("*/ejabberd-*")]
        if not libraries:
            raise FileNotFoundError("ejabberd is missing: run scripts/dependencies test")
        configuration = self.folder / "ejabberd.yml"
        configuration.write_text(json.dumps(self._configuration(), indent=2))
        environment = {
            "PATH": os.environ["PATH"], "HOME": str(self.folder), "ERL_LIBS": str(libraries[0]),
            "EJABBERD_CONFIG_PATH": str(configuration),
            "EJABBERD_LOG_PATH": str(self.folder / "ejabberd.txt"),
        }
        no_spinning = ["+S", "1", "+sbwt", "none", "+sbwtdcpu", "none", "+sbwtdio", "none"]
        return Process([self.program, "-noinput", *no_spinning, "-mnesia", "dir", '"database"',
                        "-s", "ejabberd"], log, cwd=self.folder, env=environment)

    def _is_ready(self, output: str) -> bool:
        return all(re.search(rf"Start accepting \w+ connections at {self.host}:{port}\b", output)
                   for port in (self.port, self.upload_port) if port)
