"""Indexing and answering in a process that lacks what macOS or Windows lacks. It is no test on those systems."""

import subprocess
import sys

import pytest

# The libraries are imported first, since they have to see the real system.
BEFORE = """
import os, platform, sys
import tiny, torch
from seeded import Seeded
from transformers.models.llama import modeling_llama
"""
NO_GLIBC = """
platform.libc_ver = lambda: ("", "")
import ctypes
del ctypes.CDLL
"""
MACOS = """
sys.modules["faiss"] = None
real, sys.platform = sys.platform, "darwin"
import groundrule.retrieval.vectors
sys.platform = real
torch.backends.quantized.engine = "qnnpack"  # Arm builds have no FBGEMM
"""
WINDOWS = """
import concurrent.futures.thread
import faiss
del os.fork, os.register_at_fork, os.sched_getaffinity
sys.modules |= dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"])
"""
WORK = """
import warnings
warnings.filterwarnings("error", category=EncodingWarning, module="groundrule")
from groundrule import Grad, Index
from groundrule.retrieval import vectors

vectors.EXACT_UP_TO = 4
documents, folder = sys.argv[1:]
Index.from_paths(documents, embedder=Seeded()).save(folder)
assert "Zoë" in Index.load(folder, Seeded()).search("Zoë", 1)[0].passage.text

network = tiny.network("llama")
ids = torch.tensor([tiny.tokenizer().encode("one two")])
expected = network.generate(ids, max_new_tokens=8, do_sample=False)[0, ids.shape[1] :]
answer = Grad(network, tokenizer=tiny.tokenizer(), max_tokens=8, exact=True).answer("one two", guidance="off")
assert answer.text.rstrip("\\ufffd") == tiny.tokenizer().decode(expected).rstrip("\\ufffd"), ascii(answer.text)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the other tests then run on the real thing")
@pytest.mark.parametrize("system", [MACOS, WINDOWS], ids=["macos", "windows"])
def test_nothing_needs_what_the_system_lacks(system, tmp_path, pytestconfig):
    documents = tmp_path / "documents"
    documents.mkdir()
    for number, name in enumerate(["Zoë", "Ann", "Bob", "Eve", "Ian"]):
        (documents / f"{number}.txt").write_text(f"{name} runs a desk.", "utf-8")
    code = BEFORE + system + NO_GLIBC + WORK
    command = [sys.executable, "-X", "warn_default_encoding", "-c", code, documents, tmp_path / "index"]
    subprocess.run(command, cwd=pytestconfig.rootpath / "tests", check=True)
