"""A certificate authority that lives as long as its folder."""

import subprocess
from pathlib import Path
from typing import Sequence, Union


def _issue(stem: Path, name: str, *options: Union[str, Path]) -> tuple[Path, Path]:
    certificate, key = stem.with_suffix(".crt"), stem.with_suffix(".key")
    subprocess.run(
        ["openssl", "req", "-x509", "-config", "/dev/null", "-days", "30", "-nodes",
         "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-subj", f"/CN={name}",
         "-out", certificate, "-keyout", key, *options],
        check=True, capture_output=True)
    return certificate, key


class Authority:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.certificate, self._key = _issue(
            folder / "ca", "Throwaway CA",
            "-addext", "basicConstraints=critical,CA:TRUE", "-addext", "keyUsage=keyCertSign")

    def issue(self, stem: Path, domains: Sequence[str], address: str) -> tuple[Path, Path]:
        """Writes a server's certificate and key beside `stem`, and gives their paths."""
        domains = [domain.encode("idna").decode() for domain in domains]
        names = ",".join([*(f"DNS:{domain}" for domain in domains), f"IP:{address}"])
        return _issue(stem, domains[0], "-CA", self.certificate, "-CAkey", self._key,
                      "-addext", f"subjectAltName={names}",
                      "-addext", "extendedKeyUsage=serverAuth,clientAuth")
