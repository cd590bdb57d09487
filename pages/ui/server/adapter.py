"""Every use of Streamlit's insides. None is documented, so tests/ui/test_adapter.py fails loudly if one changes."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import streamlit as st
from streamlit import net_util
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime import app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent, StopException, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests, ScriptRequestType
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state.session_state import SessionState
from streamlit.web import cli

# Raised in a run whose visitor has clicked again or left. Their next run has a thread of its own, so catching this
# holds nobody up, and it is raised again at each later use of Streamlit.
Superseded = StopException

_TRIES = 5
_A_WEEK = 7 * 24 * 3600
_HELD_FOR = 0.05  # Seconds that a run's messages may wait for company.
_MORE_FOLLOWS = (
    ScriptRunnerEvent.SCRIPT_STARTED,
    ScriptRunnerEvent.ENQUEUE_FORWARD_MSG,
    ScriptRunnerEvent.SCRIPT_STOPPED_FOR_RERUN,
)

_panels: set[str] = set()  # A panel's id comes from its code and its place, so it is the same for every visitor.
_interruptible: WeakSet[ScriptRequests] = WeakSet()  # Each stands for the run that it is the mailbox of.
_interrupting = threading.Lock()


def run_command(arguments: list[str]) -> None:
    """Do what the `streamlit` command does with these `arguments`."""
    cli.main(arguments, prog_name="streamlit")


def words_for_the_script(arguments: list[str]) -> tuple[str, ...]:
    """Those `arguments` of `streamlit run` that are neither the script nor an option. It may raise a `UsageError`."""
    return tuple(cli.main_run.make_context("run", arguments).params["args"])


def never_look_up_public_address() -> None:
    """Faced with a page from another site, Streamlit would ask a service on the internet whether that is its own."""
    net_util.get_external_ip = cache(lambda: None)


def went_back() -> bool:
    """Whether this run was started by the browser's Back or Forward button."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def is_partial_run() -> bool:
    """Whether this run redraws only one panel of the page."""
    context = get_script_run_ctx()
    return context is not None and bool(context.fragment_ids_this_run)


def is_run_of(panel: str) -> bool:
    """Whether this run was started by a click in the panel that has this key."""
    context = get_script_run_ctx()
    if context is None or not context.fragment_ids_this_run:
        return False
    storage: Any = context.fragment_storage
    return context.fragment_ids_this_run[0] in storage._ids_by_target_key.get(panel, ())


def widgets_changed() -> int:
    """How many widgets the browser's latest message has changed. Ask it in a widget's callback."""
    context = get_script_run_ctx()
    if context is None:
        return 0
    state = context.session_state._state
    return sum(map(state._widget_changed, list(state._new_widget_state)))


def stop_if_superseded() -> None:
    """Raise `Superseded` if this run is. Streamlit checks that whenever the session is touched."""
    st.session_state.get("_settings")


def note_presses() -> None:
    """Remember which buttons started this run, in place of those that started the run before."""
    if context := get_script_run_ctx():
        states = context.session_state.get_widget_states()
        st.session_state["_noted_presses"] = [state for state in states if state.trigger_value]


def rerun_with_the_noted_presses() -> None:
    """Run the whole page again. Streamlit forgets which button was pressed, so that run must call `press_again`."""
    st.session_state["_pressed"] = st.session_state.get("_noted_presses")
    st.rerun()


def press_again() -> None:
    """After `rerun_with_the_noted_presses`, have those buttons count as pressed. Their callbacks do not run again."""
    context = get_script_run_ctx()
    if context is not None and (pressed := st.session_state.pop("_pressed", None)):
        context.session_state._state.set_widgets_from_proto(WidgetStates(widgets=pressed))


def release_upload(file: Any) -> None:
    """Free Streamlit's copy of an uploaded `file`, which it would keep for as long as the visitor stays."""
    context = get_script_run_ctx()
    if context is not None:
        manager: Any = context.uploaded_file_mgr
        manager.remove_file(context.session_id, file.file_id)


@st.fragment(run_every=_A_WEEK)
def rerun_on_reconnecting() -> None:
    """Have the browser run the page again whenever it gets its connection back.

    After a restart, or a long sleep, the server knows none of the controls on screen, and would ignore the first one
    that is used. A browser does ask for a fresh run if any part of its page is on a timer, as this empty one is.
    """


def part_being_drawn() -> str | None:
    """The id of the panel or the dialog that is being drawn, if any. Each may write only inside itself."""
    return None if get_script_run_ctx() is None else ThreadState.get().fragment_id


def note_panel() -> None:
    """Remember that what is being drawn is a panel. A dialog is redrawn by itself too, but is none."""
    if panel := part_being_drawn():
        _panels.add(panel)


