"""Readers and writers for automata, samples and pictures."""

from regkern_core.dfa.drawing import Arrow, Drawing, State
from regkern_core.dfa.questions import AmbiguousPlus, Question, Reading, UnclearAlphabet
from regkern_core.formats.automata.document import FORMAT, VERSION, read_json, to_json
from regkern_core.formats.automata.dot import to_dot
from regkern_core.formats.automata.formats import AUTOMATON_FORMATS
from regkern_core.formats.automata.jflap import to_jflap
from regkern_core.formats.automata.opening import AutomatonFile, open_automaton, read_automaton
from regkern_core.formats.automata.regex import RegexReading, from_regex
from regkern_core.formats.format import Format, writer_for, writers
from regkern_core.formats.pictures.formats import PICTURE_FORMATS
from regkern_core.formats.pictures.positions import layout, placed
from regkern_core.formats.pictures.svg import to_svg
from regkern_core.formats.pictures.tikz import to_tikz
from regkern_core.formats.samples.formats import SAMPLE_FORMATS
from regkern_core.formats.samples.opening import SampleFile, read_sample
from regkern_core.formats.samples.writers import predictions_csv, sample_abbadingo, sample_csv, table_csv

__all__ = [
    "AUTOMATON_FORMATS",
    "FORMAT",
    "PICTURE_FORMATS",
    "SAMPLE_FORMATS",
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
    "layout",
    "open_automaton",
    "placed",
    "predictions_csv",
    "read_automaton",
    "read_json",
    "read_sample",
    "sample_abbadingo",
    "sample_csv",
    "table_csv",
    "to_dot",
    "to_jflap",
    "to_json",
    "to_svg",
    "to_tikz",
    "writer_for",
    "writers",
]
