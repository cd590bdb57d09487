"""Every format for an automaton. To add one, add a row.

`read` takes a `Source`, and gives a drawing and sentences on how it was read. `write` takes a DFA or a drawing.
"""

from regkern_core.formats.automata import att, document, dot, dot_syntax, jflap, jflap_writer
from regkern_core.formats.format import Format

AUTOMATON_FORMATS = (
    Format(
        "JFLAP",
        ".jff",
        recognise=jflap.is_xml,
        count_pieces=jflap.count_tags,
        read=jflap.read_jflap,
        write=jflap_writer.to_jflap,
        check=jflap_writer.check_jflap,
    ),
    Format(
        "DOT",
        ".dot",
        recognise=dot_syntax.is_dot,
        count_pieces=dot_syntax.count_tokens,
        read=dot.read_dot,
        write=dot.to_dot,
        check=dot.check_dot,
    ),
    Format(
        "JSON",
        ".json",
        recognise=document.is_json,
        count_pieces=document.count_values,
        read=document.read_document,
        write=document.to_json,
    ),
    Format("AT&T", ".att", recognise=att.is_att, count_pieces=att.count_cells, read=att.read_att),
)
