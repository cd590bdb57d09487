import io
import json
from pathlib import Path

import pydot
import pytest

from regkern_core import limits
from regkern_core.dfa.families import count_ones
from regkern_core.dfa.sampling import random_dfa
from regkern_core.errors import InputError
from regkern_core.formats import (
    AUTOMATON_FORMATS,
    Arrow,
    Drawing,
    Question,
    State,
    UnclearAlphabet,
    from_regex,
    label_question,
    open_automaton,
    read_automaton,
    to_dot,
    to_jflap,
    to_json,
    writers,
)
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


def jflap_8(*inputs, kind="fsa", alphabet="ab"):
    p, q = "<name>p</name><id>3</id>", "<name>q</name><id>5</id>"
    moves = "".join(f"<fsa_trans><input>{read}</input><from>{p}</from><to>{q}</to></fsa_trans>" for read in inputs)
    parts = {
        "final_states": f"<state>{q}</state>",
        "transition_set": moves,
        "start_state": f"<state>{p}</state>",
        "state_set": f"<state>{q}</state><state>{p}</state>",
        "input_alph": "".join(f"<symbol>{symbol}</symbol>" for symbol in alphabet),
    }
    automaton = "".join(f'<structure type="{name}">{inside}</structure>' for name, inside in parts.items())
    points = "".join(
        f"<state_point><state>{key}</state><point><x>{key}0.0</x><y>8.0</y></point></state_point>" for key in (3, 5)
    )
    return (
        '<structure type="editor_panel"><structure type="transition_graph">'
        f'<structure mode="Default mode" type="{kind}">{automaton}</structure>'
        f"<state_point_map>{points}</state_point_map></structure></structure>"
    )


def jflap_expression(text):
    return f"<structure><type>re</type><expression>{text}</expression></structure>"


def openfst(*labels):
    arrows = " ".join(f'0 -> 1 [label = "{label}", fontsize = 14];' for label in labels)
    return f'digraph FST {{ 0 [label = "0", style = bold] 1 [label = "1/0.5", shape = doublecircle] {arrows} }}'


