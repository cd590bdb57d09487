"""What we rely on in Streamlit, though it promises none of it. A failure here names what an upgrade has changed."""

import asyncio
import inspect
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
import streamlit
from streamlit import net_util
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext, ScriptRunner
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests, ScriptRequestType
from streamlit.runtime.state.session_state import SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.testing.v1 import AppTest
from streamlit.web.server import server_util

from pages.ui import ASSETS
from pages.ui.server import adapter


@cache
def browser_code():
    folder = Path(streamlit.__file__).parent / "static" / "static" / "js"
    return "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.js"))


def test_a_run_knows_how_it_was_started():
    known = {field.name for field in fields(ScriptRunContext)}
    assert {"is_history_navigation", "fragment_ids_this_run", "uploaded_file_mgr", "session_id"} <= known
    assert "isHistoryNavigation" in browser_code()


def test_a_superseded_run_is_told_so_every_time_it_asks():
    def page():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from pages.ui.server import adapter

        told = st.session_state["told"]
        adapter.stop_if_superseded()
        get_script_run_ctx().script_requests.request_stop()
        for _ in range(3):
            try:
                adapter.stop_if_superseded()
            except adapter.Superseded:
                told.append(True)

    app = AppTest.from_function(page, default_timeout=60)
    app.session_state["told"] = told = []
    app.run()
    assert told == [True] * 3
    assert not issubclass(adapter.Superseded, Exception)  # Or a handler of ordinary errors could swallow it.


def test_a_new_click_stops_the_old_run_and_does_not_wait_for_it():
    requests = ScriptRequests()
    started = []
    session = SimpleNamespace(_state=None, _scriptrunner=requests, _create_scriptrunner=started.append)
    app_session.AppSession.request_rerun(session, None)
    assert requests.on_scriptrunner_yield().type == ScriptRequestType.STOP and len(started) == 1


def test_a_click_in_a_panel_ends_the_run_before_it_and_one_in_a_dialog_waits(monkeypatch, render):
    def ends_the_run(fragment, has_begun=True):
        requests = ScriptRequests()
        if has_begun:
            monkeypatch.setattr(adapter, "get_script_run_ctx", lambda: SimpleNamespace(script_requests=requests))
            adapter.allow_interrupting()
        runner = SimpleNamespace(_requests=requests, request_stop=requests.request_stop)
        session = SimpleNamespace(_scriptrunner=runner, has_fragment=lambda fragment: True)
        adapter._end_the_run_before(session, ClientState(fragment_id=fragment))
        return session._scriptrunner is None and requests.on_scriptrunner_yield().type == ScriptRequestType.STOP

    monkeypatch.setattr(adapter, "_panels", set())
    render("subsequences")
    sidebar, page = adapter._panels
    assert ends_the_run(sidebar) and ends_the_run(page) and not ends_the_run("a dialog")
    assert not ends_the_run(page, has_begun=False)
    assert "script_requests=self._requests" in inspect.getsource(ScriptRunner)
    assert "self._scriptrunner is not None" in inspect.getsource(app_session.AppSession.request_rerun)
    assert callable(app_session.AppSession.has_fragment)


def test_a_click_that_came_too_early_to_interrupt_does_not_wait_for_the_runs_end():
    def page():
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        from pages.ui.server import adapter

        seen = st.session_state["seen"]
        seen.append("start")
        if len(seen) == 1:
            get_script_run_ctx().script_requests.request_rerun(RerunData(fragment_id="a panel"))
        adapter.allow_interrupting()
        seen.append("end")

    app = AppTest.from_function(page, default_timeout=60)
    app.session_state["seen"] = seen = []
    app.run()
    assert seen == ["start", "start", "end"]


def test_a_press_outlasts_a_rerun_and_its_callback_runs_once():
    def page():
        import streamlit as st

        from pages.ui.server import adapter

        seen = st.session_state["seen"]
        adapter.press_again()
        if seen == ["callback"]:
            seen.append("rerun")
            adapter.note_presses()
            adapter.rerun_with_the_noted_presses()
        if st.button("Go", on_click=seen.append, args=["callback"]):
            seen.append("pressed")

    app = AppTest.from_function(page, default_timeout=60)
    app.session_state["seen"] = seen = []
    app.run().button[0].click().run().run()
    assert seen == ["callback", "rerun", "pressed"]


def test_a_panel_can_be_found_by_its_key():
    def page():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from pages.ui.server import adapter

        @st.fragment(key="left")
        def panel():
            context = get_script_run_ctx()
            context.fragment_ids_this_run = [adapter.part_being_drawn()]
            st.text([adapter.is_run_of("left"), adapter.is_run_of("right")])
            context.fragment_ids_this_run = None

        panel()

    assert AppTest.from_function(page, default_timeout=60).run().text[0].value == "[True, False]"


