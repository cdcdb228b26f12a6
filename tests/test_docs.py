import ast
import re
import shutil
from pathlib import Path

import pytest

from groundrule import Policy
from groundrule.evaluation.suites import read_suite

ROOT = Path(__file__).parents[1]
LAYERS = ["runtime", "retrieval decoding", "chains", "evaluation", "integrations cli"]


def samples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("answers.md", "18 weeks"),
        ("langchain.md", "26 days"),
        ("llama-index.md", "26 days"),
        ("policies.md", "18 weeks"),
    ],
)
def test_the_samples_run(page, expected, examples, tmp_path, monkeypatch, capsys):
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for code in samples(page, "python"):
        exec(code, {"__name__": "sample"})
    output = capsys.readouterr().out
    assert expected in output and "148,000" not in output


def test_the_yaml_samples_load(tmp_path):
    file = tmp_path / "sample.yaml"
    file.write_text(*samples("policies.md", "yaml"))
    assert len(Policy.from_file(file).restrictions) == 2
    file.write_text(*samples("evaluation.md", "yaml"))
    assert read_suite(file).prompts[0].kind == "partial"


def test_imports_point_the_way_that_the_docs_say():
    level = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
    for file in (ROOT / "groundrule").rglob("*.py"):
        own = file.relative_to(ROOT / "groundrule").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and own != "__init__":
                package, other, *_ = [*node.module.split("."), ""]
                assert own == "integrations" or not package.startswith(("langchain", "llama_index")), file
                if package == "groundrule" and other in level and other != own:
                    assert level[other] < level.get(own, -1), f"{file} imports {node.module}"
