import itertools
import random
import re

import pytest

from regkern_core.errors import InputError
from regkern_core.formats import AmbiguousPlus, Question, UnclearAlphabet, from_regex, upgrade_expression


def assert_matches(dfa, python):
    for length in range(6 if len(dfa.alphabet) < 4 else 3):
        for word in map("".join, itertools.product(dfa.alphabet, repeat=length)):
            assert dfa.accepts(word) == bool(re.fullmatch(python, word, re.DOTALL)), (python, word)


def random_expression(rng, depth):
    if depth == 0:
        return rng.choice(["0", "1", ".", "[01]", "[^0]", "()", r"\d"])
    left, right = random_expression(rng, depth - 1), random_expression(rng, rng.randrange(depth))
    repeat = rng.choice(["*", "+", "?", "{2}", "{0}", "{0,2}", "{2,}", "{,1}", "+?", "*?"])
    return rng.choice([left + right, f"{left}|{right}", f"({left}){repeat}", f"(?:{left}|){right}"])


def test_agrees_with_python():
    rng = random.Random(0)
    for _ in range(200):
        text = random_expression(rng, 3)
        assert_matches(from_regex(text, "repeat", "01").dfa, text)


@pytest.mark.parametrize(
    ("text", "python", "said"),
    [
        ("(0+1)*1", "[01]*1", "read as “or”"),
        ("01 + 10", "01|10", "read as “or”"),
        ("0*+1*", "0*|1*", "read as “or”"),
        ("(ε+0)1", "0?1", "read as “or”"),
        ("(0|1)+", "[01]+", "read as “one or more”"),
        ("0+1+", "0+1+", "read as “one or more”"),
        ("^0+1$", "0+1", "read as “one or more”"),
        ("(0 ∪ 1)^* 1^+ λ", "[01]*1", "Spaces were ignored"),
        ("Σ*0 U ∅1", "[01]*0", "{0, 1}"),
        ("∅*", "", "{0, 1}"),
        ("(0U1)*1", "[01]*1", "U was read as “or”"),
        ("(0⋃1)*", "[01]*", "{0, 1}"),
        ("0 or 11", "0|11", "{0, 1}"),
        ("0◦1*", "01*", "{0, 1}"),
        ("∑*1∑*", "[01]*1[01]*", "{0, 1}"),
        ("AUG(A|U)*", "AUG[AU]*", "{A, G, U}"),
        ("0|ɛ", "0?", "{0, 1}"),
        ("0|𝜀", "0?", "{0, 1}"),
        ("0^{*}1^{+}0^{2}", "0*1+00", "{0, 1}"),
        ("{a,b}*", "[ab]*", "{a, b}"),
        ("1{0,1}*", "1[01]*", "{0, 1}"),
        ("{01, 10, ε}^+0{01,1}", "(01|10|)+0(01|1)", "{0, 1}"),
        ("a{0,1}b{1,2}", "a?bb?", "{a, b}"),
        ("$(0+1)^*1$", "[01]*1", "read as “or”"),
        (r"$\{0,1\}^{\ast}\,1 \cup \left(\varepsilon\right)$", "([01]*1)?", "{0, 1}"),
        (r"[+-]?\d+,\d", r"[+-]?\d+,\d", "one or more"),
        (".*1", "[01]*1", "any one symbol"),
        (r"a\+␣\.", r"a\+ \.", "␣"),
        (r"[\d_]x", r"[\d_]x", "9, _, x"),
    ],
)
def test_notations(text, python, said):
    dfa, notes = from_regex(text)
    assert_matches(dfa, python)
    assert said in " ".join(notes)


@pytest.mark.parametrize(
    ("text", "union"),
    [
        ("0+1", "0|1"),
        ("(01+1)*0", "(01|1)*0"),
        ("(0+1)+", "(0|1)+"),
        ("(00+11)+", "(00|11)+"),
        ("(00+11)?", "(00|11)?"),
    ],
)
def test_an_unsettled_plus_must_be_chosen(text, union):
    with pytest.raises(AmbiguousPlus):
        from_regex(text)
    assert_matches(from_regex(text, "union").dfa, union)
    assert_matches(from_regex(text, "repeat").dfa, text)


def readings(text, **answers):
    """Every DFA that some choice of answers leads to."""
    try:
        return [from_regex(**{"text": text, **answers}).dfa]
    except Question as question:
        assert question.readings
        return [dfa for _, answer in question.readings for dfa in readings(**{"text": text, **answers, **answer})]


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("(a+b)*.a.b", ["[ab]*ab", "[ab]*.a.b"]),
        ("[aa+bb]*", ["(aa|bb)*", "[ab+]*"]),
        ("[0,1]*1", ["[01]*1", "[01,]*1"]),
        ("(0,1)*", ["[01]*", "(0,1)*"]),
        ("(0/1)*", ["[01]*", "(0/1)*"]),
        ("(0u1)*", ["[01]*", "(0u1)*"]),
        ("(AUB)*", ["[AB]*", "(AUB)*"]),
        ("(0|e)1", ["0?1", "[0e]1"]),
        ("0|φ*", ["0?", "0|φ*"]),
        ("{0,1}*1{0,1}", ["[01]*1[01]", "[01]*1?"]),
        ("L = 0*", ["0*", "L=0*"]),
        ("r = 0*", ["0*", "r=0*"]),
        ("0 o 1*", ["01*", "0o1*"]),
        ("0|€", ["0?", "0|€"]),
        ('"0*"', ["0*", '"0*"']),
        ("(00+1)+0", ["00|1|0", "(00+1)+0", "(00|1)+0"]),
    ],
)
def test_an_unclear_sign_is_asked_about(text, meanings):
    with pytest.raises(Question):
        from_regex(text)
    for dfa, python in zip(readings(text), meanings, strict=False):
        if len(dfa.alphabet) < 5:
            assert_matches(dfa, python)
    assert len(readings(text)) >= len(meanings)


