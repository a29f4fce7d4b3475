"""The link that lets a phone on the same network send pictures."""

import threading
from collections.abc import Callable
from ipaddress import IPv4Address

from starlette.types import ASGIApp

from freecell_engine.core.errors import BadInputError
from freecell_lens._app.server import WebServer
from freecell_lens._storage.running_app import Address
from freecell_lens._words.app import NO_NETWORK


def local_addresses() -> list[str]:
    """This computer's addresses on private networks, those of a home's router first."""
    import ifaddr

    given = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    private = [ip for ip in map(IPv4Address, given) if ip.is_private]
    usable = [str(ip) for ip in private if not (ip.is_loopback or ip.is_link_local)]
    # Virtual machines and containers mostly take 172.x.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


class PhoneLink:
    """A second server, with a secret and routes of its own. It is off until opened."""

    def __init__(self, make_site: Callable[[], ASGIApp]) -> None:
        self._make_site, self._lock = make_site, threading.RLock()
        self._server: WebServer | None = None

    @property
    def address(self) -> Address | None:
        server = self._server
        return server.address if server else None

    def open(self, host: str | None = None) -> Address:
        """Listen on one of `local_addresses`, or else the likeliest. Raises BadInputError."""
        hosts = local_addresses()
        with self._lock:
            if (address := self.address) and host in (None, address.host):
                return address
            if not hosts or host not in (None, *hosts):
                raise BadInputError(NO_NETWORK)
            self.close()
            self._server = WebServer(host or hosts[0], self._make_site)
            return self._server.address

    def close(self) -> None:
        with self._lock:
            server, self._server = self._server, None
            if server:
                server.stop()
