"""The habits of the source that no linter checks. docs/develop/architecture.md states them."""

import ast
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parents[1]
LOWER_LAYERS = "engine", "vision", "overlay"
SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_bytes())
    for folder in ("freecell_lens", *LOWER_LAYERS)
    for path in (ROOT / folder).rglob("*.py")
}


def test_a_class_name_has_one_meaning():
    names = Counter(
        node.name.lstrip("_")
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        # The API's values mirror the inner types of the same names.
        if isinstance(node, ast.ClassDef) and path.name != "_results.py"
    )
    assert names["Board"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_modules_and_their_public_classes_and_functions_have_docstrings():
    lacking = [
        f"{path} {getattr(node, 'name', '')}"
        for path, tree in SOURCES.items()
        for node in (tree, *tree.body)
        if node is tree or (hasattr(node, "name") and not node.name.startswith("_"))
        # A kernel of one line may be clearer than any sentence about it.
        if not ast.get_docstring(node) and (node is tree or "kernels" not in path.parts)
    ]
    assert lacking == []


def test_each_tuned_number_names_its_origin():
    origins = {
        f"{path} {field.target.id}": after.value.value if isinstance(after, ast.Expr) else ""
        for path, tree in SOURCES.items()
        for topic in tree.body
        if path.name == "config.py" and isinstance(topic, ast.ClassDef)
        for field, after in pairwise([*topic.body, None])
        if isinstance(field, ast.AnnAssign)
    }
    assert origins
    for field, text in origins.items():
        origin = re.search(r"(?:Guess|See\s+(benchmarks/\w+\.py))\.\s*$", text)
        assert origin, field
        assert (ROOT / (origin[1] or "")).exists(), field


def test_lower_layers_name_no_command():
    naming = [
        f"{path}:{node.lineno}"
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if path.parts[0] in LOWER_LAYERS and isinstance(node, ast.Constant)
        if re.search(r"freecell-lens [a-z]+`|\w --[a-z]+\b", str(node.value))
    ]
    assert naming == []


def test_no_clock_is_one_that_ticks_coarsely_on_windows():
    users = [
        str(path)
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if "monotonic" in (getattr(node, "attr", ""), getattr(node, "name", ""))
    ]
    assert users == []
