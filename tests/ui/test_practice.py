"""The three games without a browser: their rules, their links, and what must stay hidden."""

import hashlib
import itertools
import random
import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from pages.ui.figures import practice_feedback as feedback
from pages.ui.figures.lesson.export import web_page
from pages.ui.pipeline import links
from pages.ui.pipeline.lessons import Lesson, Scene
from pages.ui.pipeline.practice import exercises, judging, packing, progress, teaching, work
from pages.ui.pipeline.practice.guesses import read_guess, with_check, with_reading
from pages.ui.pipeline.practice.ladders import LADDERS
from pages.ui.pipeline.practice.strings import strings_for
from pages.ui.pipeline.practice.work import Attempt, Statement, Teaching
from pages.ui.settings.values import Settings
from pages.ui.settings.views.practice import EXERCISE_OF, GAME, TO_GUESS, WORK
from pages.ui.widgets import take_home
from regkern_core import DFA, InputError, count_ones, divisible, from_regex, random_dfa
from regkern_core.formats import Arrow, Drawing, Question, State, placed
from tests.ui.reading import markup

BITS = ("0", "1")

# What follows is released. It is never edited: every later release must read it so.
LANGUAGES = {
    "guess": [
        lambda w: w.endswith("1"),
        lambda w: w.count("a") % 2 == 0,
        lambda w: "00" in w,
        lambda w: w.endswith("ab"),
        lambda w: w.count("1") == 2,
        lambda w: list(w) == sorted(w),
        lambda w: w.count("a") % 2 == 0 and w.count("b") % 2 == 1,
        lambda w: w != "" and w[0] == w[-1],
        lambda w: int("0" + w, 2) % 5 == 0,
        lambda w: w[-3:-2] == "1",
    ],
    "beat": [
        lambda w: w.startswith("a"),
        lambda w: w.count("1") % 2 == 1,
        lambda w: "bb" not in w,
        lambda w: len(w) % 3 == 0,
        lambda w: "aba" in w,
        lambda w: w.endswith("1") and w.count("0") % 2 == 0,
        lambda w: "0" not in w[::2],
        lambda w: (w.count("a") - w.count("b")) % 3 == 0,
    ],
}
SEVENS = "v1.eNqrVkrMKchITEotUbKKVjJQ0lEyVIrVUUpJSwTyo6MNdAxjdaKNdIyBpImOKZA00zEAkoY6RkDSWMcESJrqmMWChQwQMDa2FgBMABcV"
SEVENS_SOLVED = (
    "v1.eNpFkFtPwkAQhf-KmeeNmb10iby1UpPSFINAiTY81LYBqQgUFZHw3529qGmyOfPtzJmzPcPyozkcrj75dTPad3nbZWm1Sqbx9n32nKb5ejjG1_iU"
    "J10-m-2Gk-P0tNXZqA6_1nWZjurkFO2SzX36FCJ-x2G7fdQP7WAyz6p4Muz2m2x-uxofx9mgFHfLKAujKof-GequPL68LaFfFAXsERhnN8iExgWjmgOj"
    "QiHjPQeEAbKH1GRraRskMT-hDFCaJjwILODUwR3QvxaKPBekiwLpBAS6pjkG3CjOhGecSc8EU54JFngmmfZMGhfLlHFBp4RngXFBp5Rn2rigU9oyCgTl"
    "oW1q-iEAhDg3p-mBatVU7qYwkbmLu7AJzUv-qGDSrg6sMbrH2IDKrtd-5v-jvZfLD2QOg7g"
)
BEATEN_AND_TAUGHT = (
    "v1.eNpFTUEKwzAM-0rRsfPBaW_5Ssgha81aNraQdGyl5O_zmrLZIMsSQhvOEpamg93wCissljUKCPKOSXKeH3fVuDUnblWNt2fWP0nUlP7DJMNVRlin"
    "w2Q8ue7AXrFX1KOGLnvvC2GRMEwNm29jDvOeBXafHPjHDIgPxn9qqu8J4ZLkaK7FVa-nlA833Tsc"
)
STRINGS_OF_THE_LADDER = "f95d892809d0d3b1"