@pytest.mark.parametrize(("text", "python"), [(".*a", ".*a"), ("Σ*aΣ*", ".*a.*"), ("[^@]+@[^@]+", "[^@]+@[^@]+")])
def test_any_and_not_ask_for_the_alphabet(text, python):
    with pytest.raises(UnclearAlphabet) as asked:
        from_regex(text)
    assert any("b" in reading.answer["alphabet"] for reading in asked.value.readings)
    assert_matches(from_regex(text, alphabet="ab@").dfa, python)


def test_leaving_out_both_bits_asks_for_the_alphabet():
    with pytest.raises(UnclearAlphabet):
        from_regex("[^01]*")


@pytest.mark.parametrize("text", ["(0 OR 1)*", r"\((0+1)^*\)", r"\[ \{0,1\}^{*} \]", "(0|1)✱"])
def test_more_ways_to_write_all_strings(text):
    assert_matches(from_regex(text).dfa, "[01]*")


def test_an_escaped_dot_is_not_said_to_be_any_symbol():
    dfa, notes = from_regex(r"\d+\.\d+")
    assert (dfa.accepts("3.14"), dfa.accepts("314")) == (True, False)
    assert "dot" not in " ".join(notes)


@pytest.mark.parametrize(
    ("text", "plus", "python", "alphabet"),
    [
        ("(0|1)*11", None, "[01]*11", "01"),
        ("0+1", "union", "0|1", "01"),
        (".*a", None, "a+", "a"),
        ("[^@]+@", None, "(?!)", "@"),
        ("0 or 1", None, "0or1", "01or"),
        ("0 OR 1", None, "0OR1", "01OR"),
        ("r=0 o 1", None, "r=0o1", "01=or"),
        ("[0–9]…", None, "[0–9]…", "09–…"),
        (r"\(0^*\)", None, r"\(0*\)", "()0"),
        ("(0U1)*", None, "(0U1)*", "01U"),
        ("∑*1|ɛ", None, "∑*1|ɛ", "1ɛ∑"),
        ("(a+b)*.a", None, "[ab]*[ab]a", "ab"),
        ("[aa+b]*", None, "[ab+]*", "+ab"),
        ("(00+11)+", None, "(00+11)+", "01"),
        ("1{0,1}0,1", None, "1?0,1", ",01"),
        (r"\{a\}^*", None, r"\{a\}*", "a{}"),
    ],
)
def test_an_expression_in_a_version_1_link_keeps_its_meaning(text, plus, python, alphabet):
    dfa = from_regex(*upgrade_expression(text, plus)).dfa
    assert dfa.alphabet == tuple(alphabet)
    assert_matches(dfa, python)


def test_a_plus_needs_no_choice_where_both_readings_agree():
    assert_matches(from_regex("(0+0*)*").dfa, "0*")


def test_a_given_alphabet():
    assert_matches(from_regex("[^a].", alphabet="cba").dfa, "[bc].")
    assert from_regex("(5c 5c|10c) gum", alphabet=["5c", "10c", "gum"]).dfa.accepts(("5c", "5c", "gum"))
    with pytest.raises(InputError, match="'2' is not in the alphabet"):
        from_regex("012", alphabet="01")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "Type a regular expression"),
        ("(01", "never closed"),
        ("01)", "closes no bracket"),
        ("*0", "nothing before it"),
        ("a{2}*", "repeats a repeat"),
        ("a{n}b{n}", "must be a number"),
        ("0^{n}1^{n}", "power"),
        ("{w | w ends in 1}", "inside a set"),
        ("{a,...,z}*", "inside a set"),
        ("{a,b)*", "does not match"),
        ("（0|1）*", "not understood"),
        ("0\u200b1", "not understood"),
        ("(0+1)* - 00", "cannot be taken"),
        ("(a-z)*", "Write a range"),
        ("0*⊕1*", "not understood"),
        (r"\text{a}b", "LaTeX's commands"),
        ("Sigma*1", "Write Σ"),
        ("(a|b|…|z)", "List every symbol"),
        ("[a..z]", "with a hyphen"),
        ("[0–9]", "with a hyphen"),
        ("/a|b/i", "flags"),
        ("(ab)'", "complement"),
        ("0^3", "power"),
        ("0&1", "not understood"),
        (r"(0)\1", "not understood"),
        ("(?=0)", "not understood"),
        ("0{3,2}", "backwards"),
        (".*1.{30}", "5,000 states"),
        ("((a{1000}){1000}){1000}", "5,000 states"),
        ("(" * 600 + "a" + ")*" * 600, "5,000 states"),
        ("(" * 5000, "limit is 2,000"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        from_regex(text)