def allow_interrupting() -> None:
    """Say that this run has acted on its click. Ending it any sooner would lose that click.

    If another click has come meanwhile, the whole page runs again for both.
    """
    context = get_script_run_ctx()
    if context is None or context.script_requests is None:
        return
    with _interrupting:
        another_waits = context.script_requests._state == ScriptRequestType.RERUN
        if not another_waits:
            _interruptible.add(context.script_requests)
    if another_waits:
        rerun_with_the_noted_presses()


def _end_the_run_before(session: AppSession, click: ClientState | None) -> None:
    is_in_a_panel = click is not None and click.fragment_id in _panels and session.has_fragment(click.fragment_id)
    if is_in_a_panel and session._scriptrunner is not None and session._scriptrunner._requests in _interruptible:
        session._scriptrunner.request_stop()
        session._scriptrunner = None


@cache
def let_panels_interrupt() -> None:
    """Any other click ends the run before it, but Streamlit makes a click in a panel wait, however long that takes."""
    request_rerun = AppSession.request_rerun

    def request_promptly(session: AppSession, click: ClientState | None) -> None:
        with _interrupting:
            _end_the_run_before(session, click)
            request_rerun(session, click)

    AppSession.request_rerun = request_promptly  # type: ignore[method-assign, assignment]


@cache
def let_runs_overlap() -> None:
    """A visitor's last run may still be ending as their next begins, and the two share a session but no lock.

    If one sets a key while the other lists the keys, the listing fails and the page with it. So it is tried again.
    """
    keys = SessionState._keys

    def keys_patiently(state: SessionState) -> set[str]:
        for _ in range(_TRIES - 1):
            with suppress(RuntimeError):  # The dictionary changed size during iteration.
                return keys(state)
        return keys(state)

    SessionState._keys = keys_patiently  # type: ignore[method-assign, assignment]


class _Bundle:
    """What one visitor's runs have reported, and the server's event loop has not yet been told."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._reports: list[Callable[[], None]] = []
        self._lock = threading.Lock()

    def add(self, report: Callable[[], None], more_follows: bool) -> None:
        with self._lock:
            is_first = not self._reports
            self._reports.append(report)
        with suppress(RuntimeError):  # The loop is closed, because the server is stopping.
            if not more_follows:
                self._loop.call_soon_threadsafe(self._deliver)
            elif is_first:
                self._loop.call_soon_threadsafe(self._loop.call_later, _HELD_FOR, self._deliver)

    def _deliver(self) -> None:
        with self._lock:
            reports, self._reports = self._reports, []
        for report in reports:
            self._loop.call_soon(report)


@cache
def send_in_bundles() -> None:
    """Streamlit wakes its event loop for each element of a page, and the browser redraws for every few that it gets.

    Both have much less to do if the elements of a quick run go out together.
    """
    bundles: WeakKeyDictionary[AppSession, _Bundle] = WeakKeyDictionary()

    def report_in_a_bundle(session: AppSession, sender: Any, event: ScriptRunnerEvent, **details: Any) -> None:
        bundle = bundles.setdefault(session, _Bundle(session._event_loop))
        report = partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)
        bundle.add(report, more_follows=event in _MORE_FOLLOWS)

    AppSession._on_scriptrunner_event = report_in_a_bundle  # type: ignore[method-assign, assignment]


@cache
def read_the_theme_once() -> None:
    """Streamlit goes through all its options for each of six parts of the theme, at the start of every run."""
    read_into = app_session._populate_theme_msg

    @cache
    def part_called(section: str) -> CustomThemeConfig:
        part = CustomThemeConfig()
        read_into(part, section)
        return part

    def copy_into(msg: CustomThemeConfig, section: str = "theme") -> None:
        if (part := part_called(section)).ListFields():
            msg.MergeFrom(part)

    app_session._populate_theme_msg = copy_into


class _IdleLoop(asyncio.BaseEventLoop):
    """An event loop that never runs, and so needs no file descriptors."""

    def run_until_complete(self, future: Any) -> Any:
        future.close()  # Streamlit tidies up with this. There is nothing to tidy.


@cache
def spare_file_descriptors() -> None:
    """Streamlit gives each session an event loop for pages that use asyncio, and keeps it long after a refresh.

    Each takes three file descriptors, of which macOS allows 256. No page of ours uses asyncio.
    """
    set_up = AppSession.__init__

    def set_up_sparingly(session: AppSession, *args: Any, **kwargs: Any) -> None:
        set_up(session, *args, **kwargs)
        session._script_event_loop.close()
        session._script_event_loop = _IdleLoop()

    AppSession.__init__ = set_up_sparingly  # type: ignore[method-assign, assignment]
