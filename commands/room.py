"""`regkern --room`: let the other machines in the room connect."""

import socket
from argparse import ArgumentParser, Namespace
from ipaddress import ip_address

import psutil

from regkern_core import InputError
from regkern_core.errors import quoted

# How the interfaces of containers, virtual machines and VPNs are named. Nobody in the room is on those.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "lxc", "vmnet", "vmware", "vbox", "tun", "utun", "tailscale", "wg")
_OUTSIDE = "198.51.100.1"  # An address that is reserved for examples, and so on no local network.


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--room",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let the room connect, at this machine's address on the local network (found, unless you give it)",
    )


def prepare(options: Namespace) -> list[str]:
    """The options that Streamlit needs for it."""
    if options.room is None:
        return []
    address = checked(options.room) if options.room else find_address()
    return [f"--server.address={address}", f"--browser.serverAddress={address}"]


def _networks() -> dict[str, str]:
    """This machine's address on each network that it is connected to, with the name of the interface."""
    states = psutil.net_if_stats()
    found: dict[str, str] = {}
    for name, entries in psutil.net_if_addrs().items():
        if name in states and states[name].isup and not name.lower().startswith(_VIRTUAL):
            addresses = [entry.address for entry in entries if entry.family == socket.AF_INET]
            found |= {address: name for address in addresses if not ip_address(address).is_loopback}
    # A machine makes up a link-local address where nobody hands one out, so any other is more promising.
    handed_out = {address: name for address, name in found.items() if not ip_address(address).is_link_local}
    return handed_out or found


def _address_of_the_way_out() -> str | None:
    """The address that this machine would use to reach the internet. Asking for it sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((_OUTSIDE, 1))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def find_address() -> str:
    """This machine's address on its only network or, of several, on the one that leads out."""
    networks = _networks()
    if not networks:
        raise InputError("--room found no network. Join the room's, or give this machine's address after --room.")
    if len(networks) == 1:
        return next(iter(networks))
    if (address := _address_of_the_way_out()) and address in networks:
        return address
    choices = " or ".join(f"--room {address} ({name})" for address, name in networks.items())
    raise InputError(f"This machine is on several networks. Say which is the room's: {choices}.")


def checked(address: str) -> str:
    """`address`, if it is an address or a name of this machine that a link can give to others."""
    advice = "--room needs this machine's address on the room's network, such as --room 192.168.1.20"
    try:
        family, kind, _, _, place = socket.getaddrinfo(address, 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as probe:
            probe.bind(place)
    except (OSError, UnicodeError):
        raise InputError(f"{advice}, and {quoted(address)} is no address of this machine.") from None
    if place[0] in ("127.0.0.1", "::1", "0.0.0.0", "::"):
        raise InputError(f"{advice}. Others cannot open a link to {address}.")
    return address
