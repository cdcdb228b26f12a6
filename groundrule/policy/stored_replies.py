"""A model's replies about a policy, kept in the user's cache folder so that the next process needn't ask again."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path

# Raise this when the same model and messages could give another reply, as after a change to how it is decoded.
_VERSION = 1
# There may be no home folder, and a file may hold anything.
_UNUSABLE = (OSError, RuntimeError, ValueError)


def load_reply(question: object) -> str:
    """The stored reply, or nothing. The `question` is all that it depends on, in JSON's types."""
    key = _key(question)
    try:
        stored = json.loads(_file(key).read_bytes())
    except _UNUSABLE:
        return ""
    match stored:
        case {"key": stored_key, "reply": str(reply)} if stored_key == key:
            return reply
    return ""


def store_reply(question: object, reply: str) -> None:
    """Each reply has a file that only the user can read, and that appears whole or not at all."""
    key = _key(question)
    with suppress(*_UNUSABLE):
        file = _file(key)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=file.parent, delete_on_close=False) as draft:
            json.dump({"key": key, "reply": reply}, draft)
            draft.close()
            Path(draft.name).replace(file)


def _key(question: object) -> str:
    return hashlib.sha256(json.dumps([_VERSION, question]).encode()).hexdigest()


def _file(key: str) -> Path:
    folder = os.environ.get("GROUNDRULE_CACHE")
    if not folder:
        folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "groundrule")
    return Path(folder, "readings", f"{key}.json")
