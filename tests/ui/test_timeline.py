"""Learn's timeline, its portraits and its sentences, against the library called directly."""

import io
import json
from itertools import product

import numpy as np
import pytest

import regkern_core as rk
from pages.ui.figures.learn import FIGURES, frames, sentences
from pages.ui.figures.learn.player import compute, player_data, whole_timeline
from pages.ui.pipeline import links, runs, timeline
from pages.ui.pipeline.cures import cures
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import LEARNERS, feature_seed
from pages.ui.pipeline.portrait import NEVER_SHOWN, portrait
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.pipeline.samples import split
from pages.ui.settings.attachments import attach_sample
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import TRAIN_FILE
from pages.ui.settings.values import Settings
from tests.ui.reading import components


def settings(query):
    return links.open_link(f"/?{query}")[1]


def uploaded():
    rows = "".join(f"{number:b},{'yes' if number % 3 else 'no'}\n" for number in range(200))
    return Settings().but(
        {TARGET: "sample", TRAIN_FILE: attach_sample(rk.read_sample(io.BytesIO(rows.encode())), "x.csv")}
    )


def test_every_place_is_the_classifier_that_the_library_gives():
    s = settings("divisor=5&m=80&T=60&seed=3")
    train, test = split(s).train, split(s).test
    ready = compute(s, breed=True)
    assert len(ready.first_places) >= 12 and ready.is_complete
    for position in [0, 5, len(ready.first_places) - 1, len(ready.first_places) + 1]:
        place = ready.places[position]
        bred = runs.generations_bred(place.settings)
        model = rk.RandomDFAClassifier(60 if bred else place.count, 10, random_state=feature_seed(s), generations=bred)
        score = model.fit(train.words, train.labels).score(test.words, test.labels)
        assert timeline.moment(place.settings).test.value == score


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_place_survives_its_link_and_is_what_recover_questions(learner):
    s = settings(f"learner={learner}&m=40&tests=40&T=30&effort=0.05&divisor=5")
    for position, place in list(compute(s, breed=True).places.items())[::4]:
        _, reopened = links.open_link(links.to_link(place.settings, "recover"))
        assert timeline.position(reopened, timeline.up_to_the_mark(reopened)) == position
        assert papers_outcome(reopened) is papers_outcome(place.settings)


def test_a_link_without_generations_is_the_papers_method():
    assert runs.run(settings("v=1&T=50")).model.generations == 0


def test_pieces_add_up_to_the_whole_timeline():
    s = settings("divisor=5&m=60&T=40&drawn=7")
    whole = compute(s, breed=True)
    piece = compute(s, breed=True, may_go_on=lambda done: done < 3)
    assert piece.is_pending and len(piece.places) == 3
    assert all(whole.places[position] == place for position, place in piece.places.items())
    assert 7 in [place.count for place in piece.places.values()]


@pytest.mark.parametrize("query", ["", "generations=3", "learner=adaboost&T=50", "learner=subsequence&m=40"])
def test_the_rows_of_the_vote_are_the_heaviest_parts_of_the_score(query):
    """Take the three rows away from the score, and what is left must be what all the others add."""
    s = settings(f"divisor=5&learn.string=0110&{query}")
    data = json.loads(json.dumps(whole_timeline(s), allow_nan=False))
    frame = data["frames"][data["position"]]
    model = runs.run(s).model
    assert frame["scores"][-1] == pytest.approx(model.decision_function(["0110"])[0], abs=1e-4)
    for voter in frame["voters"]:
        automaton = data["automata"][voter["automaton"]]
        dfa = rk.DFA("01", automaton["next"], [flag == "1" for flag in automaton["accepting"]])
        assert [dfa.accepts(word) for word in portrait(s).words] == [flag == "1" for flag in automaton["answers"]]
        if voter["looksFor"] is None:
            # Its weight is half of what the automata of its language add, less those of the opposite language.
            opposite = rk.DFA("01", dfa.transitions, ~dfa.accepting)
            signs = [{dfa: 1, opposite: -1}.get(other.minimize(), 0) for other in model.automata_]
            assert voter["ifAccepts"] == -voter["ifRejects"] == pytest.approx(model.coef_ @ signs / 2)
            assert voter["ifAccepts"] > 0


def test_a_portraits_complete_rows_hold_every_string_in_order():
    s = settings("divisor=5&noise=0.2")
    picture = portrait(s)
    expected = ["".join(word) for length in range(8) for word in product("01", repeat=length)]
    assert list(picture.words)[: len(expected)] == expected
    assert picture.truth.tolist() == [int(word or "0", 2) % 5 == 0 for word in picture.words]
    train = list(split(s).train.words)
    assert picture.shown_at.tolist() == [train.index(word) if word in train else NEVER_SHOWN for word in picture.words]


