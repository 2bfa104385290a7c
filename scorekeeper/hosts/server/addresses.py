"""The address to give other devices, and which devices are near, found from this machine's own interfaces."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from scorekeeper.refusal import Refusal

EVERYWHERE = ("0.0.0.0", "::", "")
_ADAPTERS = Path("/sys/class/net")
# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vnic|vboxnet|lx[cd]br|incusbr|podman|cni|u?tun|tap|wg|zt|ppp|ipsec|nordlynx)"
    r"|virtual|vmnet|vpn|wireguard|wintun|tunnel|tailscale|zerotier|anyconnect|bluetooth"
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11")
# Loopback, private, link-local and shared. Python's `is_private` takes in more, such as tunnels across the internet.
_NEAR_4 = ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10")
_NEAR = [*map(ip_network, (*_NEAR_4, "::1/128", "fc00::/7", "fe80::/10"))]
Interface = tuple[str, str]
"""A name and an IPv4 address."""


def _unlikeliness(interface: Interface) -> tuple[bool, ...]:
    name = interface[0].lower()
    address = IPv4Address(interface[1])
    return (
        address.is_loopback,
        address.is_link_local,
        bool(_VIRTUAL.search(name)),
        not address.is_private,
        not _WIRELESS.search(name),
        interface[1].endswith(".1"),  # On a home network that is the router, so this is a network of our own making.
        not interface[1].startswith("192.168."),
    )


def best_address(interfaces: list[Interface]) -> str:
    """Return the address that is likeliest to be on the home network."""
    return min([*interfaces, ("lo", "127.0.0.1")], key=_unlikeliness)[1]


def reachable_hosts(host: str) -> list[str]:
    """List the best address, and then the others that a phone might reach."""
    if host not in EVERYWHERE:
        return [host]
    adapters = (adapter for adapter in ifaddr.get_adapters() if not _is_down(adapter.name))
    interfaces = [(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]
    others = (ip for _, ip in sorted(interfaces, key=_unlikeliness) if not IPv4Address(ip).is_loopback)
    return list(dict.fromkeys([best_address(interfaces), *others]))


def _is_down(name: str) -> bool:
    """Whether an adapter is unplugged. Linux leaves its address on it."""
    try:
        return (_ADAPTERS / name / "operstate").read_text().strip() in ("down", "lowerlayerdown", "dormant")
    except OSError:
        return False


def is_near(peer: str) -> bool:
    """Whether an address is on a private network, or on one of this machine's own as they are now."""
    try:
        address = ip_address(peer)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in _NEAR) or any(
        address in ip_network((own.ip if isinstance(own.ip, str) else own.ip[0], own.network_prefix), strict=False)
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if own.network_prefix  # A tunnel may claim the whole internet.
    )


def http_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def public_address(typed: str) -> str:
    """Return a `--public-url` as a browser would write it, ending in a slash."""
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
