"""Moved to `automata.document`. Import these names from `regkern_core.formats`."""

from regkern_core.formats.automata.document import FORMAT, VERSION, read_json

__all__ = ["FORMAT", "VERSION", "read_json"]