@pytest.mark.parametrize(
    "make",
    [
        lambda: settings("base=10&divisor=4"),
        lambda: settings("length=300&m=40&tests=40"),
        lambda: settings("target=random&symbols=128&states=4&m=40"),
        lambda: settings("target=regex&regex=(aa)*&m=40"),
        lambda: settings("lengths=all&length=4"),
        lambda: settings("lengths=fixed&length=2"),
        uploaded,
    ],
)
def test_a_portrait_serves_any_sample(make):
    picture = portrait(make())
    assert sum(row.count for row in picture.rows) == len(picture.words) == len(set(picture.words))
    assert len(picture.rows) <= 10 and max(row.count for row in picture.rows) <= 128
    assert np.any(picture.shown_at != NEVER_SHOWN) and np.any(picture.shown_at == NEVER_SHOWN)


def test_the_margin_chart_is_never_empty():
    bars, margins = whole_timeline(settings("noise=0.3&length=3&T=30"))["charts"]["margin"]["data"]
    assert set(margins["y"]) == {None}
    assert len(bars["y"]) == len(margins["y"]) and min(bars["y"]) > 0


def test_a_string_from_another_alphabet_is_refused_with_advice_that_can_be_followed():
    assert whole_timeline(settings("T=5&learn.string=ab"))["refusal"].endswith("('0', '1'). Use those symbols.")


def test_a_tried_string_has_the_label_that_the_file_gives_it():
    s = uploaded()
    for sample in split(s).train, split(s).test:
        assert frames.tried_string(s, sample.words[0])["truth"] == sample.labels[0]
    assert frames.tried_string(s, "0" * 20)["truth"] is None


def test_only_the_automata_in_sight_are_laid_out_until_all_are_wanted():
    s = settings("m=60&T=40&drawn=7")
    data = player_data(s, compute(s, breed=False))
    drawn = {number for number, automaton in enumerate(data["automata"]) if automaton["svg"]}
    assert drawn == {voter["automaton"] for voter in data["frames"][data["position"]]["voters"]}
    assert all(automaton["svg"] for automaton in whole_timeline(s)["automata"])


def test_the_bars_count_the_mistakes_that_the_diagnosis_names():
    s = settings("T=1")
    assert f"gets {timeline.moment(s).misplaced} of its" in sentences.diagnosis(s)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("T=20", "No weights can fit the sample"),
        ("target=parity", "partly by rote"),
        ("", "L* checks its guess only on those strings"),
        ("n=2", "That takes automata of more than 2 states"),
        ("noise=0.2&length=4", "conflicting labels"),
        ("noise=0.1&length=30", "training labels are wrong"),
        ("learner=majority", "training strings wrong"),
        ("generations=6", "the target itself"),
        ("divisor=4&lengths=fixed&generations=8", "only on strings that the sample never showed, such as ε"),
    ],
)
def test_the_diagnosis_names_the_cause(query, said):
    assert said in sentences.diagnosis(settings(query))


@pytest.mark.parametrize("query", ["", "T=20", "target=parity&length=30", "divisor=7&generations=2", "noise=0.1"])
def test_a_cure_really_helps(query):
    s = settings(query)
    offered = cures(s)
    assert 1 <= len(offered) <= 2
    for cure in offered:
        assert cure.accuracy == runs.run(s.but(cure.changes)).result.test.value > runs.run(s).result.test.value


def test_nothing_is_offered_when_nothing_is_wrong():
    assert cures(settings("generations=6")) == []


@pytest.mark.parametrize("name", [name for name in FIGURES if name != "path"])
def test_each_figure_serves_an_uploaded_sample(name):
    s = uploaded()
    assert target(s).dfa is None
    assert FIGURES[name].blocks(s)


def test_a_curve_has_no_band_that_could_pass_for_the_spread_over_seeds():
    (chart,) = FIGURES["more-strings"].blocks(settings("T=50"))
    assert len(chart.traces[0]["x"]) >= 12
    assert not any("fill" in trace for trace in chart.traces)


def test_a_costly_run_keeps_only_the_places_that_it_can_afford(monkeypatch):
    s = settings("m=200&T=700&seed=61")
    monkeypatch.setattr("regkern_core.limits.WORK", rk.limits.WORK._replace(most=int(runs.cost(s).steps) + 1))
    ready = compute(s, breed=True)
    assert ready.is_complete and 1 < ready.length < 12
    assert sum(runs.cost(place.settings).steps for place in ready.first_places[:-1]) < runs.cost(s).steps


def test_in_a_crowd_the_first_picture_comes_without_lstar_and_the_next_piece_brings_it(render, monkeypatch):
    monkeypatch.setattr("pages.ui.server.work.others_are_waiting", lambda: True)
    app = render("learn", "v=1&seed=12")
    (first,) = components(app, "player")
    assert first["frames"][first["position"]] and first["readings"] == {} and first["isPending"]
    (second,) = components(app.run(), "player")
    assert "<svg" in second["readings"][str(second["position"])]["svg"]