def test_messages_go_out_together_in_order_and_a_long_runs_do_not_wait_for_its_end():
    async def deliveries():
        told = []
        bundle = adapter._Bundle(asyncio.get_running_loop())
        bundle.add(lambda: told.append("first"), more_follows=True)
        await asyncio.sleep(0)
        seen = [list(told)]
        bundle.add(lambda: told.append("last"), more_follows=False)
        for _ in range(3):
            await asyncio.sleep(0)
        seen.append(list(told))
        bundle.add(lambda: told.append("progress"), more_follows=True)
        await asyncio.sleep(3 * adapter._HELD_FOR)
        return [*seen, told]

    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's event loop.
        seen = thread.submit(asyncio.run, deliveries()).result()
    assert seen == [[], ["first", "last"], ["first", "last", "progress"]]
    replaced = inspect.signature(app_session.AppSession._on_scriptrunner_event)
    called = inspect.signature(app_session.AppSession._handle_scriptrunner_event_on_event_loop)
    assert list(replaced.parameters) == list(called.parameters)


def test_the_theme_that_is_read_once_is_the_one_that_streamlit_would_send(monkeypatch):
    def sent():
        theme = CustomThemeConfig()
        app_session._populate_theme_msg(theme)
        app_session._populate_theme_msg(theme.dark, "theme.dark")
        app_session._populate_theme_msg(theme.dark.sidebar, "theme.dark.sidebar")
        return theme

    monkeypatch.setattr(app_session, "_populate_theme_msg", app_session._populate_theme_msg)  # To restore it.
    expected = sent()
    adapter.read_the_theme_once.__wrapped__()
    assert expected.dark.ListFields() and sent() == sent() == expected
    assert "_populate_theme_msg(" in inspect.getsource(app_session.AppSession._create_new_session_message)


def test_an_upload_can_be_released(monkeypatch):
    manager = MemoryUploadedFileManager("/upload")
    manager.add_file("visitor", UploadedFileRec("id", "a.csv", "text/csv", b"01,1"))
    context = SimpleNamespace(uploaded_file_mgr=manager, session_id="visitor")
    monkeypatch.setattr(adapter, "get_script_run_ctx", lambda: context)
    adapter.release_upload(SimpleNamespace(file_id="id"))
    assert manager.get_files("visitor", ["id"]) == []


def test_a_session_makes_do_with_an_event_loop_that_never_runs():
    assert "self._script_event_loop: " in inspect.getsource(app_session)
    loop = adapter._IdleLoop()
    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's event loop.
        thread.submit(asyncio.set_event_loop, loop).result()
        thread.submit(app_session._close_script_event_loop, loop).result()
    assert loop.is_closed()


def test_the_public_address_is_looked_up_in_the_place_that_we_silence():
    assert "net_util.get_external_ip" in inspect.getsource(server_util.is_url_from_allowed_origins)
    assert callable(net_util.get_external_ip)


def test_streamlits_command_line_tells_options_from_other_words(capsys, monkeypatch):
    assert adapter.words_for_the_script(["app.py", "--server.port", "8600", "stray"]) == ("stray",)
    monkeypatch.setattr(sys, "argv", ["streamlit"])
    with pytest.raises(SystemExit):
        adapter.run_command(["--version"])
    assert streamlit.__version__ in capsys.readouterr().out


def test_every_part_of_streamlits_page_that_our_browser_code_names_exists():
    for path in [*ASSETS.rglob("*.css"), *ASSETS.rglob("*.js")]:
        ours = path.read_text(encoding="utf-8")
        for name in set(re.findall(r"data-testid=[\"']?(st\w+)", ours)):
            is_made_of_parts = name.startswith("stBaseButton")
            assert f"`{name}`" in browser_code() or is_made_of_parts, (path.name, name)
    for mark in "st-key-", "data-stale":
        assert mark in browser_code()


def test_the_browser_keeps_history_and_reconnects_as_we_assume():
    # assets/frame/main.js replaces `history.pushState`, which works only if it is looked up at each use.
    assert browser_code().count("window.history.pushState(") >= 2
    assert not re.search(r"history\.pushState[^(]", browser_code())
    # `rerun_on_reconnecting`: a part of the page on a timer is a reason to ask for a run.
    assert re.search(r"autoRerunIntervals\.size>0.{0,300}Requesting a script run", browser_code())


def test_a_key_that_another_run_sets_meanwhile_does_not_break_the_listing(monkeypatch):
    state = SessionState()
    state._new_session_state.update(first=1, second=2)

    def look_up_as_another_run_writes(self, key):
        self._new_session_state.setdefault("late", 3)
        return key

    monkeypatch.setattr(SessionState, "_get_widget_id", look_up_as_another_run_writes)
    adapter.let_runs_overlap()
    assert set(state) == {"first", "second", "late"}
