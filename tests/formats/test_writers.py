"""What we write, we and others read back."""

import csv
import io
import itertools
import os
import random
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pydot
import pytest

from regkern_core import formats
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import count_ones, tomita
from regkern_core.dfa.sampling import random_dfa
from regkern_core.errors import InputError
from regkern_core.formats import Arrow, Drawing, State
from regkern_core.formats.pictures import latex
from regkern_core.formats.pictures.captions import half_size, place_captions
from regkern_core.formats.pictures.routes import centres, route

CHARACTERS = [*"Σɛ∅:$`01ab,;|\\ \n\r\t␣ελ[](){}<>&\"'/-+=@#%?.→é😀"]
WORDS = ["gum", "5c", "a b", "0-9", "a,b", "eps", "in/out", "a->b", "<b>", "&amp;", "\\n", "=1+1", "label", "1E+11"]
MARKUP = '</text><script>"&amp; \\input{x}$ -> __start0 doublecircle\\'


def as_file(text):
    return io.BytesIO(text.encode())


def nasty_alphabets(count):
    rng = random.Random(0)
    return [rng.sample(CHARACTERS + WORDS * (turn % 2), rng.randint(1, 4)) for turn in range(count)]


@pytest.mark.parametrize("write", [formats.to_jflap, formats.to_dot, formats.to_json])
def test_automata_read_back_exactly(write):
    for seed, alphabet in enumerate(nasty_alphabets(300)):
        dfa = random_dfa(1 + seed % 3, alphabet, seed)
        assert formats.read_automaton(as_file(write(dfa))) == dfa


