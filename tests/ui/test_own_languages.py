"""Expressions, drawings and files that a visitor brings: what they do to the settings, and what is said of them."""

import csv
import math
import random
from itertools import combinations
from urllib.parse import urlencode

import pytest

from pages.ui.figures import target as figures
from pages.ui.pipeline import links, predictions
from pages.ui.pipeline.drawings import answered, count_arrows
from pages.ui.pipeline.families import target
from pages.ui.pipeline.own_files import Upload, read_automaton_file, read_test_file, read_training_file
from pages.ui.settings.attachments import attach_drawing
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, KNOWN, KNOWN_NOISY, TEST_FILE, TRAIN_FILE
from pages.ui.settings.values import Settings
from regkern_core import DFA, InputError, random_dfa
from regkern_core.formats import Arrow, Drawing, State, from_regex, label_question, to_json
from tests.ui.reading import markup

SAMPLE = "0,1\n00,1\n000,1\n0000,1\n1,0\n11,0\n111,0\n1111,0\n"


def bring(s, read, *contents):
    return s.but(read(s, Upload("a file", tuple(content.encode() for content in contents))).changes)


def drawn(drawing):
    return Settings().but({TARGET: "drawn", DRAWING: attach_drawing(drawing)})


def with_known_target(expression, sample=SAMPLE):
    drawing = attach_drawing(Drawing.from_dfa(from_regex(expression).dfa))
    return bring(Settings(), read_training_file, sample).but({DRAWING: drawing, KNOWN: True})


def test_a_test_file_goes_with_its_training_file():
    s = bring(bring(Settings(), read_training_file, SAMPLE), read_test_file, "01,0\n00000,1\n")
    assert bring(s, read_training_file, SAMPLE)[TEST_FILE] == s[TEST_FILE]
    assert bring(s, read_training_file, SAMPLE + "10,0\n")[TEST_FILE] is None


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (["string,label\n01,?\n10,?\n"], "label"),
        (["string,label\n0,yes\n00,yes\n000,yes\n1,?\n"], "Add some rejected strings"),
        (["", "1\n11\n111\n"], "Add some accepted strings"),
    ],
)
def test_a_training_file_needs_both_labels(contents, cause):
    with pytest.raises(InputError, match=cause):
        bring(Settings(), read_training_file, *contents)


def test_two_lists_are_a_sample():
    sample = bring(Settings(), read_training_file, "ε\n00\n", "0\n000\n")[TRAIN_FILE].need()
    assert dict(zip(sample.words, sample.labels, strict=True)) == {"": True, "00": True, "0": False, "000": False}


@pytest.mark.parametrize(("known", "family"), [(True, "sample"), (False, "drawn")])
def test_an_automaton_replaces_a_sample_unless_it_is_its_target(known, family):
    s = bring(Settings(), read_training_file, SAMPLE).but({KNOWN: known})
    assert bring(s, read_automaton_file, to_json(DFA("01", [[0, 0]], [True])))[TARGET] == family


def test_a_known_target_must_agree_with_the_labels():
    assert target(with_known_target("0*")).notes == ()
    nearly = with_known_target("000*")
    with pytest.raises(InputError, match=r"contradicts 1 of the 8 labels.*rejects 0, which is labelled in"):
        target(nearly)
    assert "contradicts 1 of the 8" in target(nearly.but({KNOWN_NOISY: True})).notes[0]
    with pytest.raises(InputError, match="accepts 00000, which is labelled out"):
        target(bring(with_known_target("0*"), read_test_file, "string,label\n00000,0\n01,0\n10,0\n"))


@pytest.mark.parametrize(("expression", "cause"), [("1*", "contradicts 8 of"), ("a*b", r"reads only \{a, b\}")])
def test_wrong_labels_do_not_excuse_an_unrelated_automaton(expression, cause):
    with pytest.raises(InputError, match=cause):
        target(with_known_target(expression).but({KNOWN_NOISY: True}))


