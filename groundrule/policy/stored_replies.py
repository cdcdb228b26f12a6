"""A model's replies about a policy, kept in the user's cache folder so that the next process needn't ask again."""

import hashlib
import json

from groundrule import cache_folder

# Raise this when the same model and messages could give another reply, as after a change to how it is decoded.
_VERSION = 2


def load_reply(question: object) -> str:
    """The stored reply, or nothing. The `question` is all that it depends on, in JSON's types."""
    key = _key(question)
    try:
        stored = json.loads(cache_folder.path(_file(key)).read_bytes())
    except cache_folder.UNUSABLE:
        return ""
    match stored:
        case {"key": stored_key, "reply": str(reply)} if stored_key == key:
            return reply
    return ""


def store_reply(question: object, reply: str) -> None:
    key = _key(question)
    cache_folder.write(_file(key), json.dumps({"key": key, "reply": reply}).encode())


def _key(question: object) -> str:
    return hashlib.sha256(json.dumps([_VERSION, question]).encode()).hexdigest()


def _file(key: str) -> str:
    return f"readings/{key}.json"
