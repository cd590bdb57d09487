"""The shape of the project: which way imports point, the wheel, and the manual's examples."""

import ast
import re
from pathlib import Path

import pytest

from regkern_core import limits

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"errors", "limits", "jit", "progress", "streams"},
    {"dfa"},
    {"samples"},
    {"kernels"},
    {"learners", "recovery"},
    {"experiments", "formats"},
]
APP_LAYERS = ["settings", "pipeline", "figures", "server", "widgets", "panels"]
PUBLIC_IN_STREAMLIT = {"streamlit.components.v1.declare_component", "streamlit.delta_generator.DeltaGenerator"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer(name):
    return next(level for level, names in enumerate(LAYERS) if name in names)


def test_imports_point_one_way():
    for path in (ROOT / "regkern_core").rglob("*.py"):
        own = path.relative_to(ROOT / "regkern_core").parts[0].removesuffix(".py")
        for package, *rest in (name.split(".") for name in imports(path)):
            assert package not in ("streamlit", "plotly", "pages", "app"), path
            if package == "regkern_core" and own != "__init__":
                assert layer(rest[0]) <= layer(own), (path, rest)
    for path in (ROOT / "pages").rglob("*.py"):
        assert all(name.startswith("pages.ui") for name in imports(path) if name.startswith("pages")), path


def test_imports_point_one_way_inside_the_app():
    for path in (ROOT / "pages" / "ui").glob("*/**/*.py"):
        own = APP_LAYERS.index(path.relative_to(ROOT / "pages" / "ui").parts[0])
        for name in imports(path):
            parts = name.split(".")
            if parts[0] == "streamlit":
                assert own >= APP_LAYERS.index("server"), (path, name)
            elif parts[0] == "pages" and parts[2] in APP_LAYERS:
                assert APP_LAYERS.index(parts[2]) <= own, (path, name)
    assert [path.name for path in (ROOT / "pages" / "ui").glob("*.py")] == ["__init__.py"]


def test_only_the_adapter_uses_streamlits_insides():
    for path in [*ROOT.glob("*.py"), *(ROOT / "pages").rglob("*.py")]:
        inside = [name for name in imports(path) if name.startswith("streamlit.") and name not in PUBLIC_IN_STREAMLIT]
        assert inside == [] or path.name == "adapter.py", (path, inside)


def test_no_page_guesses_what_a_learner_can_do():
    for path in (ROOT / "pages").rglob("*.py"):
        assert not re.search(r"(has|get)attr\(\w*\.?model", path.read_text(encoding="utf-8")), path


def test_the_wheel_holds_the_whole_app_in_two_packages(installed):
    assert {path.name for path in installed.iterdir() if path.suffix != ".dist-info"} == {"regkern_core", "regkern_app"}
    for name in "app.py", "launch.py", "pages/learn.py", "assets/lesson.toml", ".streamlit/config.toml":
        assert (installed / "regkern_app" / name).is_file()
    assert "__pycache__" not in next(installed.glob("*/RECORD")).read_text()
    assert "regkern_app.launch:main" in next(installed.glob("*/entry_points.txt")).read_text()


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/architecture.md"])
def test_the_manuals_examples_run(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name, limit in vars(limits).items():
        if isinstance(limit, limits.Limit):
            assert re.search(rf"\| {limit.most:,} .*`{name}`", manual), name
