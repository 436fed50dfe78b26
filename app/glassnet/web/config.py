"""How the server was started."""

from dataclasses import dataclass
from ipaddress import ip_address


@dataclass(frozen=True)
class Config:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    public_url: str | None = None

    @property
    def local_only(self) -> bool:
        return is_loopback(self.host)


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if is_address(host) else host == "localhost"
