import random
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest

from pages.ui.pipeline import links, runs
from pages.ui.pipeline.families import FAMILIES, target
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.links import fields_by_key
from pages.ui.pipeline.samples import split
from pages.ui.settings.attachments import attach_drawing
from pages.ui.settings.language import SEED, TARGET
from pages.ui.settings.learner import LEARNER, N, T
from pages.ui.settings.own_language import DRAWING, KNOWN_NOISY
from pages.ui.settings.sample import NOISE, M
from pages.ui.settings.values import Settings
from pages.ui.settings.views.learn import DETAIL
from pages.ui.settings.views.recover import TEACHER
from regkern_core import count_ones, divisible
from regkern_core.formats import Drawing
from tests.ui.test_walk import random_value

# Version 1 links as released. They are never edited: every later release must read them so.
RELEASED = [
    (
        "v=1&target=parity&positions=1%2C+3&m=500&length=10&lengths=geometric&bias=2.0&noise=0.05&balanced=1&longer=1"
        "&tests=200&seed=7&sample_draw=2&learner=svm&T=1000&n=18&sizes=equal&soft=1&C=3.0&feature_draw=1&delta=0.01"
        "&cap=4&normalize=0&effort=2.0&teacher=fresh&learn.curve=n&learn.detail=try&learn.string=01&present=1"
        "&pin=target%3Dones%26modulus%3D3%26remainder%3D1%26learner%3Dmajority"
    ),
    "v=1&target=divisible&divisor=7&base=10&learner=reglearn&first=20&held_out=0.5&recover.step=3&target.way=table",
    "v=1&target=random&states=12&symbols=3&learner=search&kernel.view=sums&kernel.a=3&kernel.b=4&kernel.n=5&kernel.x=1",
    "v=1&target=tomita&tomita=7&learner=adaboost&compare.view=noise&compare.seconds=2&lesson.scene=votes&kernel.y=0",
    "v=1&target=subsequences&formula=ab+or+c&letters=d&learner=subsequence&subsequences.view=hard&subsequences.chosen=4",
    "v=1&target=piecewise&pt_states=5&pt_symbols=3&learner=regress&experiments.which=long&experiments.long.trials=3",
    "v=1&target=regex&regex=0%2B1&plus=union&learner=best&lesson.many.guess=2&lesson.many.m=100&kernel.epsilon=0.1",
    "v=1&target=sample&train_file=~0123456789abcdef~a.csv&test_file=~fedcba9876543210~b.csv&known=1",
]
RELEASED_DRAWING = (
    "eJx1j80OgjAQhO88RbNnNK2e5FWMh5UsSASK2-JPCO_uFsEQAred6Xzd2S5SCjLLFXpIFDDld-J6h623Ytka4hB4ErtCRKLMoLFs"
    "bnilgJxBQ6zAwGV4cR452HpSnlxIiVKqgxorCnseA4RpSo0v6lwszy2J9ZbxpPdaxs849vESNks4w9JN9OG4wIX-dUNm-5q3cbbl"
    "lIa2CqR4Tn4UpVxXhl0a_uvX02aeNitps5le-9tsNpG_wyVRH30BdQ5yYg"
)


def parsed(text):
    return dict(parse_qsl(text, keep_blank_values=True))


EVERY_RELEASED_KEY = Path(__file__).with_name("released-links.txt").read_text(encoding="utf-8").splitlines()[1:]
# What became of the keys and values that are not kept as they were.
UPGRADED = {
    ("learn.detail", "try"): ("learn.detail", "top|m|n|scores"),
    ("learn.detail", "top"): ("learn.detail", "top|m|n|scores"),
    **{("compare.view", swept): ("compare.across", swept) for swept in ("m", "length", "noise")},
}


@pytest.mark.parametrize(
    "text", [*RELEASED, *(link.split("?")[1] for link in EVERY_RELEASED_KEY)], ids=lambda t: t[:30]
)
def test_released_links_keep_their_settings(text):
    s, problems = links.from_query(parsed(text))
    assert problems == []
    written = {key: field.write(s[field]) for key, field in fields_by_key().items()}
    for key, value in parsed(text).items():
        if key == "pin":
            assert parsed(value).items() <= parsed(written["pin"]).items()
        elif (key, value) in UPGRADED:
            new_key, pattern = UPGRADED[key, value]
            assert re.fullmatch(pattern, written[new_key])
        elif key.startswith("lesson.") and key != "lesson.scene":
            scene, last_part = key.split(".")[1:]
            notes = parsed(written["lesson.notes"])
            assert [notes[name] for name in notes if re.fullmatch(rf"{scene}\.(\w+\.)?{last_part}", name)] == [value]
        elif key not in ("v", "learn.curve"):
            assert written["expression" if key == "regex" else key] == value