def flexfringe(ending="fin: 1:438 , ", label="a "):
    return (
        'digraph DFA { 0 [label="root" shape=box]; I -> 0; 0 [ label="0 #900 fin: 0:12 , \n path: 1:438 , " ];'
        f'0 -> 4 [label="{label}" , penwidth=1 ]; 4 [ label="4 #438 {ending}\n path: 0:7 , " ]; 4 -> 0 [label="b "] }}'
    )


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
        (dot("p -> q [label=a, dir=both]"), "a(aa)*", ""),
        ("digraph { 0 [style=bold]; 1 [peripheries=2]; 0 -> 1 [label=a] }", "a", "bold"),
        ("digraph { start -> p; p -> p [label=a] }", "∅", "No accepting state"),
        ("3 1 a\n1 2 <eps>\n2\n", "a", "determinised"),
        ("0\t1\ta\ta\t0.5\r\n0\t2\tb\t1.5\r\n1\t0.0\r\n2\tInfinity\r\n", "a", "Weights"),
        ("0 1 a .5\n1 .25\n", "a", "Weights"),
        ("0 1 ɛ\n0 1 a\n1\n", "a?", "determinised"),
        (dot('p -> q [label="{0,1}"]'), "0|1", "choice"),
        (dot('p -> p [label="Σ"]; p -> q [label=1]'), "(0|1)*1", "any one symbol"),
        (dot('p -> q [label="ɛ"]; p -> q [label=a]'), "a?", "empty move"),
        (jflap("{0,1}"), "0|1", "choice"),
        (jflap("ab", "Σ", "a", "b"), "ab|a|b", "any one symbol"),
        (openfst("a:a", "&lt;eps&gt;:&lt;eps&gt;", "b:b/2"), "a|b|ε", "OpenFst"),
        (openfst("a", "<eps>", "b/0.5"), "a|b|ε", "OpenFst"),
        (dot('p -> q [label="a:a"]; p -> q [label="<eps>:<eps>"]'), "a?", "OpenFst"),
        (dot('p -> q [label="b/0.5"]'), "b", "weight"),
        (dot(r'p -> q [label="b\/0.5"]'), "b/0.5", "one symbol"),
        (dot(r'p -> q [label="a\:a"]'), "a:a", "one symbol"),
        (jflap_8("a", "", "ba"), "a|ba|ε", "one step for each character"),
        (jflap_8("0,1", alphabet="0,1"), "0|1", "choice"),
        (jflap_8("coin", alphabet=["coin", "push"]), "coin", "one symbol"),
        (jflap_expression("a+b*"), "a|b*", "+ means “or”"),
        (jflap_expression("(a+!).(λ+b)"), r"a?\.b?", "+ means “or”"),
        (flexfringe(), "a(ba)*", "FlexFringe"),
        ("digraph { x -> p; p [shape=doublecircle]; p -> p [label=a] }", "a*", ""),
        (dot('p [label="p|r"]; q [label="q|r"]; p -> q [label=a]'), "a", "sink"),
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
        (dot('p [shape=record, label="{ A | beep }"]; p -> q [label=a]'), "Moore"),
        (dot("p -> q [label=<in<br/>out>]"), "Mealy"),
        (dot('p -> q [label="go:0.5"]; p -> p [label="go:0.5"]; q -> q [label="go:1"]'), "Markov"),
        ('digraph { __start0 -> p; p -> q [label="0.3"]; p -> p [label="0.7"] }', "Markov"),
        (openfst("a:b"), "transducer"),
        (flexfringe(ending="fin: 2:4 , "), "others than 0 and 1"),
        (flexfringe(ending="fin: 0:1 , 1:4 , "), "mixed classes"),
        (flexfringe(label="a \\ntime >= 4"), "guards"),
        (jflap_8("a", kind="pda"), "pushdown"),
        (jflap_8("coin push", alphabet=["coin", "push"]), "not one symbol"),
        (jflap_expression("a|b"), "In JFLAP, that is"),
        (jflap("a" * 100_001), "a character at a time"),
        (dot(" -> ".join(["{" + " ".join(map(str, range(900))) + "}"] * 2)), "smaller subgraphs"),
        ("digraph { p -> q [label=a] }", "no start state"),
        (dot("p -> q"), "has no label"),
        (dot('\np -> q [label="a]'), "Line 2 is not valid DOT"),
        (dot("") + " }", "expected the end"),
        ("digraph { p ->", "found the end"),
        ("digraph " + "{" * 5000, "levels of subgraphs"),
        ("graph { p -- q }", "digraph"),
        ("0 1 a b\n1", "transducer"),
        ("0 1 a\n1 x", "Line 2"),
        (changed(version=3), "newer RegKern"),
        (changed(version=True), "must be 1 or 2"),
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


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (dot('p -> q [label="0/1"]; q -> q [label=0]'), [["1"], ["0/1"]]),
        (dot("p -> q [label=01]"), [["1"], ["0", "1"], ["01"]]),
        (dot("p -> q [label=e]; q -> q [label=0]"), [[], ["e"]]),
        ("0 1 Epsilon\n1 1 a\n1", [[], ["Epsilon"]]),
        ("0 1 a,b\n1", [["b"], ["a,b"]]),
    ],
)
def test_a_file_asks_about_an_unclear_label_as_the_editor_does(text, words):
    with pytest.raises(Question) as asked:
        read_automaton(io.BytesIO(text.encode()))
    for reading, word in zip(asked.value.readings, words, strict=True):
        drawing, dfa, _, _ = opened(text, **reading.answer)
        assert dfa.accepts(word)
        assert label_question(drawing) is None


def test_a_second_answer_keeps_the_first():
    text = dot("p -> q [label=01]; q -> q [label=10]")
    with pytest.raises(Question, match="'10'") as asked:
        opened(text, meanings={"01": "in turn"})
    assert opened(text, **asked.value.readings[0].answer).dfa.minimize() == from_regex("01(0|1)*").dfa


@pytest.mark.parametrize(
    ("text", "alphabet"),
    [
        ("0 1 10\n0 1 1\n1", ("1", "10")),
        (openfst("10:10"), ("10",)),
        (dot('p -> q [label="[01e]"]'), ("0", "1", "e")),
        (jflap("e", "0/1"), ("/", "0", "1", "e")),
        *(
            (write(Drawing([State("p")], 0, [Arrow(0, 0, label)])), alphabet)
            for _, write in writers(AUTOMATON_FORMATS)
            for label, alphabet in [("0,e", ("0", "e")), ("01,0/1", ("0/1", "01"))]
        ),
    ],
    ids=lambda value: value[:12],
)
def test_labels_that_their_format_settles_are_not_asked_about(text, alphabet):
    assert opened(text).dfa.alphabet == alphabet


def test_names_and_positions_are_kept():
    assert opened(jflap("a")).drawing.states == (State("end", True, 5, 6), State("q2", False, 90, 6))
    p, q = opened(dot('p [pos="0,72", label="first"]; q [pos="72,0"]')).drawing.states
    assert (p.name, q.x - p.x, q.y - p.y) == ("first", 96, 96)


def test_version_1_stays_readable():
    drawing, dfa, name, _ = open_automaton(VERSION_1)
    assert (name, drawing.start, drawing.states[0]) == ("JSON", 1, State("odd", False, 240.5, 90))
    assert [dfa.accepts(word) for word in ("0,11", "1", "2")] == [True, False, False]