@pytest.mark.parametrize("write", [formats.to_jflap, formats.to_dot, formats.to_json])
def test_drawings_keep_names_empty_moves_and_unused_symbols(write):
    states = [State(MARKUP, False, 50.0, 60.0), State("b", True, 200.0, 60.0)]
    drawing = Drawing(states, 1, [Arrow(0, 1, "ε,0"), Arrow(1, 0, "1")], "01z")
    opened = formats.open_automaton(as_file(write(drawing)))
    assert opened.dfa == drawing.to_dfa().dfa
    assert [state.name for state in opened.drawing.states] == [MARKUP, "b"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_aalpy_reads_our_dot(tmp_path):
    from aalpy.utils import load_automaton_from_file

    dfa = random_dfa(6, ["a", "gum", ","], 3)
    drawing = Drawing.from_dfa(dfa)
    renamed = Drawing([state._replace(name=MARKUP + state.name) for state in drawing.states], 0, drawing.arrows)
    (tmp_path / "a.dot").write_text(formats.to_dot(renamed, source="/?x=label->__start0"))
    theirs = load_automaton_from_file(tmp_path / "a.dot", "dfa")
    for word in itertools.product(dfa.alphabet, repeat=4):
        assert theirs.execute_sequence(theirs.initial_state, word)[-1] == dfa.accepts(word)
    assert len(pydot.graph_from_dot_data(formats.to_dot(renamed))[0].get_edges()) == 6 * 3 + 1


def test_jflap_gets_one_symbol_to_a_transition_and_real_positions():
    root = ElementTree.fromstring(formats.to_jflap(DFA("a, ", [[0, 0, 1], [1, 1, 1]], [True, False])))
    assert sorted(read.text for read in root.iter("read")) == [*"  ,,aa"]
    assert len({float(state.findtext("x")) for state in root.iter("state")}) == 2


def test_jflap_refuses_what_it_cannot_say():
    with pytest.raises(InputError, match="cannot hold"):
        formats.to_jflap(DFA("\0", [[0]], [True]))
    with pytest.raises(InputError, match="no label"):
        formats.to_jflap(Drawing([State("p")], 0, [Arrow(0, 0)]))


def test_pictures_merge_parallel_arrows_and_bend_opposite_ones():
    arrows = [Arrow(0, 1, "a"), Arrow(0, 1, "b"), Arrow(1, 0, "c"), Arrow(1, 1, "ε")]
    drawing = Drawing([State("q0"), State("q1", True)], 0, arrows)
    picture = ElementTree.fromstring(formats.to_svg(drawing))
    assert [text.text for text in picture.findall(".//{*}text")] == ["a, b", "c", "ε", "q0", "q1"]
    assert len(picture.findall(".//{*}circle")) == 3
    tikz = formats.to_tikz(drawing)
    assert (tikz.count("bend left"), tikz.count("loop"), tikz.count("accepting"), tikz.count("{a, b}")) == (2, 1, 1, 1)


def test_pictures_show_symbols_and_names_as_people_read_them():
    drawing = Drawing([State(""), State("7"), State("odd")], 0, [Arrow(0, 1, r"\\,eps"), Arrow(1, 2, r"{a,b},\,")])
    texts = [text.text for text in ElementTree.fromstring(formats.to_svg(drawing)).findall(".//{*}text")]
    assert texts == ["\\, ε", "a, b, ‘,’", "q0", "q7", "odd"]
    assert formats.to_tikz(drawing).count(r"\textbackslash") == 1


@pytest.mark.parametrize("dfa", [*map(tomita, range(1, 8)), *(random_dfa(4, "abc", seed) for seed in range(10))])
def test_labels_do_not_collide(dfa):
    drawing = formats.placed(dfa)
    for first, second in itertools.combinations(place_captions(route(drawing)[0], centres(drawing)), 2):
        gap, room = first.centre - second.centre, half_size(first.text) + half_size(second.text)
        assert abs(gap.real) > room.real or abs(gap.imag) > room.imag


@pytest.mark.skipif(not shutil.which("pdflatex") and "CI" not in os.environ, reason="pdflatex is not installed")
def test_tikz_compiles(tmp_path):
    names = ["q₀", "q′", "α", "Σ", "x²", "q_1", "é ñ ő ą", "中😀", MARKUP, "".join(map(chr, range(128)))]
    states = [State(name, place % 2 == 0) for place, name in enumerate(names)]
    arrows = [Arrow(place, (place + 1) % len(names), label) for place, label in enumerate([*names[:8], r"\\", "ɛ"])]
    pictures = [formats.to_tikz(Drawing(states, 0, arrows), source="/?a=%\n\\bad"), formats.to_tikz(tomita(5))]
    characters = [*latex._IN_TEXT, *latex._IN_MATHS, *map(chr, [*range(0xA0, 0x400), *range(0x2070, 0x20A0)])]
    body = "\n".join([*pictures, *map(latex.latex_text, characters)])
    preamble = r"\documentclass{article}" + pictures[0].splitlines()[0].removeprefix("%")
    (tmp_path / "a.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}", encoding="ascii")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-draftmode", "a.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=False)
    assert result.returncode == 0, result.stdout[-2000:]


def test_every_file_can_say_where_it_came_from():
    link, dfa = "http://127.0.0.1/?v=1&drawing=a--b&regex=0%2B1", tomita(3)
    for kind, write in formats.writers(formats.AUTOMATON_FORMATS + formats.PICTURE_FORMATS):
        text = write(dfa, source=link)
        assert link in text.replace("%2D", "-")
        if kind.read:
            assert formats.read_automaton(as_file(text)) == dfa
    ElementTree.fromstring(formats.to_svg(dfa, source=link))
    for _, write in formats.writers(formats.SAMPLE_FORMATS):
        sample = formats.read_sample(as_file(write(["01", "", "1"], [1, 0, None], source=link)))
        assert (sample.words, sample.labels) == (["01", "", "1"], [True, False, None])
    assert formats.table_csv(pd.DataFrame({"m": [1, 2]}), source=link) == f"m,source\n1,{link}\n2,\n"


def test_a_suffix_picks_the_writer():
    assert formats.writer_for("a/b.JFF", formats.AUTOMATON_FORMATS) is formats.to_jflap
    with pytest.raises(InputError, match=r"\.jff, \.dot, \.json"):
        formats.writer_for("b.att", formats.AUTOMATON_FORMATS)


