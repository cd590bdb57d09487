"""Every use of Streamlit's insides. None is documented, so tests/ui/test_adapter.py fails loudly if one changes."""

from streamlit.runtime.scriptrunner import get_script_run_ctx


def went_back() -> bool:
    """Whether this run was started by the browser's Back or Forward button."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def is_partial_run() -> bool:
    """Whether this run redraws only one panel of the page."""
    context = get_script_run_ctx()
    return context is not None and bool(context.fragment_ids_this_run)
