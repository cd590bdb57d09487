"""Requests that reach the server milliseconds apart. A browser cannot time them, so this speaks the protocol."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg

from tests.benchmarks.wire import Visitor, visitor


async def shows_the_dialog(url, seed, delay, messages):
    async with visitor(url) as one:
        await one.open(f"/?seed={seed}")
        (button,) = [each.delta for each in messages if each.delta.new_element.button.label == "Add to lesson"]
        press = BackMsg()
        request = press.rerun_script
        request.page_script_hash, request.query_string = one.page_hash, one.query
        request.fragment_id = button.fragment_id
        request.widget_states.widgets.add(id=button.new_element.button.id, trigger_value=True)
        await one.socket.send(press.SerializeToString())
        await asyncio.sleep(delay)
        await one.ask_player()
    # Each run of the whole page starts with the navigation, and closes any dialog that it does not draw.
    last_whole_run = max(place for place, each in enumerate(messages) if each.HasField("navigation"))
    return any(each.delta.new_element.text_input.label == "Title" for each in messages[last_whole_run:])


@pytest.mark.parametrize("milliseconds", [0, 2, 4, 6, 8, 12])
def test_a_press_counts_though_the_player_asks_for_more_just_after_it(server, monkeypatch, milliseconds):
    messages = []
    note = Visitor._note
    monkeypatch.setattr(Visitor, "_note", lambda one, reply: (messages.append(reply), note(one, reply)))
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop.
        visit = shows_the_dialog(server, 500 + milliseconds, milliseconds / 1000, messages)
        assert thread.submit(asyncio.run, visit).result()