def words(alphabet, longest):
    return ["".join(word) for length in range(longest + 1) for word in itertools.product(alphabet, repeat=length)]


def at(game, name, packed_work=""):
    return links.open_link("/" + exercises.link_to(game, name, packed_work))[1]


def said(app):
    return re.sub("<[^>]+>", "", markup(app))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


@pytest.mark.parametrize("game", LADDERS)
def test_a_ladders_numbers_keep_their_languages(game):
    for number, is_in in enumerate(LANGUAGES[game], start=1):
        dfa = exercises.named(game, str(number)).dfa
        assert all(dfa.accepts(word) == is_in(word) for word in words(dfa.alphabet, 7)), number


def test_released_exercises_and_work_open_whole():
    s = at("guess", SEVENS, SEVENS_SOLVED)
    attempt = work.attempt(s)
    assert exercises.exercise(s).dfa == attempt.drawing.to_dfa().dfa == divisible(7)
    assert attempt.drawing.states[0] == State("q0", True, 90, 260)
    assert (attempt.asked, attempt.checked) == (("", "111", "10"), (divisible(2), divisible(7)))

    attempt = work.attempt(at("beat", "2", BEATEN_AND_TAUGHT))
    assert read_guess(attempt, BITS).minimal == attempt.checked[0] == from_regex("0*11*0*").dfa
    now = teaching.position(work.teaching(at("teach", "01", BEATEN_AND_TAUGHT)), BITS)
    assert (now.is_finished, now.hypothesis) == (True, count_ones(2))


def test_a_stored_link_keeps_its_strings():
    drawn = [strings_for(LADDERS["beat"][str(number)].dfa) for number in range(1, 9)]
    listed = [(list(strings.shown.items()), list(strings.unseen.items())) for strings in drawn]
    assert hashlib.sha256(repr(listed).encode()).hexdigest()[:16] == STRINGS_OF_THE_LADDER


def automata_that_fit(strings, most_states):
    """Every DFA of at most so many states that labels `strings` rightly, by brute force. Unused arrows are absent."""
    listed = sorted(strings, key=len)

    def extend(done, arrows, accepts, n_states):
        if done == len(listed):
            yield arrows, accepts
            return
        state = 0
        for symbol in listed[done]:
            if (state, symbol) not in arrows:
                for to in range(min(n_states + 1, most_states)):
                    yield from extend(done, arrows | {(state, symbol): to}, accepts, max(n_states, to + 1))
                return
            state = arrows[state, symbol]
        if accepts.get(state, strings[listed[done]]) == strings[listed[done]]:
            yield from extend(done + 1, arrows, accepts | {state: strings[listed[done]]}, n_states)

    return extend(0, {}, {}, 1)


@pytest.mark.parametrize("name", LADDERS["beat"])
def test_a_ladders_sample_leaves_no_other_answer_as_small(name):
    dfa = LADDERS["beat"][name].dfa
    [(arrows, _)] = automata_that_fit(strings_for(dfa).shown, dfa.n_states)
    assert len(arrows) == dfa.transitions.size


@pytest.mark.parametrize(
    "dfa",
    [
        from_regex("01").dfa,
        from_regex("(a{50})*").dfa,
        from_regex("0{40}(0|1)*").dfa,
        DFA(["coin", "<b>", " "], [[1, 0, 0], [1, 1, 0]], [False, True]),
        random_dfa(60, "abc", 1).minimize(),
    ],
)
def test_any_language_makes_an_exercise(dfa, render):
    name = exercises.name_for(dfa)
    assert exercises.named("beat", name).dfa == dfa
    shown, unseen = strings_for(dfa)
    assert set(shown.values()) == {True, False}
    assert unseen and not shown.keys() & unseen.keys()
    assert all(dfa.accepts(word) == is_in for word, is_in in (shown | unseen).items())
    for game in LADDERS:
        s = at(game, name)
        asked = tuple(shown)[:3]
        s = s.but(work.with_attempt(s, Attempt(asked=asked, checked=(dfa,))))
        assert work.attempt(s).asked == asked
        app = render("practice", links.to_query(s, "practice"))
        assert "That is the language" in said(app)
        assert 'word"><b>' not in markup(app)


