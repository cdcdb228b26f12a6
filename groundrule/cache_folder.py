"""The user's cache folder, which holds what is slow to work out and safe to delete."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

# There may be no home folder, and a file may hold anything.
UNUSABLE = (OSError, RuntimeError, ValueError)


def write(name: str, content: bytes) -> None:
    """Only the user can read the file, and it appears whole or not at all."""
    with suppress(*UNUSABLE):
        file = path(name)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete_on_close=False) as draft:
            draft.write(content)
            draft.close()
            Path(draft.name).replace(file)


def path(name: str) -> Path:
    folder = os.environ.get("GROUNDRULE_CACHE")
    if not folder:
        folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "groundrule")
    return Path(folder, name)