@pytest.mark.parametrize(
    ("label", "symbols"),
    [("Σ", {"Σ"}), ("ɛ,∅", {"ɛ", "∅"}), ("{0,1}", {"{0", "1}"}), ("a U b", set("aUb")), ("a or b", {"a or b"})],
)
def test_a_label_in_version_1_keeps_its_meaning(label, symbols):
    drawing = opened(changed(alphabet=[], arrows=[{"source": 0, "target": 0, "label": label}])).drawing
    assert set(drawing.to_dfa().dfa.alphabet) == symbols
    assert opened(to_json(drawing)).drawing == drawing


def test_json_is_version_2_only_where_version_1_would_mean_something_else():
    def saved(state, label):
        return to_json(Drawing([state], 0, [Arrow(0, 0, label)]))

    state = State("p", False, 1, 2)
    assert saved(state, "0, 1") == (
        '{\n  "format": "regkern-automaton",\n  "version": 1,\n  "alphabet": [],\n  "start": 0,\n  "states": [\n'
        '    {"name": "p", "accepting": false, "x": 1, "y": 2}\n  ],\n  "arrows": [\n'
        '    {"source": 0, "target": 0, "label": "0, 1"}\n  ]\n}\n'
    )
    for text in saved(state, "Σ"), saved(state._replace(label="even"), "0,1"):
        assert json.loads(text)["version"] == 2
        assert opened(text).dfa.alphabet == ("0", "1")


def test_jflap_state_labels_are_kept():
    drawing = opened(jflap("a", states=STATES.replace("<final/>", "<label>0,3 &lt;</label><final/>"))).drawing
    assert [state.label for state in drawing.states] == ["0,3 <", ""]
    assert opened(to_jflap(opened(to_json(drawing)).drawing)).drawing == drawing


def test_jflap_8_keeps_positions_and_unused_symbols():
    drawing, dfa, _, _ = opened(jflap_8("a"))
    assert drawing.states == (State("q", True, 50, 8), State("p", False, 30, 8))
    assert dfa.alphabet == ("a", "b")


def test_a_file_with_sigma_asks_for_its_alphabet():
    text = dot('p -> p [label="Σ"]; p -> q [label=a]')
    with pytest.raises(UnclearAlphabet):
        opened(text)
    assert opened(text, alphabet="ab").dfa.accepts("ba")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('<?xml version="1.0" encoding="UTF-16"?>' + jflap("é"), "utf-16"),
        ('\ufeff<?xml version="1.0" encoding="UTF-8"?>' + jflap("é"), "utf-16-be"),
        ('<?xml version="1.0" encoding="windows-1252"?>' + jflap("é"), "cp1252"),
        (dot("p -> q [label=é]"), "utf-16"),
        (dot("p -> q [label=é]"), "cp1252"),
    ],
    ids=range(5),
)
def test_other_encodings(text, encoding):
    assert read_automaton(io.BytesIO(text.encode(encoding))).accepts("é")


@pytest.mark.parametrize(("kind", "write"), writers(AUTOMATON_FORMATS), ids=lambda value: getattr(value, "name", ""))
def test_the_largest_target_that_we_save_is_within_the_limits(kind, write):
    """A fortieth of it is read. The benchmark reads the whole."""
    share, symbols = 40, [str(number) for number in range(limits.ALPHABET.most)]
    dfa = random_dfa(limits.TARGET_STATES.most, symbols, 0)
    rows = dfa.transitions[-dfa.n_states // share :].tolist()
    arrows = [Arrow(4999 - place, to, symbols[code]) for place, row in enumerate(rows) for code, to in enumerate(row)]
    states = [State(f"q{place}", False, 10.0 * place, 0.0) for place in range(dfa.n_states)]
    text, bare = write(Drawing(states, 0, arrows)), write(Drawing(states, 0))
    assert opened(text, limited=True).drawing.arrows == tuple(arrows)
    assert share * len(arrows) <= limits.ARROWS.most
    for measure, limit in (len, limits.AUTOMATON_BYTES), (kind.count_pieces, limits.AUTOMATON_PIECES):
        assert measure(bare) + share * (measure(text) - measure(bare)) < limit.most


def test_a_half_finished_drawing_opens_but_is_no_dfa():
    drawing = Drawing([State("p", False, 1, 2)], None, [Arrow(0, 0)], "x")
    assert opened(to_json(drawing))[:2] == (drawing, None)
    for label in "[z-a]", "Σ,a":
        assert opened(to_json(Drawing(drawing.states, 0, [Arrow(0, 0, label)]))).drawing.arrows[0].label == label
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
    for text, message in (chain, "limit is 5,000"), (" " * (limits.AUTOMATON_BYTES.most + 1), "bytes"):
        with pytest.raises(InputError, match=message):
            opened(text, limited=True)


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_automaton(tmp_path / "absent.jff")
