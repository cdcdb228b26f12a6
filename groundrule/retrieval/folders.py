"""Finding the user's files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from groundrule.errors import GroundruleError
from groundrule.retrieval.formats import SUFFIXES


@dataclass
class Found:
    """`files` has, by full path, each file's name as it was reached and a stamp that changes when the file does."""

    files: dict[str, tuple[str, str]] = field(default_factory=dict)
    other_kinds: int = 0
    problems: list[str] = field(default_factory=list)
    unreachable: list[str] = field(default_factory=list)

    def is_gone(self, path: str) -> bool:
        return path not in self.files and not any(Path(path).is_relative_to(each) for each in self.unreachable)

    def add(self, file: Path) -> None:
        try:
            str(file).encode()
            status = file.stat()
        except OSError as error:
            self.fail(error)
        except UnicodeError:
            self.problems.append(f"{str(file)!a} has a name that isn't valid Unicode")
        else:
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            if file.is_file():
                self.files.setdefault(os.path.abspath(file), (str(file), stamp))

    def fail(self, error: OSError) -> None:
        self.problems.append(f"can't read {error.filename}: {error.strerror}")
        self.unreachable.append(os.path.abspath(error.filename))


def find_files(paths: Iterable[str | Path]) -> Found:
    """The files named, and those of a known kind under the folders named, less hidden ones and Word's lock files."""
    found = Found()
    for path in map(Path, paths):
        if not path.exists():
            raise GroundruleError(f"{path} doesn't exist")
        if not path.is_dir():
            found.add(path)
            continue
        for folder, folders, names in os.walk(path, onerror=found.fail):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for name in sorted(name for name in names if not name.startswith((".", "~$"))):
                if name.lower().endswith(SUFFIXES):
                    found.add(Path(folder, name))
                else:
                    found.other_kinds += 1
    return found
