import os
from pathlib import Path

import pytest
from hypothesis import settings

from groundrule import Grad, Index, Passage

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GROUNDRULE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def small():
    return SMALL


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def grad():
    return Grad(SMALL, max_tokens=32)


@pytest.fixture(scope="session")
def handbook():
    return Index.from_paths(EXAMPLES / "handbook")


@pytest.fixture(scope="session")
def passages():
    return [
        Passage("The Orla bridge opened in 1931. It was designed by Henrik Vassdal. Tolls ended in 1958.", "bridge"),
        Passage("The ferry to Skarn leaves at 7:40 every morning. A return ticket costs 85 crowns.", "ferry", 200),
    ]
