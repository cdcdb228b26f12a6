"""Finding the user's files."""

import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from groundrule.retrieval.formats import SUFFIXES
from groundrule.retrieval.manifest import File, Stamp

_HIDDEN = "."
_WORD_LOCK = "~$"


@dataclass
class Found:
    """What a search of the disk found.

    `files` and `failures`, which are messages, are both by full path. A file's source is the name it was reached by.
    """

    files: dict[str, File] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    other_kinds: int = 0

    def add(self, file: Path) -> None:
        """Take in `file`, if it is a regular file or a link to one."""
        path = os.path.abspath(file)
        try:
            path.encode()
            status = file.stat()
        except OSError as error:
            self.fail(error)
        except UnicodeError:
            self.failures[path] = f"{path!a} has a name that isn't valid Unicode"
        else:
            if stat.S_ISREG(status.st_mode):
                self.files.setdefault(path, File(str(file), path, Stamp.of(status)))

    def fail(self, error: OSError) -> None:
        """Note the file or folder that `error` is about."""
        self.failures[os.path.abspath(error.filename)] = f"can't read {error.filename}: {error.strerror}"


def find_files(paths: Iterable[str | Path]) -> Found:
    """The files among `paths`, and those of a known kind under the folders, less hidden ones and Word's lock files."""
    found = Found()
    for path in paths:
        if os.path.isdir(path):
            _walk(Path(path), found)
        else:
            found.add(Path(path))
    return found


def is_missing(path: str | Path) -> bool:
    """Whether there is certainly nothing at `path`. A broken link, or a path that can't be reached, isn't missing."""
    try:
        os.lstat(path)
    except FileNotFoundError, NotADirectoryError:
        return True
    except OSError:
        return False
    return False


def highest_missing(path: str) -> str:
    """The outermost missing folder above the full `path`, or the path itself if its folder is there."""
    highest = Path(path)
    for folder in highest.parents:
        if not is_missing(folder):
            break
        highest = folder
    return str(highest)


def _walk(root: Path, found: Found) -> None:
    for folder, subfolders, names in os.walk(root, onerror=found.fail):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(_HIDDEN))
        for name in sorted(names):
            if name.startswith((_HIDDEN, _WORD_LOCK)):
                continue
            if name.lower().endswith(SUFFIXES):
                found.add(Path(folder, name))
            else:
                found.other_kinds += 1
