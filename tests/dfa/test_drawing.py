import itertools
import random
from dataclasses import replace

import pytest
from automata.fa.nfa import NFA

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Arrow, Drawing, State
from regkern_core.dfa.labels import read_alphabet, read_label, write_alphabet, write_label
from regkern_core.dfa.questions import UnclearAlphabet
from regkern_core.dfa.unclear_labels import label_question
from regkern_core.errors import InputError

TWO = [State("p"), State("q", True)]


@pytest.mark.parametrize(
    ("label", "symbols"),
    [
        ("0, 1", ["0", "1"]),
        ("0 1", ["0", "1"]),
        ("a|b", ["a", "b"]),
        ("a\nb", ["a", "b"]),
        ("λ,a", ["", "a"]),
        (r"\epsilon", [""]),
        ("0-2,A..C", [*"012ABC"]),
        ("[a-c,.-]", [*"abc,.-"]),
        ("-", ["-"]),
        (",", [","]),
        ("\\", ["\\"]),
        (r"\,,␣,\n,\ε", [",", " ", "\n", "ε"]),
        ("5c, insert coin", ["5c", "insert coin"]),
        ("(0,1),(1,0)", ["(0,1)", "(1,0)"]),
        ("(,)", ["(", ")"]),
        ("{0,1}", ["0", "1"]),
        ("{a, b}, ɛ", ["a", "b", ""]),
        ("a ⋃ b|eps", ["a", "b", ""]),
        ("a U b", ["a", "b"]),
        ("0 or 1", ["0", "1"]),
        (r"$\varepsilon$", [""]),
        ("{,}", ["{", "}"]),
        ("$1,$2", ["$1", "$2"]),
        ("  ", []),
    ],
)
def test_labels(label, symbols):
    assert list(read_label(label)) == symbols


def test_any_symbols_read_back():
    rng = random.Random(0)
    pieces = [*"{}$ΣɛØ∪U,\\ \n\t␣ελ[]()-./|+;^a1xn\0\u2028\ud800😀", "..", "eps", "lambda", "<eps>", "x41"]
    for _ in range(2000):
        symbols = tuple({"".join(rng.choices(pieces, k=rng.randint(0, 3))): None for _ in range(3)})
        assert read_label(write_label(symbols)) == symbols
        alphabet = tuple(filter(None, symbols))
        assert read_alphabet(write_alphabet(alphabet)) == alphabet


@pytest.mark.parametrize("text", ["abc", "a b c", "a,b,c", "{a, b, c}", "a-c", "Σ = {a,b,c}", "[a-c]"])
def test_alphabets_as_they_are_typed(text):
    assert read_alphabet(text) == ("a", "b", "c")


def test_sigma_is_any_symbol_of_the_alphabet():
    def contains(symbol, *others):
        return Drawing(TWO, 0, [Arrow(0, 0, "Σ"), Arrow(0, 1, symbol), Arrow(1, 1, "∑"), *others])

    assert contains("1").to_dfa().dfa.accepts("010")
    assert contains("a", Arrow(0, 0, "b")).to_dfa().dfa.accepts("bab")
    with pytest.raises(UnclearAlphabet) as asked:
        contains("a").to_dfa()
    assert replace(contains("a"), **asked.value.readings[1].answer).to_dfa().dfa.accepts("bab")


@pytest.mark.parametrize(
    ("label", "accepted"),
    [
        ("01", [["0"], ["0", "1"], ["01"]]),
        ("0/1", [["1"], ["0/1"]]),
        ("go|stop,x", [["stop"], ["go|stop"]]),
        ("'a'", [["a"], ["'a'"]]),
        ("a*", [["a*"]]),
        ("0,e", [[], ["e"]]),
        ("Epsilon", [[], ["Epsilon"]]),
        ("not 0", [["not 0"]]),
    ],
)
def test_a_label_that_may_be_two_symbols_is_asked_about(label, accepted):
    question = label_question(Drawing(TWO, 0, [Arrow(0, 1, label)]))
    for (_, answer), word in zip(question.readings, accepted, strict=True):
        assert answer["drawing"].to_dfa().dfa.accepts(word)
        assert label_question(answer["drawing"]) is None


