"""Rules for the source: imports run one way, and only the top layer prints."""

import ast
import re
import sys
import tomllib
from importlib.util import resolve_name

import pytest
from support import ROOT

LAYERS = ["errors", "model", "descriptors", "files", "puzzle", "engine", "actions"]
LAYERS += ["checker", "export", "__init__", "plugin", "cli", "__main__"]
# The lowest layer that may use each of these.
LOWEST_LAYERS = {
    "duckdb": "engine",
    "typer": "cli",
    "rich": "cli",
    "print": "cli",
    "exit": "cli",
}
MODULES = sorted(path.relative_to(ROOT) for path in ROOT.glob("origami_sql/**/*.py"))


def walk_nodes(path):
    return ast.walk(ast.parse((ROOT / path).read_text()))


def find_imports(path):
    """The dotted names that a module imports."""
    for node in walk_nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            module = resolve_name(module, ".".join(path.parent.parts))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def find_calls(path):
    for node in walk_nodes(path):
        if isinstance(node, ast.Call):
            yield ast.unparse(node.func).removeprefix("sys.")


@pytest.mark.parametrize("path", MODULES, ids=str)
def test_module_uses_only_lower_layers(path):
    allowed = LAYERS[: LAYERS.index(path.parts[1].removesuffix(".py")) + 1]
    for name in (*find_imports(path), *find_calls(path)):
        top, *rest = name.split(".")
        layer = rest[0] if top == "origami_sql" else LOWEST_LAYERS.get(top, "errors")
        assert layer in allowed, name


def test_imported_libraries_are_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"\w+", each)[0] for each in project["dependencies"]}
    packages = {name.split(".")[0] for path in MODULES for name in find_imports(path)}
    assert packages - {"origami_sql", *sys.stdlib_module_names} == declared