@pytest.mark.parametrize(("dfa", "why"), [(divisible(1), "nothing to find"), (divisible(101), "limit is 100")])
def test_a_language_that_makes_no_exercise_is_refused(dfa, why):
    with pytest.raises(InputError, match=why):
        exercises.name_for(dfa)


def test_a_random_exercise_has_the_size_of_its_level():
    for level, n_states in exercises.RANDOM_STATES.items():
        drawn = {exercises.named("guess", exercises.random_name(level, seed)).dfa for seed in range(5)}
        assert len(drawn) > 1 and {dfa.n_states for dfa in drawn} == {n_states}


def test_set_as_an_exercise_carries_nothing_but_the_exercise(render):
    app = press(render("target", "target=divisible&divisor=7&m=77"), "Set as an exercise")
    link = app.code[-1].value
    assert links.parse_query(link.partition("?")[2]).keys() == {"v", GAME.key, TO_GUESS.key}
    page, s = links.open_link(link)
    assert (page, exercises.exercise(s).dfa, list(s.changed())) == ("practice", divisible(7), [TO_GUESS])
    assert "target" not in links.to_query(s, "practice")


@pytest.mark.parametrize("game", LADDERS)
def test_an_unsolved_exercise_does_not_show_its_answer(game, render, shown):
    link = "/" + exercises.link_to(game, "3")
    app = render("practice", link.partition("?")[2])
    handout = web_page(Lesson("", (Scene("", link),))).rpartition('<script type="application/json">')[2]
    for text in shown(app), handout:
        assert LADDERS[game]["3"].answer not in text
        assert "<svg" not in text and "u003csvg" not in text
    assert ("abab" in handout) == (game == "beat")
    assert LADDERS[game]["3"].answer in said(press(app, "Show the answer"))
    assert "Show the answer" not in [button.label for button in render("practice", {TO_GUESS.key: SEVENS}).button]


def test_a_scene_or_a_handout_keeps_neither_work_nor_target(render):
    app = render("practice", {TO_GUESS.key: SEVENS, WORK.key: SEVENS_SOLVED, "divisor": "7"})
    kept = []
    with patch.object(take_home, "web_page", lambda lesson, *_: kept.append(lesson.scenes[0].link) or ""):
        press(app, "Save as page")
    assert [links.open_link(link)[1].changed() for link in kept] == [{TO_GUESS: SEVENS}]


def test_a_counterexample_is_shortest_and_follows_the_students_own_states():
    target = LADDERS["guess"]["1"].dfa
    drawing = Drawing(
        [State("yes", True), State("no")], 1, [Arrow(1, 1, "0"), Arrow(1, 0, "1"), Arrow(0, 1, "0")], BITS
    )
    attempt = with_check(with_check(Attempt(drawing=drawing), BITS), BITS)
    assert judging.counterexamples(attempt, target) == ["11"]
    note = feedback.counterexample("11", target, read_guess(attempt, BITS), attempt.checked[0])[0]
    assert "no → yes → sink" in note and "rejects it" in note


@pytest.mark.parametrize(
    ("arrows", "verdict"),
    [
        ([(0, 1, "1"), (1, 1, "0,1")], "is minimal: it has 3 states, counting the sink"),
        ([(0, 1, "1"), (1, 1, "0,1"), (0, 2, "0"), (2, 2, "Σ")], "is minimal: it has 3 states, and"),
        ([(0, 1, "1"), (1, 1, "0,1"), (0, 2, "0")], "not minimal: it has 4 states"),
        ([(0, 1, "1"), (1, 1, "0,1"), (0, 2, "1")], "nondeterministic"),
        ([(0, 1, "0")], "no longer right"),
    ],
)
def test_minimality_is_judged_on_what_was_drawn(arrows, verdict):
    states = [State(f"q{state}", state == 1) for state in range(1 + max(to for _, to, _ in arrows))]
    guess = read_guess(Attempt(drawing=Drawing(states, 0, [Arrow(*arrow) for arrow in arrows], BITS)), BITS)
    assert verdict in feedback.minimality(guess, from_regex("1(0|1)*").dfa)


