"""The shape of the source: which way imports point, and what each layer may not do."""

import ast

import pytest

from helpers import ROOT

SOURCE = ROOT / "src" / "upcard"
FILES = sorted(SOURCE.rglob("*.py"))

# From the bottom up. A module imports only from its own package and from earlier rows.
LAYERS = [
    "core draw engine store blackjack racko catalog api classroom __init__",
    "ui cli __main__",
]
LEVEL = {part: level for level, row in enumerate(LAYERS) for part in row.split()}

# The only places where each library is imported.
HOMES = {
    "sqlite3": ("store/",),
    "click": ("cli/",),
    "prompt_toolkit": ("ui/screen/terminal.py",),
    "numpy": ("blackjack/odds/", "blackjack/simulate/"),
    "numba": ("blackjack/simulate/",),
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(SOURCE).as_posix())
def test_module(path):
    name, tree = path.relative_to(SOURCE).as_posix(), ast.parse(path.read_text(encoding="utf-8"))
    part = name.split("/")[0].removesuffix(".py")
    for library, *rest in imports(tree):
        assert name.startswith(HOMES.get(library, "")), f"imports {library}"
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            assert not any(isinstance(item, ast.FunctionDef) for item in node.body), "has a method"
        if (
            isinstance(node, ast.Name)
            and LEVEL[part] < LEVEL["ui"]
            and part not in ("classroom", "draw")
        ):
            assert node.id not in ("print", "input")
