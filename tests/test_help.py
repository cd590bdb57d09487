"""`help(name)` is enough to use anything that the package exports."""

import inspect
import re

import pytest

import regkern_core as rk


@pytest.mark.parametrize("name", rk.__all__)
def test_the_docstring_names_every_parameter_and_has_an_example(name):
    value = getattr(rk, name)
    text = value.__doc__ or ""
    assert ">>>" in text
    if value is not rk.InputError:
        prose = text.partition(">>>")[0]
        assert [word for word in inspect.signature(value).parameters if not re.search(rf"\b{word}\b", prose)] == []
    if hasattr(value, "fit"):
        assert "Attributes" in text
