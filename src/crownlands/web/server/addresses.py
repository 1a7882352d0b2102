"""This computer's addresses on its home networks."""

import os
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_OUTSIDE = "192.0.2.1"
"""Reserved for examples (RFC 5737), so only the default route leads there."""


def home_addresses() -> dict[str, str]:
    """Each address and its adapter's name, the likeliest first. None is a public address.

    An adapter's name does not tell whether it is a virtual one, so the default route decides.
    """
    if chosen := os.environ.get("CROWNLANDS_NETWORK_ADDRESS"):
        return {address.strip(): "chosen" for address in chosen.split(",")}
    routed = default_route_address()
    found = [
        (ip.ip != routed, rank, ip.ip, ip.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(ip.ip, str) and IPv4Address(ip.ip) in network
    ]
    return {address: name for *_, address, name in sorted(found)}


def default_route_address() -> str | None:
    """The address on the default route. Connecting a UDP socket finds it, and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((_OUTSIDE, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None
