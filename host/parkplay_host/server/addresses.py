"""Which of the machine's addresses phones can reach. Found without sending anything."""

from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import NamedTuple

import ifaddr

# Containers, virtual machines, VPNs and mobile modems: no passenger's phone is on these.
_UNREACHABLE = (
    "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni", "podman", "flannel", "cali",
    "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "ipsec", "nordlynx", "proton", "ww", "rmnet",
    "dummy", "awdl", "llw",
)  # fmt: skip
_UNREACHABLE_WORDS = ("vpn", "virtual", "vmware", "wireguard")  # in the longer names that Windows gives
_NO_LINK_LAYER = "65534"  # ARPHRD_NONE: a tunnel, whatever it is called


class Interface(NamedTuple):
    name: str
    address: IPv4Address
    wireless: bool = False
    up: bool = True
    tunnel: bool = False


def interfaces() -> list[Interface]:
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name
        details = Path("/sys/class/net", name)
        wireless = (details / "wireless").exists() or name.lower().startswith(("wl", "ap", "uap", "wi-fi"))
        up, tunnel = _read(details / "operstate") != "down", _read(details / "type") == _NO_LINK_LAYER
        found += [
            Interface(name, IPv4Address(ip.ip), wireless, up, tunnel) for ip in adapter.ips if ip.is_IPv4
        ]
    return found


def best_address(candidates: Iterable[Interface]) -> str | None:
    """A hotspot of our own, then other Wi-Fi, then a cable. None if phones could reach none."""

    def reachable(interface: Interface) -> bool:
        name = interface.name.lower()
        virtual = name.startswith(_UNREACHABLE) or any(word in name for word in _UNREACHABLE_WORDS)
        address = interface.address
        return interface.up and not (
            virtual or interface.tunnel or address.is_loopback or address.is_link_local
        )

    def merit(interface: Interface) -> tuple[bool, bool, bool]:
        gives_out_addresses = interface.address.packed[-1] == 1
        return interface.wireless, gives_out_addresses, interface.address.is_private

    best = max(filter(reachable, candidates), key=merit, default=None)
    return str(best.address) if best else None


def advertised_host(bind: str, advertise: str | None) -> str | None:
    """The host part of the join address."""
    host = advertise or (best_address(interfaces()) if ip_address(bind).is_unspecified else bind)
    return f"[{host}]" if host and ":" in host else host


def _read(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""
