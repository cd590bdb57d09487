"""Lessons as files: reading, writing, their text, and their export."""

import io
import json
import re
from html.parser import HTMLParser

import pytest

from pages.ui.figures.lesson import gallery, prose, slides
from pages.ui.figures.lesson.export import web_page
from pages.ui.figures.lesson.reading import main_lesson, open_lesson, read_lesson
from pages.ui.pipeline import links
from pages.ui.pipeline.lessons import Lesson, Scene, lesson_text, scene_text
from pages.ui.pipeline.scene_notes import SceneNotes
from pages.ui.settings.learner import N, T
from pages.ui.settings.sample import M
from pages.ui.settings.table import VIEWS
from pages.ui.settings.values import Settings
from pages.ui.settings.views.lesson import PRESENT
from regkern_core import InputError

# A version 1 lesson as released, with every key. It is never edited: every later release must read it so.
RELEASED = r"""version = 1
title = "Week 5"

[[scene]]
title = "Multiples of 5"
text = "Can it count?"
link = "/?v=1&target=divisible&divisor=5&base=2"

[[scene]]
id = "vote"
title = "The vote"
link = "http://example.org/regkern/?v=1&m=40&T=20&tests=40"
text = 'Is $\frac{1}{2}$ enough?'
question = "Will it fit?"
choices = ["Yes", "No"]
right = 2
answer = "Too few."
figure = "vote"
before = "target.target"
controls = ["T", "m"]
"""
START = 'version = 1\n[[scene]]\ntitle = "One"\nlink = "/?v=1"\n[[scene]]\n'
SECOND = START + 'title = "Two"\nlink = "/?v=1"\n'


def test_a_released_lesson_opens_whole():
    first, second = read_lesson(RELEASED).scenes
    assert first == Scene("Multiples of 5", "/?v=1&target=divisible&divisor=5&base=2", text="Can it count?")
    assert (second.id, second.page, second.settings[T], second.fields) == ("vote", "learn", 20, [T, M])
    assert (second.choices, second.right, second.figure, second.before) == (("Yes", "No"), 2, "vote", "target.target")
    assert (second.text, second.question, second.answer) == (r"Is $\frac{1}{2}$ enough?", "Will it fit?", "Too few.")


def test_what_we_write_we_read():
    awkward = Scene('"""', "/kernel?kernel.x=01", text="[[scene]]\n\\beta '''\n\"\"\" ε \\", question="?")
    for lesson in main_lesson(), read_lesson(RELEASED), Lesson("x", (awkward,)):
        assert read_lesson(lesson_text(lesson)) == lesson
        assert read_lesson(lesson_text(lesson) + scene_text(awkward)).scenes[-1] == awkward