def test_an_unclear_guess_is_asked_about_and_a_foreign_symbol_refused():
    def looping(label):
        return Attempt(drawing=Drawing([State("p", True)], 0, [Arrow(0, 0, label)], BITS))

    for attempt, meant in (Attempt("type", expression="0+1"), ["0|1", "00*1"]), (looping("01"), ["(0|1)*", "(01)*"]):
        question = read_guess(attempt, BITS)
        assert isinstance(question, Question)
        readings = [read_guess(with_reading(attempt, reading), BITS).minimal for reading in question.readings]
        assert readings == [from_regex(expression).dfa for expression in meant]
    for attempt in Attempt("type", expression="0x"), looping("x"):
        with pytest.raises(InputError, match="x") as refusal:
            with_check(attempt, BITS)
        assert "add" not in str(refusal.value).lower()


def test_the_machine_wins_against_a_poor_guess(render):
    app = render("practice", "practice.game=beat&practice.beat=3")
    assert "Draw an automaton first" in press(app, "Hand in").error[0].value
    app.button_group[1].set_value("type").run()
    app.text_input[0].set_value("(a|b)*").run()
    assert "gets 20 of 40 right" in said(app) and "unseen" not in said(app)
    assert "The machine wins." in said(press(app, "Hand in"))
    assert "50.0%50.0%" in said(app)


def teach(is_in, alphabet, so_far):
    """The work once a truthful teacher has nothing more to say."""
    while True:
        now = teaching.position(so_far, alphabet)
        if now.question is not None:
            so_far = teaching.answering(so_far, Statement(now.question, is_in(now.question)))
            continue
        wrong = [word for word in words(alphabet, 8) if now.hypothesis.accepts(word) != is_in(word)]
        if not wrong:
            return so_far
        so_far = teaching.telling(so_far, alphabet, wrong[0], is_in(wrong[0]))
        assert so_far.disputed is None


@pytest.mark.parametrize("seed", range(5))
def test_lstar_learns_from_a_teacher_who_slips_and_takes_it_back(seed):
    target = random_dfa(4, "01", seed).minimize()
    slip = random.Random(seed).choice(["", "0", "1"])
    so_far = Teaching(tuple(Statement(word, target.accepts(word) != (word == slip)) for word in ["", "0", "1"]))
    disputing = teaching.telling(so_far, BITS, slip, target.accepts(slip))
    assert (disputing.said, disputing.disputed.word) == (so_far.said, slip)
    assert teaching.settled(disputing, keep_new=False) == so_far

    taught = teach(target.accepts, BITS, teaching.settled(disputing, keep_new=True))
    assert not teaching.position(taught, BITS).is_finished
    assert teaching.position(replace(taught, agreed=target), BITS).is_finished
    assert not teaching.position(replace(taught, agreed=divisible(7)), BITS).is_finished
    with pytest.raises(InputError, match="no counterexample"):
        teaching.telling(taught, BITS, "0101010", target.accepts("0101010"))


def test_one_link_has_room_for_both_ladders_and_moving_loses_nothing():
    s = at("guess", SEVENS)
    attempts = {}
    for game, ladder in LADDERS.items():
        for name, rung in ladder.items():
            s = s.but({GAME: game})
            s = s.but(progress.moving_to(s, name))
            asked = tuple(words(rung.dfa.alphabet, 4)[:25]) if game == "guess" else ()
            wrong = tuple(random_dfa(3, rung.dfa.alphabet, len(attempts) + 100 * n).minimize() for n in range(2))
            attempts[game, name] = Attempt(drawing=placed(rung.dfa), asked=asked, checked=(*wrong, rung.dfa))
            s = s.but(work.with_attempt(s, attempts[game, name]))
    s = links.open_link(links.to_link(s, "learn"))[1]
    for (game, name), attempt in attempts.items():
        assert work.attempt(s.but({GAME: game, EXERCISE_OF[game]: name})) == attempt
    statuses = [standing.status for standing in progress.standings(s.but({GAME: "guess"})).values()]
    assert statuses == ["solved"] * len(LADDERS["guess"]) + [""]


