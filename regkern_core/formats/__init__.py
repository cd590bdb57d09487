"""Readers and writers for automata, samples and pictures."""

from regkern_core.dfa.drawing import Arrow, Drawing, State
from regkern_core.dfa.labels import read_alphabet, write_alphabet
from regkern_core.dfa.questions import AmbiguousPlus, Question, Reading, UnclearAlphabet
from regkern_core.dfa.spellings import SPELLINGS
from regkern_core.dfa.unclear_labels import label_question
from regkern_core.formats.automata.document import FORMAT, VERSION, to_json
from regkern_core.formats.automata.dot import to_dot
from regkern_core.formats.automata.formats import AUTOMATON_FORMATS
from regkern_core.formats.automata.jflap_writer import to_jflap
from regkern_core.formats.automata.opening import AutomatonFile, open_automaton, read_automaton, read_json
from regkern_core.formats.automata.regex.reading import RegexReading, from_regex
from regkern_core.formats.automata.regex.version_1 import upgrade_expression
from regkern_core.formats.format import Format, writer_for, writers
from regkern_core.formats.pictures.formats import PICTURE_FORMATS
from regkern_core.formats.pictures.latex import latex_text
from regkern_core.formats.pictures.positions import layout, placed
from regkern_core.formats.pictures.svg import to_svg
from regkern_core.formats.pictures.tikz import to_tikz
from regkern_core.formats.samples.formats import SAMPLE_FORMATS
from regkern_core.formats.samples.opening import SampleFile, read_lists, read_sample
from regkern_core.formats.samples.writers import predictions_csv, sample_abbadingo, sample_csv, table_csv

__all__ = [
    "AUTOMATON_FORMATS",
    "FORMAT",
    "PICTURE_FORMATS",
    "SAMPLE_FORMATS",
    "SPELLINGS",
    "VERSION",
    "AmbiguousPlus",
    "Arrow",
    "AutomatonFile",
    "Drawing",
    "Format",
    "Question",
    "Reading",
    "RegexReading",
    "SampleFile",
    "State",
    "UnclearAlphabet",
    "from_regex",
    "label_question",
    "latex_text",
    "layout",
    "open_automaton",
    "placed",
    "predictions_csv",
    "read_alphabet",
    "read_automaton",
    "read_json",
    "read_lists",
    "read_sample",
    "sample_abbadingo",
    "sample_csv",
    "table_csv",
    "to_dot",
    "to_jflap",
    "to_json",
    "to_svg",
    "to_tikz",
    "upgrade_expression",
    "write_alphabet",
    "writer_for",
    "writers",
]
