"""Every format for an automaton. To add one, add a row."""

from regkern_core.formats.automata import att, document, dot, jflap
from regkern_core.formats.format import Format

AUTOMATON_FORMATS = (
    Format("JFLAP", ".jff", write=jflap.to_jflap, check=jflap.check_jflap, read=jflap.read_jflap),
    Format("DOT", ".dot", write=dot.to_dot, read=dot.read_dot),
    Format("JSON", ".json", write=document.to_json, read=document.read_json),
    Format("AT&T", ".att", read=att.read_att),
)