def test_leaving_a_lesson_for_its_exercise_keeps_the_visitors_own_work():
    own = at("guess", SEVENS, SEVENS_SOLVED)
    for scene in at("beat", "2", BEATEN_AND_TAUGHT), at("teach", "01", BEATEN_AND_TAUGHT), at("guess", SEVENS):
        opened = own.but(progress.bringing_in(own, scene))
        assert work.key_of(opened) == work.key_of(scene)
        assert work.all_work(opened) == work.all_work(own) | work.only_this(scene)


def test_a_scene_keeps_its_work_apart_until_it_is_opened_in_the_app(render):
    app = render("lesson", {"lesson.scene": "exercise", WORK.key: SEVENS_SOLVED})
    next(group for group in app.button_group if "practice-way" in group.key).set_value("type").run()
    assert app.session_state["_settings"][WORK] == SEVENS_SOLVED
    opened = press(app, "Open in the app").session_state["_settings"]
    assert work.attempt(opened).way == "type"
    assert f"guess {SEVENS}" in work.all_work(opened)


def test_a_full_link_refuses_more():
    coin = random.Random(0)
    asked = tuple(format(coin.getrandbits(200), "b") for _ in range(300))
    with pytest.raises(InputError, match="no room"):
        work.with_attempt(Settings(), Attempt(asked=asked))


def test_a_link_is_judged_again_and_no_score_is_trusted(render):
    claimed = packing.pack({"guess 1": {"solved": True, "score": 100, "checked": [packing.write_dfa(divisible(3))]}})
    app = render("practice", {WORK.key: claimed})
    assert "Solved" not in said(app) and "Your last guess was wrong" in said(app)


@pytest.mark.parametrize(
    ("field", "text", "why"),
    [
        (TO_GUESS, "99", "exercises 1 to 10"),
        (TO_GUESS, SEVENS[:-2], "damaged"),
        (TO_GUESS, SEVENS.replace("v1", "v2"), "Update RegKern"),
        (WORK, SEVENS_SOLVED[:-9], "damaged"),
        (WORK, "v1.é", "damaged"),
        (WORK, packing.pack({"guess 1": {"asked": ["2"]}}), "damaged"),
        (WORK, packing.pack({"guess 1": {"asked": ["0" * 100_000]}}), "damaged"),
        (WORK, packing.pack({"guess 1": {"expression": "\ud800"}}), "damaged"),
    ],
)
def test_a_damaged_link_is_named_and_left_as_it_is(field, text, why, render):
    app = render("practice", {field.key: text})
    assert why in app.error[0].value
    assert app.session_state["_settings"][field] == text


def edited(value, coin):
    """`value`, with one part of it replaced."""
    if isinstance(value, dict | list) and value and coin.random() < 0.85:
        place = coin.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[place] = edited(value[place], coin)
        return copy
    return coin.choice([None, -1, 0, 1, 99, 10**30, 0.5, float("nan"), "", "1", "x", [], [[]], {}, True])


def test_no_edit_of_a_link_crashes():
    coin = random.Random(0)
    cases = [("guess", SEVENS, SEVENS_SOLVED), ("beat", "2", BEATEN_AND_TAUGHT), ("teach", "01", BEATEN_AND_TAUGHT)]
    refusals = []
    for game, name, packed in cases * 300:
        if name == SEVENS and coin.random() < 0.3:
            s = at(game, packing.pack(edited(packing.unpack(name), coin)))
        else:
            s = at(game, name, packing.pack(edited(packing.unpack(packed), coin)))
        try:
            if game == "teach":
                teaching.position(work.teaching(s), BITS)
            else:
                read_guess(work.attempt(s), exercises.exercise(s).dfa.alphabet)
        except InputError as refusal:
            refusals.append(str(refusal))
    assert 200 < len(refusals) < 800 and all("damaged" in refusal for refusal in refusals)
