"""A lesson's text as HTML. It is Markdown with formulas between dollar signs, and nothing in it runs or fetches."""

import functools
from html import escape
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from pages.ui.figures.wording import Html

_TEXT_TAGS = "p br em strong code pre ul ol li blockquote a table thead tbody tr th td h1 h2 h3 h4 div span"
_MATH_TAGS = (
    "math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd "
    "mstyle mpadded mphantom menclose"
)
_MATH_ATTRIBUTES = "display mathvariant stretchy fence accent linethickness width columnalign displaystyle form"


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter has a dozen kinds of error, with no common base. The source shows the slip.
        return f"<code>{escape(latex)}</code>"


# A dollar sign before a space or beside a digit is a price, and not the edge of a formula.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable("image")
    .use(dollarmath_plugin, renderer=_formula, allow_space=False, allow_digits=False, allow_labels=False)
)
_CLEANER = nh3.Cleaner(
    tags={*_TEXT_TAGS.split(), *_MATH_TAGS.split()},
    attributes={"a": {"href"}, "ol": {"start"}} | {tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH_TAGS.split()},
    url_schemes={"http", "https", "mailto"},
    set_tag_attribute_values={"a": {"target": "_blank"}},
)


@functools.lru_cache(maxsize=256)
def paragraphs(text: str) -> Html:
    return Html(_CLEANER.clean(_MARKDOWN.render(text)))


@functools.lru_cache(maxsize=256)
def one_line(text: str) -> Html:
    return Html(_CLEANER.clean(_MARKDOWN.renderInline(text)))
