"""The server's connections, and Graphviz's process."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pygraphviz
import pytest

from pages.ui.figures import graphviz_process
from pages.ui.server import sockets


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not tell a socket's descriptor")
def test_a_visitors_connection_sends_small_messages_at_once():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        sockets.send_without_delay()
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def chain(length):
    return "digraph {\n" + " -> ".join(map(str, range(length))) + "\n}"


def test_each_thread_gets_the_layout_of_its_own_graph():
    graphs = [chain(length) for length in range(2, 30)]
    with ThreadPoolExecutor(4) as threads:
        layouts = list(threads.map(graphviz_process.plain_layout, graphs))
    assert layouts == [pygraphviz.AGraph(string=graph).draw(format="plain", prog="dot").decode() for graph in graphs]


def test_graphviz_is_started_again_if_its_process_has_ended():
    before = graphviz_process.plain_layout(chain(3))
    graphviz_process._process().kill()
    graphviz_process._process().wait()
    assert graphviz_process.plain_layout(chain(3)) == before