@pytest.mark.parametrize(("curve", "detail"), [("T", "top"), ("m", "m"), ("sweep", "n"), ("scores", "scores")])
def test_a_released_chart_opens_at_the_nearest_view(curve, detail):
    assert links.from_query({"v": "1", "learn.curve": curve, "learn.detail": "try"})[0][DETAIL] == detail


def test_a_released_target_for_a_sample_still_allows_wrong_labels():
    assert links.from_query({"v": "1", "target": "sample", "known": "1"})[0][KNOWN_NOISY]


def test_a_released_drawing_opens():
    s, problems = links.from_query({"v": "1", "target": "drawn", "drawing": RELEASED_DRAWING})
    assert (problems, target(s).dfa) == ([], count_ones(2))


def test_any_settings_survive_a_link():
    rng = random.Random(0)
    for _ in range(200):
        s = Settings().but(
            {field: random_value(field, rng) for field in rng.sample(list(fields_by_key().values()), 25)}
        )
        s = s.but({links.PIN: s.but({SEED: 5}), DRAWING: attach_drawing(Drawing.from_dfa(divisible(5)))})
        assert links.from_query(parsed(urlencode(links.to_query(s, "learn")))) == (s, [])


@pytest.mark.parametrize("page", ["learn", "kernel", "compare", "experiments", "lesson"])
def test_a_link_does_not_lean_on_defaults(page):
    """Whatever the defaults become, the fields in play are spelled out."""
    for family, learner in zip(FAMILIES, [*LEARNERS, *LEARNERS], strict=False):
        s = Settings().but({TARGET: family, LEARNER: learner})
        own = s.in_play(field for key, field in fields_by_key().items() if key.startswith(f"{page}."))
        assert {field.key for field in [*runs.run_inputs(s), *own, T, N]} <= links.to_query(s, page).keys()


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("T", "many", "whole number"),
        ("T", "50001", "50,000"),
        ("T", "9" * 5000, "whole number"),
        ("noise", "nan", "from 0.0 to 0.5"),
        ("target", "cfg", "one of divisible"),
        ("soft", "maybe", "0 or 1"),
        ("positions", "1" * 999, "at most 200"),
        ("drawing", "eJzLSM3JyQcABiwCFQ", "damaged"),
        ("drawing", "é", "damaged"),
        ("train_file", "x", "damaged"),
        ("pin", "T=0", "from 1"),
        ("pin", "pin=", "of its own"),
        ("colour", "red", "does not know"),
        ("v", "2", "Update RegKern"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_kept(key, value, said):
    s, problems = links.from_query({"v": "1", "m": "50", key: value})
    assert s == Settings().but({M: 50})
    assert len(problems) == 1 and said in problems[0]


def test_each_step_is_cached_on_its_own_inputs():
    s = Settings()
    assert split(s) is split(s.but({T: 100}))
    assert runs.run(s) is runs.run(s.but({TEACHER: "target", fields_by_key()["learn.string"]: "1"}))
    assert runs.run(s) is not runs.run(s.but({NOISE: 0.1}))


def test_redrawing_one_thing_keeps_the_other():
    def drawn(changes):
        s = Settings().but({fields_by_key()[key]: value for key, value in changes.items()})
        return list(split(s).train.words), list(runs.run(s).model.automata_[:20])

    words, automata = drawn({})
    assert [part == old for part, old in zip(drawn({"sample_draw": 1}), (words, automata), strict=True)] == [
        False,
        True,
    ]
    assert [part == old for part, old in zip(drawn({"feature_draw": 1}), (words, automata), strict=True)] == [
        True,
        False,
    ]


def test_every_control_has_help():
    hidden = {"sample_draw", "feature_draw", "pin", "drawing", "train_file", "test_file"}
    assert {key for key, field in fields_by_key().items() if not field.help and "." not in key} == hidden


@pytest.mark.parametrize("family", FAMILIES)
def test_no_widget_takes_a_key_of_the_sessions_own(family, render):
    assert not any(key.startswith("_") for key in fields_by_key())
    assert not render("learn", f"target={family}&m=20&T=10").run().exception
