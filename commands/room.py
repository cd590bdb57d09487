"""`regkern --room`: let the other machines in the room connect."""

from argparse import ArgumentParser, Namespace

from streamlit.net_util import get_internal_ip

from regkern_core import InputError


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
    address = options.room or get_internal_ip()
    if address in (None, "127.0.0.1", "0.0.0.0", "::"):
        raise InputError("--room needs this machine's address on the room's network, such as --room 192.168.1.20.")
    return [f"--server.address={address}", f"--browser.serverAddress={address}"]
