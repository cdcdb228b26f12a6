"""The import directions of docs/architecture.md."""

import ast
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "groundrule"
LEVELS = {
    "runtime": 1,
    "retrieval": 2,
    "guidance": 2,
    "evidence": 2,
    "backends": 3,
    "policy": 3,
    "chains": 4,
    "evaluation": 5,
    "integrations": 6,
    "ui": 6,
    "cli": 7,
}
FRAMEWORKS = ("langchain", "langgraph", "llama_index", "vllm")


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def wrong_way(own, source):
    def allowed(package, other="", *_):
        if package != "groundrule":
            return own == "integrations" or not package.startswith(FRAMEWORKS)
        other = "chains" if other[:1].isupper() else other  # the package's own exports
        return other == own or other not in LEVELS or LEVELS[other] < LEVELS.get(own, 0)

    return [name for name in imports(source) if not allowed(*name.split("."))]


def test_imports_point_one_way():
    for file in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        assert not wrong_way(file.relative_to(PACKAGE).parts[0].removesuffix(".py"), file.read_text("utf-8")), file


@pytest.mark.parametrize(
    ("own", "source"),
    [
        ("guidance", "from groundrule.retrieval.index import Index"),
        ("guidance", "from groundrule import Grad"),
        ("retrieval", "from groundrule import chains"),
        ("types", "import groundrule.runtime.loading"),
        ("chains", "def late():\n    import vllm"),
    ],
)
def test_a_wrong_import_is_caught(own, source):
    assert wrong_way(own, source)


def test_the_plugin_needs_only_what_a_vllm_server_has():
    absent = ["faiss", "llguidance", "openai", "sentence_transformers", "sentencex"]
    code = f"import sys; sys.modules |= dict.fromkeys({absent}); import groundrule.backends.vllm.plugin"
    subprocess.run([sys.executable, "-c", f"{code}, groundrule.backends.local.generation"], check=True)


@pytest.mark.parametrize("folder", ["benchmarks", "examples"])
def test_scripts_import_only_what_the_package_has(folder):
    for file in (PACKAGE.parent / folder).rglob("*.py"):
        for name in imports(file.read_text("utf-8")):
            if name.startswith("groundrule."):
                assert pkgutil.resolve_name(name) is not None, file
