"""Settings of the operating system for the visitors' connections."""

import socket
import sys

import psutil

_FILE_DESCRIPTORS = 10_240  # The most that macOS grants.


def allow_more_connections() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILE_DESCRIPTORS if most == resource.RLIM_INFINITY else min(most, _FILE_DESCRIPTORS)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def send_without_delay() -> None:
    """By default, TCP holds a small message back until the one before is acknowledged, which can take 40 ms.

    A page is many small messages, so every click would wait for that. Connections inherit this from their listener.
    """
    for found in psutil.Process().net_connections("tcp"):
        if found.status == psutil.CONN_LISTEN and found.fd != -1:  # Windows does not tell the descriptor.
            with socket.fromfd(found.fd, found.family, found.type) as listener:
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
