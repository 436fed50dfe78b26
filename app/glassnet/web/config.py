"""How the server was started."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from glassnet.assets import default_data_dir


@dataclass(frozen=True)
class Config:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    public_url: str | None = None
    data_dir: Path = field(default_factory=default_data_dir)

    @property
    def local_only(self) -> bool:
        return is_loopback(self.host)

    def answers_to(self, name: str) -> bool:
        """A public name could be an attacker's, pointed at this machine (DNS rebinding)."""
        if is_loopback(name) or name == urlsplit(self.public_url or "").hostname:
            return True
        local_name = name.endswith(".local") or (name != "" and "." not in name)
        return not self.local_only and (is_address(name) or local_name)


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if is_address(host) else host == "localhost"
