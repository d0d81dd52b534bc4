"""What keeps the source easy to find one's way in."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import blackjack

SOURCE = Path(blackjack.__file__).parent


@pytest.fixture(scope="module")
def modules():
    def name(path):
        parts = path.relative_to(SOURCE.parent).with_suffix("").parts
        return ".".join(parts).removesuffix(".__init__")

    return {name(path): ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")}


def test_no_import_goes_in_a_circle_even_inside_a_function(modules):
    def imported(tree):
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module in modules:
                for alias in node.names:
                    whole = f"{node.module}.{alias.name}"
                    yield whole if whole in modules else node.module

    graph = {module: set(imported(tree)) for module, tree in modules.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(modules)
