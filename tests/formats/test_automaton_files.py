import io
import json
from pathlib import Path

import pydot
import pytest

from regkern_core import limits
from regkern_core.dfa.families import count_ones
from regkern_core.errors import InputError
from regkern_core.formats import Arrow, Drawing, State, from_regex, open_automaton, read_automaton, to_dot, to_json
from regkern_core.formats.automata.dot_syntax import Graph

VERSION_1 = Path(__file__).with_name("version-1.json")
STATES = '<state id="7" name="end"><x>5</x><y>6</y><final/></state><state id="2"><x>90</x><y>6</y><initial/></state>'


def opened(text, **options):
    return open_automaton(io.BytesIO(text.encode()), **options)


def jflap(*reads, kind="fa", states=STATES):
    moves = "".join(f"<transition><from>2</from><to>7</to><read>{read}</read></transition>" for read in reads)
    return f"<structure><type>{kind}</type>{states}{moves}</structure>"


def dot(body):
    return f"digraph {{ i [shape=point]; i -> p; q [shape=doublecircle]; {body} }}"


def changed(**fields):
    return json.dumps(json.loads(VERSION_1.read_text()) | fields)


@pytest.mark.parametrize(
    ("text", "language", "said"),
    [
        (jflap("a,b"), "a|b", "choice between"),
        (jflap("aba", "b"), "aba|b", "one step for each character"),
        (jflap("ab, c"), "ab|c", "one step for each character"),
        (jflap("coin", "push"), "coin|push", "one symbol"),
        (jflap("", "a"), "a?", "determinised"),
        (jflap(" ", "-"), "␣|-", "rejecting sink"),
        ("\ufeff" + jflap("[0-3]"), "[0-3]", "any one of 4"),
        (dot('p -> q [label="a\\nb"]'), "a|b", "choice"),
        (dot("p -> q [label=<<i>a</i>>]; p -> q [label=<&epsilon;>]"), "a?", "empty move"),
        (dot("edge [label=a]; p -> r -> q; p -> q [style=invis]"), "aa", "sink"),
        (dot("i -> r; p -> q [label=a]; q -> r [label=b, dir=back]"), "a|b", "2 start states"),
        (
            'digraph { node [shape=plaintext] ""; node [shape=doublecircle] "" -> 0 [label=go] 0 -> 0 [label=a] }',
            "a*",
            "",
        ),
        ("digraph { 0 [style=bold]; 1 [peripheries=2]; 0 -> 1 [label=a] }", "a", "bold"),
        ("digraph { start -> p; p -> p [label=a] }", "∅", "No accepting state"),
        ("3 1 a\n1 2 <eps>\n2\n", "a", "determinised"),
        ("0\t1\ta\ta\t0.5\r\n0\t2\tb\t1.5\r\n1\t0.0\r\n2\tInfinity\r\n", "a", "Weights"),
        ("0 1 0 0\n1", "0", "0 was read as a symbol"),
    ],
)
def test_readings(text, language, said):
    _, dfa, _, notes = opened(text)
    assert dfa.minimize() == from_regex(language, alphabet=dfa.alphabet).dfa
    assert said in " ".join(notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("hello", "not an automaton"),
        (jflap(kind="pda"), "pushdown"),
        (jflap(kind="turing"), "Turing"),
        (jflap(kind="mealy"), "Mealy"),
        (jflap(kind="moore"), "Moore"),
        (jflap("a", states=STATES.replace('"7"', '"8"')), "dangling.*'7'"),
        (jflap(states=STATES.replace('"7"', '"2"')), "'2' is repeated"),
        (jflap(states=STATES.replace("<initial/>", "")), "no start state"),
        (jflap(states=STATES.replace("<final/>", "<initial/>")), "2 states are marked"),
        (jflap()[:-3], "damaged"),
        ('<?xml version="1.0" encoding="nonsense"?><a/>', "damaged"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
        (dot('p -> q [label="coin / beep"]'), "Mealy"),
        (dot('p -> q [label="a, Z → AZ"]'), "pushdown"),
        (dot('p -> q [label="a/b,R"]'), "Turing"),
        ('digraph { __start0 -> p; p [label="p|1"]; p -> p [label=a] }', "Moore"),
        ("digraph { p -> q [label=a] }", "no start state"),
        (dot("p -> q"), "has no label"),
        (dot('\np -> q [label="a]'), "Line 2 is not valid DOT"),
        (dot("") + " }", "expected the end"),
        ("digraph { p ->", "found the end"),
        ("digraph " + "{" * 5000, "levels of subgraphs"),
        ("graph { p -- q }", "digraph"),
        ("0 1 a b\n1", "transducer"),
        ("0 1 a\n1 x", "Line 2"),
        (changed(version=2), "newer RegKern"),
        (changed(version=True), "must be 1"),
        (changed(start=2), "does not exist"),
        (changed(colour="red"), "unknown field 'colour'"),
        (changed(states=[{"name": "p"}]), 'lacks the field "accepting"'),
        (changed(alphabet="01"), "must be a list"),
        ('{"format": 1, "format": 2}', "repeated"),
        ("[" * 100_000, "nested"),
        ("{}", "not an automaton saved by RegKern"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        opened(text)


def test_names_and_positions_are_kept():
    assert opened(jflap("a")).drawing.states == (State("end", True, 5, 6), State("q2", False, 90, 6))
    p, q = opened(dot('p [pos="0,72", label="first"]; q [pos="72,0"]')).drawing.states
    assert (p.name, q.x - p.x, q.y - p.y) == ("first", 96, 96)


def test_version_1_stays_readable():
    drawing, dfa, name, _ = open_automaton(VERSION_1)
    assert (name, drawing.start, drawing.states[0]) == ("JSON", 1, State("odd", False, 240.5, 90))
    assert [dfa.accepts(word) for word in ("0,11", "1", "2")] == [True, False, False]


def test_a_half_finished_drawing_opens_but_is_no_dfa():
    drawing = Drawing([State("p", False, 1, 2)], None, [Arrow(0, 0)], "x")
    assert opened(to_json(drawing))[:2] == (drawing, None)
    with pytest.raises(InputError, match="no start state"):
        read_automaton(io.BytesIO(to_json(drawing).encode()))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_dot_syntax_agrees_with_pydot():
    text = r"""/* a -> b */ strict digraph "G" { rankdir = LR  // c -> d
        "a b" [label="x]\"y" shape=circle]; é [label=-1.5][style=bold]
        "a b" -> é [label="one" + "two", tooltip="->"];
        é -> 3 [color=red label="//"] }"""
    ours, (theirs,) = Graph(text), pydot.graph_from_dot_data(text)

    def bare(value):
        return value.removeprefix('"').removesuffix('"').replace('\\"', '"')

    assert [(a, b, given["label"]) for a, b, given in ours.edges] == [
        (bare(edge.get_source()), bare(edge.get_destination()), bare(edge.get_label())) for edge in theirs.get_edges()
    ]
    assert {name: given for name, given in ours.nodes.items() if given} == {
        bare(node.get_name()): {key: bare(value) for key, value in node.get_attributes().items()}
        for node in theirs.get_nodes()
    }


def test_dot_defaults_apply_from_where_they_stand_and_end_with_their_subgraph():
    graph = Graph("digraph { a; subgraph s { node [shape=box]; a, b } c:n -> {a b} }")
    assert graph.nodes == {"a": {}, "b": {"shape": "box"}, "c": {}}
    assert [edge[:2] for edge in graph.edges] == [("c", "a"), ("c", "b")]


def test_only_the_app_is_limited():
    assert opened(to_dot(count_ones(5000)), limited=True).dfa == count_ones(5000)
    chain = "".join(f"{state} {state + 1} a\n" for state in range(6000))
    assert opened(chain).dfa.n_states == 6002
    for text, message in (chain, "limit is 5,000"), (" " * (limits.FILE_BYTES.most + 1), "bytes"):
        with pytest.raises(InputError, match=message):
            opened(text, limited=True)


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_automaton(tmp_path / "absent.jff")
