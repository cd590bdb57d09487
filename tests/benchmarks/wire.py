"""A visitor without a browser: it speaks Streamlit's websocket protocol, and answers as Learn's player would."""

import json
import secrets
import time
from contextlib import asynccontextmanager

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.ui.reading import data_of


class Visitor:
    def __init__(self, socket):
        self.socket = socket
        self.page = self.query = self.page_hash = ""
        self.player = None  # Its id, the id of its panel, and its data.
        self.seed_box = None  # Its id, and the id of its panel.
        self.faults = []  # Exceptions and refusals that were shown.
        self.bytes = 0

    async def open(self, link):
        """Load a link such as "/recover?seed=1", and return the seconds to the end of that run."""
        path, _, query = link.partition("?")
        self.page, self.page_hash, self.query, self.player = path.strip("/"), "", f"v=1&{query}", None
        return await self._run(BackMsg())

    async def new_seed(self, seed):
        """Type a seed in the sidebar, and return the seconds to the end of that run."""
        widget, panel = self.seed_box
        message = BackMsg()
        message.rerun_script.fragment_id = panel
        message.rerun_script.widget_states.widgets.add(id=widget, double_value=seed)
        return await self._run(message)

    async def ask_player(self, **wishes):
        """Send a request of the player, and return the seconds to its answer."""
        widget, panel, data = self.player
        message = BackMsg()
        message.rerun_script.fragment_id = panel
        request = wishes | {"experiment": data["experiment"], "stamp": secrets.token_hex(4)}
        message.rerun_script.widget_states.widgets.add(id=widget, json_value=json.dumps({"request": request}))
        return await self._run(message)

    async def ask_for_the_rest(self, go_on=lambda: True):
        """Ask again for as long as the player has been told that more is coming."""
        while self.player and self.player[2]["isPending"] and not self.faults and go_on():
            await self.ask_player()

    async def _run(self, message):
        request = message.rerun_script
        request.page_name, request.page_script_hash, request.query_string = self.page, self.page_hash, self.query
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        has_started = False  # Until then, messages are those of an earlier run that was not waited for.
        while True:
            data = await self.socket.recv()
            self.bytes += len(data)
            reply = ForwardMsg.FromString(data)
            has_started = has_started or reply.HasField("new_session")
            has_ended = reply.HasField("script_finished") and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN
            if has_started and has_ended:
                return time.perf_counter() - start
            self._note(reply)

    def _note(self, reply):
        if reply.HasField("page_info_changed"):
            self.query = reply.page_info_changed.query_string
        if reply.HasField("navigation"):
            self.page_hash = reply.navigation.page_script_hash
        element = reply.delta.new_element
        if element.HasField("exception"):
            self.faults.append("an exception")
        elif element.alert.format == Alert.ERROR:
            self.faults.append(element.alert.body)
        elif element.number_input.id.endswith("-seed"):
            self.seed_box = element.number_input.id, reply.delta.fragment_id
        elif element.bidi_component.component_name == "regkern_player":
            self.player = element.bidi_component.id, reply.delta.fragment_id, data_of(element.bidi_component)


@asynccontextmanager
async def visitor(url):
    """A new visitor of the server at `url`."""
    address = url.replace("http", "ws") + "/_stcore/stream"
    options = {"subprotocols": ["streamlit"], "max_size": None, "proxy": None, "ping_interval": None}
    async with connect(address, open_timeout=60, compression=None, **options) as socket:
        yield Visitor(socket)