@pytest.mark.parametrize(
    "saved",
    [
        RELEASED.replace("\n", "\r\n").encode("utf-8-sig"),
        RELEASED.encode("utf-16"),
        RELEASED.replace("title", "Title").replace("[[scene]]", "[[Scene]]").encode(),
        RELEASED.replace("right = 2", 'right = "No"').encode(),
    ],
    ids=["windows", "utf-16", "capitals", "right by its text"],
)
def test_a_file_as_people_save_it(saved):
    assert open_lesson(io.BytesIO(saved)) == read_lesson(RELEASED)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (START + 'title = "Two"', r"Scene 2 \('Two'\): It needs a link"),
        (START + 'link = "/?v=1"', "Scene 2: It needs a title"),
        (START + 'title = "Two\nlink = "/"', "Scene 2 is not valid TOML.*line 6"),
        (START + 'title = "Two"\nlink = "multiples of 5"', "Scene 2.*must be copied from the app"),
        (START + 'title = "Two"\nlink = "/lern?v=1"', "Scene 2.*no page 'lern'"),
        (START + 'title = "Two"\nlink = "/?T=many"', "Scene 2.*whole number"),
        (START + 'title = "Two"\nlink = "/lesson?v=1"', "Scene 2.*leads to a lesson"),
        (SECOND + 'questoin = "?"', "Scene 2.*Did you mean question"),
        (SECOND + 'figure = "race"', "Scene 2.*no figure 'race'.*has method"),
        (SECOND + 'controls = ["colour"]', "Scene 2.*no control 'colour'"),
        (SECOND + 'controls = "T"', "Scene 2.*must be a list"),
        (SECOND + 'choices = ["a"]', "Scene 2.*no question"),
        (SECOND + 'question = "?"\nchoices = ["a", "b"]\nright = 0', "Scene 2.*counted from 1"),
        (SECOND + 'text = "$\\frac12$"', "Scene 2.*backslash in its text was lost"),
        (SECOND + 'text = "$a \\times b$"', "Scene 2.*backslash in its text was lost"),
        (SECOND + 'text = "$x \\ne y$"', "Scene 2.*backslash in its text was lost"),
        (SECOND + 'text = "$\\gamma$"', "Scene 2.*single quotes"),
        (SECOND + "text = 5", "Scene 2.*text in quotes"),
        (SECOND.replace("version = 1", "version = 2"), "version 2"),
        (SECOND.replace("version = 1", ""), "version = 1"),
        (SECOND.replace("[[scene]]", "[[scenes]]"), "Did you mean scene"),
        ("version = 1", "no scenes"),
    ],
)
def test_a_mistake_names_the_scene_and_the_cause(text, said):
    with pytest.raises(InputError, match=said):
        open_lesson(io.BytesIO(text.encode()))


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <style>*{}</style>",
        "![picture](http://example.org/a.png)",
        "[click](javascript:alert(1)) [or](data:text/html,x)",
        r"$\text{<img src=x onerror=alert(1)>}$ $\href{javascript:alert(1)}{x}$",
        r"$\style{background:url(http://example.org)}{x}$ $\includegraphics{x.png}$ $\frac$",
    ],
)
def test_text_neither_runs_nor_fetches(text):
    markup = Markup(prose.paragraphs(text))
    assert not {"script", "img", "style", "iframe", "mglyph"} & set(markup.tags)
    for name, value in markup.attributes:
        assert name not in ("src", "style") and not name.startswith("on")
        assert name != "href" or value.startswith("http://example.org")


def test_text_has_formulas_and_prices():
    assert {"strong", "math", "mfrac"} <= set(Markup(prose.paragraphs(r"**Half** is $\frac{1}{2}$")).tags)
    assert "math" not in Markup(prose.paragraphs("It costs $5 or $6.")).tags


def test_a_wrong_answer_is_called_wrong():
    scene = read_lesson(RELEASED).scenes[1]
    assert "“Yes” is wrong. The answer is “No”." in slides.verdict(scene, "1")["html"]
    assert [slides.verdict(scene, guess)["kind"] for guess in "012"] == ["shown", "wrong", "right"]


def test_a_scene_keeps_to_its_own_settings():
    first, second = (SceneNotes(str(number), scene) for number, scene in enumerate(read_lesson(RELEASED).scenes, 1))
    own = second.changed_by(Settings().but({N: 2}), {T: 77, PRESENT: True})
    assert (second.seen_by(own)[T], second.seen_by(own)[N], second.seen_by(own)[PRESENT]) == (77, N.default, True)
    assert (first.seen_by(own)[T], own[T], own[N]) == (T.default, T.default, 2)


@pytest.mark.parametrize("page", [page for page in VIEWS if page != "lesson"])
def test_every_figure_of_every_page_can_be_a_slide(page):
    few_trials = {key: "2" for key in links.fields_by_key() if key.endswith((".trials", ".seeds"))}
    s = links.from_query(few_trials | links.parse_query("m=40&tests=40&T=50&effort=0.05"))[0]
    assert gallery.chosen(page, "", s)
    for name in gallery.figures_of(page).keys() - {"hard"}:  # That one takes 200 trials, and has its own tests.
        picture = slides.picture_after(Scene("x", f"/{page}?", figure=name), s)
        assert json.loads(json.dumps(picture, allow_nan=False))["blocks"]


def test_an_exported_page_keeps_text_as_text():
    nasty = "</script><script>alert(1)</script>"
    page = web_page(Lesson(nasty, (Scene(nasty, "/target?v=1&divisor=5", text=nasty),)))
    assert nasty not in page
    (data,) = re.findall('<script type="application/json">(.*?)</script>', page)
    assert json.loads(data)["title"] == nasty
    assert "Divisor: 5" in json.loads(data)["after"]["settings"]