def test_markup_stays_text_in_pictures():
    drawing = Drawing([State(MARKUP + "\0")], 0, [Arrow(0, 0, MARKUP)])
    picture = ElementTree.fromstring(formats.to_svg(drawing))
    assert picture.find(".//{*}script") is None
    assert picture.findall(".//{*}text")[1].text == MARKUP + r"\x00"
    tikz = formats.to_tikz(drawing)
    assert r"\input" not in tikz
    assert r"\textbackslash{}input\{x\}\$" in tikz


@pytest.mark.parametrize("dfa", [tomita(3), tomita(5), count_ones(7), random_dfa(30, "abc", 0), count_ones(5000)])
def test_layout_keeps_states_apart(dfa):
    states = formats.layout(Drawing.from_dfa(dfa)).states
    points = np.array([complex(state.x, state.y) for state in states[:100]])
    assert np.abs(points[:, None] - points)[np.triu_indices(len(points), 1)].min() > 95
    assert points[0].real < points.real.mean()
    assert min(points.real.min(), points.imag.min()) > 0


def test_an_empty_drawing_can_be_written():
    assert formats.open_automaton(as_file(formats.to_json(formats.layout(Drawing())))).drawing == Drawing()
    assert "<circle" not in formats.to_svg(Drawing())


@pytest.mark.parametrize("write", [formats.sample_csv, formats.sample_abbadingo])
def test_samples_read_back(write):
    rng = random.Random(1)
    for alphabet in nasty_alphabets(1000):
        words = [tuple(rng.choices(alphabet, k=rng.randrange(4))) for _ in range(rng.randint(1, 5))]
        labels = rng.choices([True, False, None], k=len(words))
        for hint in None, alphabet:
            sample = formats.read_sample(as_file(write(words, labels)), alphabet=hint)
            assert (list(map(tuple, sample.words)), sample.labels) == (words, labels)


@pytest.mark.parametrize("write", [formats.sample_csv, formats.sample_abbadingo])
def test_labels_are_never_rounded_to_a_verdict(write):
    for labels in np.array([1, np.nan, 0]), pd.array([True, None, False]), [1, None, -1]:
        assert formats.read_sample(as_file(write(["a", "b", "ab"], labels))).labels == [True, None, False]
    for labels in [1, 2], ["yes", "no"], [0, -1], [0.5, 1]:
        with pytest.raises(InputError, match="label"):
            write(["a", "b"], labels)


def test_words_that_look_like_notation_read_back():
    for word in "eps", "Λ", "'01'", "(a)", "[0, 1]", '="0"', "-", "'01", "e\u0301", "\u2126\u200b":
        assert formats.read_sample(as_file(formats.sample_csv([word, "0"], [None, True]))).words == [word, "0"]


def test_predictions_are_a_sample_with_no_formulas():
    words = ["=1+1", "+1", "-1", "@a", "\t=1", "007"]
    text = formats.predictions_csv(words, np.arange(6) % 2 == 0, np.linspace(-1, 1, 6))
    rows = list(csv.reader(io.StringIO(text)))
    assert not any(re.match(r"[=+\-@\t]", row[0]) for row in rows)
    assert rows[1][1:] == ["1", "-1.0"]
    assert formats.read_sample(as_file(text)).words == words


def test_table_csv_guards_text_and_leaves_numbers():
    table = pd.DataFrame({"=name": ["@x", "plain"], "error": [-0.5, None]}, pd.Index([10, 20], name="m"))
    assert formats.table_csv(table) == "m,'=name,error\n10,'@x,-0.5\n20,plain,\n"


@pytest.mark.parametrize("write", [formats.to_dot, formats.to_jflap, formats.to_json, formats.to_svg, formats.to_tikz])
def test_a_writer_that_is_given_a_reading_asks_for_its_dfa(write):
    with pytest.raises(InputError, match=r"Pass its `\.dfa`"):
        write(formats.from_regex("0*"))


@pytest.mark.parametrize("write", [formats.sample_csv, formats.sample_abbadingo])
@pytest.mark.parametrize(
    ("words", "message"), [(["0"], "needs one label"), ("01", "list of words"), ([1, 10], "not 1")]
)
def test_words_that_do_not_fit_their_labels_are_refused(write, words, message):
    with pytest.raises(InputError, match=message):
        write(words, [1, 0])
