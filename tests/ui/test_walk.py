"""Every page, under bad input and random settings, ends in a result or a sentence."""

import random

import pytest

from app import SECTIONS
from pages.ui.pipeline import cache, catalogue
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.links import fields_by_key
from pages.ui.settings.kinds import Choice, Flag, Number, Text
from pages.ui.settings.views.learn import DETAIL
from regkern_core import limits
from tests.ui.reading import components

TEXTS = [
    "",
    "1",
    "0110",
    "1, 3",
    "2-9",
    "ε",
    "ab or not c",
    "(0+1)*1",
    "0+1",
    ".*1.{30}",
    "<b>x</b>",
    "\\",
    "$x$ :red[y]",
]


def random_value(field, rng):
    field = catalogue.with_options(field)
    if isinstance(field, Number):
        return rng.choice([field.least, field.most, field.default, *field.stops, min(field.least + 2, field.most)])
    if isinstance(field, Choice):
        return rng.choice(list(field.options))
    return rng.random() < 0.5 if isinstance(field, Flag) else rng.choice(TEXTS) if isinstance(field, Text) else None


def random_link(page, rng):
    """Any values, extremes included, for a few of the shared settings and all of the page's own."""
    shared = [field for key, field in fields_by_key().items() if "." not in key]
    chosen = [fields_by_key()["target"], fields_by_key()["learner"], *rng.sample(shared, 9)]
    chosen += [field for key, field in fields_by_key().items() if key.startswith(f"{page}.") and key.count(".") == 1]
    query = {"m": "40", "tests": "40", "T": "200"} | {
        field.key: field.write(random_value(field, rng)) for field in chosen
    }
    quick = {key: "2" for key in fields_by_key() if key.endswith((".trials", ".seeds"))} | {
        "effort": "0.05",
        "compare.seconds": "1",
    }
    if query.get("learn.detail") == "bound":  # That leads to another page.
        del query["learn.detail"]
    return query | quick | {"v": "1"}


@pytest.fixture
def small_budget(monkeypatch):
    """Lower the limit on work, so that large settings take the refusal's path instead of the test's time."""
    monkeypatch.setattr("regkern_core.limits.WORK", limits.WORK._replace(most=300_000_000))
    yield
    cache.forget_everything()  # It holds refusals that the real limit would not give.


@pytest.mark.parametrize("page", [page for pages in SECTIONS.values() for page in pages])
def test_random_settings(page, render, small_budget):
    rng = random.Random(page)
    for _ in range({"learn": 30, "compare": 4, "experiments": 4, "subsequences": 8}.get(page, 15)):
        assert render(page, random_link(page, rng)).main.children


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("target=parity&positions=40", "needs both classes"),
        ("target=parity&positions=40&balanced=1", "cannot be balanced"),
        ("target=parity&positions=first", "whole numbers"),
        ("target=parity&positions=1-99999999999999999999", "limit is 5,000"),
        ("target=subsequences&formula=a and not a", "language is empty"),
        ("divisor=1", "accepts every string"),
        ("m=20000&T=50000&length=30", "times the limit"),
        ("learner=subsequence&length=3000", "times the limit"),
        ("lengths=all&length=10000", "limit is 20,000 strings"),
        ("lengths=geometric&length=3000", "symbols in one string"),
        ("target=drawn", "Draw or open one"),
        ("target=sample&train_file=~0123456789abcdef~mine.csv", "made with 'mine.csv'"),
    ],
)
def test_bad_input_gets_a_sentence(query, sentence, render):
    assert sentence in render("learn", query).error[0].value.replace("\\", "")


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("learn", "learner=search&effort=0.15&target=random&states=40&noise=0.2&learn.detail=scores"),
        ("compare", "m=30&compare.view=sweep&compare.up=none&compare.seeds=2"),
        ("subsequences", "subsequences.view=kernels&m=30&tests=30"),
        ("experiments", "experiments.which=recovery&experiments.recovery.trials=2&experiments.recovery.m=20"),
    ],
)
def test_a_live_figure_can_be_redrawn_at_every_point(page, query, render, monkeypatch):
    monkeypatch.setattr("pages.ui.server.work.every", lambda seconds: lambda: True)
    app = render(page, query + "&seed=99")
    assert components(app, "chart") and not app.error


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_on_every_part_of_learn(learner, render):
    for detail in DETAIL.options.keys() - {"bound"}:  # That one leads to the Kernel page.
        settings = f"learner={learner}&target=tomita&m=40&tests=40&T=100&n=6&effort=0.05&pin=m%3D30"
        assert not render("learn", f"{settings}&learn.detail={detail}").error