def test_predictions_keep_the_ids_of_both_files():
    numbered = "".join(f"r{number},{row}\n" for number, row in enumerate(SAMPLE.split()))
    s = bring(Settings(), read_training_file, f"id,string,label\n{numbered}first,00000,?\n")
    s = bring(s, read_test_file, "id,string,label\nsecond,11111,?\n")
    rows = csv.DictReader(predictions.writer(s)().splitlines())
    assert [(row["id"], row["string"]) for row in rows] == [("first", "00000"), ("second", "11111")]


def test_examples_do_not_repeat_when_rows_do():
    shown = figures.examples(bring(Settings(), read_training_file, "0,1\n" * 9 + SAMPLE))
    assert [shown.count(f">{word}</code>") for word in ("0", "00", "1111")] == [1, 1, 1]


def test_a_long_symbol_is_cut_with_an_ellipsis():
    assert figures.alphabet_sentence(("a", "acknowledgement")) == "The alphabet is {a, acknowledgeme…}."


def test_every_string_ends_in_a_minimal_state_that_bears_the_name_of_its_own():
    chance = random.Random(0)
    for seed in range(30):
        dfa = random_dfa(3, "01", seed)
        plain = Drawing.from_dfa(dfa)
        start = chance.randrange(3)
        states = [state._replace(name=name) for state, name in zip(plain.states, "xyz", strict=True)]
        found = target(drawn(Drawing(states, start, plain.arrows)))
        word = "".join(chance.choices("01", k=6))
        state = start
        for symbol in word:
            state = dfa.transitions[state, int(symbol)]
        assert "xyz"[state] in found.state_names[found.dfa.path(word)[-1]].split(",")


@pytest.mark.parametrize(
    ("names", "label", "expected"),
    [("pq", "0", ("p", "q", "sink")), ("01", "0", ("q0", "q1", "sink")), ("pp", "0", ()), ("pq", "0,ε", ())],
)
def test_states_are_named_only_where_that_is_clear(names, label, expected):
    drawing = Drawing([State(names[0]), State(names[1], True)], 0, [Arrow(0, 1, label)])
    assert target(drawn(drawing)).state_names == expected


@pytest.mark.parametrize(
    ("expression", "inside", "alphabet"), [(".*a", "aa", "a"), ("0U1", "0U1", "01U"), ("(0+1)*1", "01", "01")]
)
def test_a_released_link_keeps_its_expression_s_meaning(expression, inside, alphabet):
    _, s = links.open_link("/?" + urlencode({"v": 1, "target": "regex", "regex": expression, "plus": "auto"}))
    assert (target(s).dfa.accepts(inside), set(target(s).dfa.alphabet)) == (True, set(alphabet))
    assert links.open_link(links.to_link(s, "learn"))[1] == s


def test_spelling_a_label_out_leaves_the_other_states_where_they_were():
    states = State("p", False, 0, 0), State("q", True, 150, 0)
    drawing = Drawing(states, 0, [Arrow(0, 1, "011"), Arrow(1, 1, "011")])
    mended = answered(drawing, label_question(drawing).readings[0])
    assert mended.to_dfa().dfa.minimize() == from_regex("(011)+").dfa
    assert mended.states[:2] == states
    assert min(math.dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(mended.states, 2)) > 100


def test_arrows_are_counted_without_drawing_them():
    for dfa in (random_dfa(6, "abcd", seed) for seed in range(10)):
        assert count_arrows(dfa) == len(Drawing.from_dfa(dfa).arrows)


def press(app, label):
    next(button for button in app.button if label in button.label.replace("\\", "")).click().run()
    assert not app.exception


def settings_of(app):
    return app.session_state["_settings"]