@pytest.mark.parametrize("label", ["0,1", "coin,push", "5c,10c", "[01e]", "a-e", "0-9,10,11", "[z-a]"])
def test_other_labels_are_not(label):
    assert label_question(Drawing(TWO, 0, [Arrow(0, 1, label)])) is None


def test_a_dfa_comes_back_as_it_was():
    dfa = DFA(["b", ",", "ε"], [[2, 0, 0], [1, 1, 0], [2, 0, 2]], [False, True, True])
    drawing = Drawing.from_dfa(dfa)
    assert drawing.to_dfa() == (dfa, False, False)
    assert hash(drawing) == hash(Drawing.from_dfa(dfa))


def test_missing_arrows_and_unused_symbols_go_to_a_sink():
    dfa, added_sink, determinized = Drawing(TWO, 1, [Arrow(1, 0, "a"), Arrow(0, 1, "a")], "z").to_dfa()
    assert (dfa.alphabet, dfa.n_states, added_sink, determinized) == (("a", "z"), 3, True, False)
    assert [dfa.accepts(word) for word in ("", "a", "aa", "z")] == [True, False, True, False]


def test_determinising_agrees_with_automata_lib():
    rng = random.Random(1)
    words = ["".join(word) for length in range(6) for word in itertools.product("ab", repeat=length)]
    for _ in range(100):
        moves = [(rng.randrange(4), rng.choice(["a", "b", ""]), rng.randrange(4)) for _ in range(rng.randrange(10))]
        table = {state: {} for state in range(4)}
        for source, symbol, target in moves:
            table[source].setdefault(symbol, set()).add(target)
        nfa = NFA(states=set(table), input_symbols={"a", "b"}, transitions=table, initial_state=2, final_states={0})
        arrows = [Arrow(source, target, symbol or "ε") for source, symbol, target in moves]
        dfa = Drawing([State(str(state), state == 0) for state in table], 2, arrows, "ab").to_dfa().dfa
        assert [dfa.accepts(word) for word in words] == [nfa.accepts_input(word) for word in words]


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        (Drawing(), "no start state"),
        (Drawing(TWO, 0, [Arrow(0, 1)]), "from 'p' to 'q' has no label"),
        (Drawing(TWO, 0, [Arrow(0, 1, "[z-a]")]), "backwards"),
        (Drawing(TWO, 0, [Arrow(0, 1, "[^a]")]), "leaves out"),
        (Drawing(TWO, 0, [Arrow(0, 1, "Σ-{a}")]), "leaves out"),
        (Drawing(TWO, 0, [Arrow(0, 1, "∅")]), "No string can follow"),
        (Drawing(TWO, 0, [Arrow(0, 1, r"[\x00-\uffff]")]), "limit is 128"),
    ],
)
def test_unfinished_drawings_say_what_they_lack(drawing, message):
    with pytest.raises(InputError, match=message):
        drawing.to_dfa()


def test_a_blow_up_is_refused():
    arrows = [Arrow(0, 0, "0,1"), Arrow(0, 1, "1"), *(Arrow(i, i + 1, "0,1") for i in range(1, 30))]
    with pytest.raises(InputError, match="5,000 states"):
        Drawing([State(str(i), i == 30) for i in range(31)], 0, arrows).to_dfa()


@pytest.mark.parametrize(
    "parts",
    [
        (TWO, 2),
        (TWO, True),
        (TWO, 0, [Arrow(0, -1, "a")]),
        (TWO, 0, [Arrow(0, 1, 7)]),
        ([State("p", False, 1.0, None)],),
        ([State("p", False, float("nan"), 0)],),
        ([State("p", "yes")],),
    ],
)
def test_impossible_drawings_are_refused(parts):
    with pytest.raises(InputError):
        Drawing(*parts)
