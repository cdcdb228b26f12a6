"""Run as a script by test_writes.py, since forking is safe only in a process that has started no threads."""

import os
import random
import resource
import signal
import sys
import time

import numpy as np

from groundrule import GroundruleError, Index, Passage

SIZE = 300


class Unused:
    name = "unused"


def write(folder, version):
    """Every passage of one version says that version, in its text, its metadata and its vector."""
    passages = [Passage(f"v{version} " + "word " * 50, id=str(n), metadata={"v": version}) for n in range(SIZE)]
    index = Index.open(folder, Unused()) if version % 2 else Index(Unused())
    index.add(passages, np.tile([1.0, version, *[0] * 62], (SIZE, 1)))
    index.save(folder)


def version_in(folder):
    index = Index.load(folder, Unused())
    (version,) = {passage.metadata["v"] for passage in index.get()}
    hits = index.search(f"v{version}", SIZE + 1, {"v": version}, vector=[0.0, 0, 1, *[0] * 61])
    assert len(index) == len(hits) == SIZE and all(hit.score > 0.9 for hit in hits)
    assert np.allclose([y / x for x, y, *_ in index.vectors([str(n) for n in range(SIZE)])], version)
    return version


def killed(folder):
    moments, seen = random.Random(0), set()
    started = time.perf_counter()
    write(folder, 1)
    write(folder, 2)
    span = time.perf_counter() - started
    for _ in range(100):
        before = version_in(folder)
        if not (child := os.fork()):
            for version in range(before + 1, before + 1000):
                write(folder, version)
        time.sleep(moments.uniform(0, 2 * span))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        seen.add(version_in(folder) - before)
    assert min(seen) == 0 < max(seen)


def full(folder):
    write(folder, 1)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    unlimited, refused = resource.getrlimit(resource.RLIMIT_FSIZE), 0
    for version in range(2, 26):
        before = version_in(folder)
        resource.setrlimit(resource.RLIMIT_FSIZE, (version * 2**15, unlimited[1]))
        try:
            write(folder, version)
            expected = version
        except GroundruleError as error:
            assert "is unchanged" in str(error)
            expected, refused = before, refused + 1
        resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
        assert version_in(folder) == expected
    assert 0 < refused < 24


if __name__ == "__main__":
    {"killed": killed, "full": full}[sys.argv[1]](sys.argv[2])
