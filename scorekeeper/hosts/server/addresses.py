"""The address to give other devices, found from this machine's own interfaces."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from scorekeeper.refusal import Refusal

EVERYWHERE = ("0.0.0.0", "::", "")
# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tap", "wg", "tailscale", "zt")


def best_address(interfaces: list[tuple[str, str]]) -> str:
    """From interfaces' names and IPv4 addresses, the likeliest one on the home network."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), IPv4Address(interface[1])
        is_virtual = name.startswith(_VIRTUAL) or "virtual" in name
        is_home = interface[1].startswith("192.168.")
        return address.is_loopback, address.is_link_local, is_virtual, not address.is_private, not is_home

    return min([*interfaces, ("lo", "127.0.0.1")], key=unlikeliness)[1]


def reachable_host(host: str) -> str:
    if host not in EVERYWHERE:
        return host
    adapters = ifaddr.get_adapters()
    return best_address([(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)])


def http_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def public_address(typed: str) -> str:
    """A `--public-url` as a browser would write it, ending in a slash."""
    try:
        url = urlsplit(typed)
        port = url.port
    except ValueError:
        raise Refusal("bad-public-url", value=typed) from None
    if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment or url.username:
        raise Refusal("bad-public-url", value=typed)
    is_default = port == {"http": 80, "https": 443}[url.scheme]
    place = url.netloc.rpartition(":")[0] if is_default else url.netloc
    return f"{url.scheme}://{place.lower()}{url.path.rstrip('/')}/"