def test_an_expression_s_questions_are_asked_in_turn_and_the_answers_go_into_the_link(render):
    app = render("target", "target.way=type")
    app.text_input(key="typed-expression").set_value("a+Σ")
    press(app, "Use it")
    press(app, "{a, b}")
    assert settings_of(app)[TARGET] == "divisible"
    press(app, "one or more")
    _, reopened = links.open_link(links.to_link(settings_of(app), "learn"))
    assert target(reopened).dfa == from_regex("aa*(a|b)").dfa

    app.text_input(key="typed-expression").set_value("a+b")
    press(app, "Use it")
    assert "could mean" in app.info[0].value


def test_a_file_s_question_is_asked_before_anything_changes(render):
    app = render("target", "target.way=open")
    app.text_area[0].set_value('digraph { start -> p; q [shape=doublecircle]; p -> q [label=x]; q -> q [label="Σ"] }')
    press(app, "Read it")
    assert settings_of(app)[DRAWING] is None
    app.text_input(key="symbols-drawing").set_value("x,y").run()
    assert target(settings_of(app)).dfa == from_regex("x(x|y)*").dfa


RING_ATT = "".join(f"{q} {(7 * q + 1) % 400} a\n{q} {(q + 1) % 400} 10\n" for q in range(400)) + "3\n"
RING_JFLAP = "<structure><type>fa</type>{}</structure>".format(
    "".join(
        f'<state id="{q}"><label>ring</label>{"<final/>" if q else "<initial/>"}</state>'
        f"<transition><from>{q}</from><to>{(q + 1) % 400}</to><read>ba,ab,d,c</read></transition>"
        for q in range(400)
    )
)


# These are what release 0.1.0 put in its links.
@pytest.mark.parametrize(
    ("text", "in_link"),
    [(RING_ATT, "~b2ac01e43e1043c9~ring"), (RING_JFLAP, "~81c914893e24b457~ring")],
    ids=["AT&T", "JFLAP"],
)
def test_a_released_link_knows_its_file(text, in_link):
    _, s = links.open_link("/?" + urlencode({"v": 1, "target": "drawn", "drawing": in_link}))
    assert read_automaton_file(s, Upload("ring", (text.encode(),))).fits_link
    assert not read_automaton_file(
        s, Upload("ring", (text.replace("3\n", "4\n").replace(",d", "").encode(),))
    ).fits_link


def test_only_another_file_than_the_link_s_is_warned_of(render):
    for text, warns in (RING_ATT, False), (RING_ATT + "4", True):
        app = render("target", "target.way=open&target=drawn&drawing=~b2ac01e43e1043c9~ring")
        app.text_area[0].set_value(text)
        press(app, "Read it")
        assert any("not the file" in warning.value for warning in app.warning) == warns


def test_a_sample_s_question_shows_how_each_reading_begins(render):
    app = render("target", "target.way=sample")
    app.text_area(key="lists-train_file-accepted").set_value("00\n\n0000")
    app.text_area(key="lists-train_file-rejected").set_value("0\n000")
    press(app, "Read the lists")
    assert settings_of(app)[TRAIN_FILE] is None
    shown = markup(app)
    assert "5 strings over" in shown
    assert "4 strings over" in shown
    app.button(key="reading-train_file-0").click().run()
    assert settings_of(app)[TARGET] == "sample"


def test_a_refused_sample_leaves_the_good_one_and_its_undo(render):
    app = render("target", "target.way=sample")
    app.text_area(key="lists-train_file-accepted").set_value("0\n00\n000")
    app.text_area(key="lists-train_file-rejected").set_value("1\n11\n111")
    press(app, "Read the lists")
    good = settings_of(app)
    assert len(good[TRAIN_FILE].need().words) == 6
    app.text_area(key="paste-train_file").set_value("string,label\n0,yes\n00,yes\n000,yes")
    press(app, "Read it")
    assert "both kinds" in app.error[0].value
    assert settings_of(app) == good
    press(app, "Undo this file")
    assert settings_of(app)[TRAIN_FILE] is None
