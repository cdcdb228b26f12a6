import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from servers import serving

from groundrule import Policy, Verdict
from groundrule.evaluation.suites import read_suite
from groundrule.text import content_words

ROOT = Path(__file__).parents[1]


def samples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("answers.md", "18 weeks"),
        ("langchain.md", "26 days"),
        ("llama-index.md", "26 days"),
        ("models.md", "26 days"),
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


def test_the_tutorial_gives_the_output_that_it_shows(monkeypatch, capsys):
    """The model may word an answer differently on another processor, but its figures must be those shown."""
    monkeypatch.chdir(ROOT)
    names = {"__name__": "sample"}
    for code, shown in zip(samples("tutorial.md", "python"), samples("tutorial.md", "text"), strict=True):
        exec(code, names)
        output = capsys.readouterr().out
        assert len(content_words(shown) & content_words(output)) >= 0.7 * len(content_words(shown))
        assert set(re.findall(r"\d+", output)) == set(re.findall(r"\d+", shown))


def test_the_reference_has_every_public_name():
    listed = re.findall(r"`(\w+)`", (ROOT / "docs" / "reference.md").read_text("utf-8"))
    for module in ("groundrule", "groundrule.integrations.langchain", "groundrule.integrations.llama_index"):
        assert set(import_module(module).__all__) <= set(listed)


def test_the_yaml_samples_load(tmp_path):
    file = tmp_path / "sample.yaml"
    file.write_text(*samples("policies.md", "yaml"))
    assert len(Policy.from_file(file).restrictions) == 2
    file.write_text(*samples("evaluation.md", "yaml"))
    assert read_suite(file).prompts[0].kind == "partial"


def test_the_deployment_samples_run(grad, small, capsys):
    with serving(grad.model, small) as server:
        server.script = lambda asked: "NO" if "break the rule" in asked else "5" if "help" in asked else "26 days"
        for code in samples("deployment.md", "python"):
            exec(code.replace("http://localhost:8000/v1", server.url), {"__name__": "sample"})
    assert capsys.readouterr().out.count("26") == 2


def test_the_contributing_sample_runs(capsys):
    (code,) = samples("../CONTRIBUTING.md", "python")
    exec(code, {"__name__": "sample"})
    assert "Ring" not in (output := capsys.readouterr().out) and "The desk opens at nine." in output


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page, link)
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles], (page, link)


def test_verdict_keeps_its_released_module():
    assert import_module("groundrule.chains.judges").Verdict is Verdict
