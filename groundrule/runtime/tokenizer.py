"""A tokenizer as guidance needs it, with or without a network."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from groundrule.errors import GroundruleError, PromptTooLongError
from groundrule.runtime.loading import load_tokenizer, plain_codec


class Tokenizer:
    """`tokenizer` is a name, a folder or a loaded one. `ends` end a reply, and `window` is the most tokens read."""

    repetition_penalty = 1.0

    def __init__(self, tokenizer: Any, ends: int | list[int] | None = None, window: int | None = None) -> None:
        loaded = hasattr(tokenizer, "is_fast")
        tokenizer = tokenizer if loaded else load_tokenizer(str(tokenizer))
        if not tokenizer.is_fast:
            raise GroundruleError(f"{type(tokenizer).__name__} gives no offsets: use a tokenizer with a tokenizer.json")
        self.tokenizer, self.window = tokenizer, window or 2**20
        self.codec = plain_codec(tokenizer, copied=loaded)
        self.ends = frozenset({tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None})
        markers = [token.content for token in self.codec.get_added_tokens_decoder().values() if token.special]
        self._markers = re.compile("|".join(map(re.escape, markers)) or "(?!)")

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two models only if their token ids mean the same."""
        return hashlib.sha256(json.dumps(self.codec.get_vocab(), sort_keys=True).encode()).hexdigest()

    def require_room(self, ids: Sequence[int]) -> None:
        if len(ids) >= self.window:
            raise PromptTooLongError(f"the prompt takes {len(ids)} tokens, and the model reads {self.window}")

    def defuse(self, text: str) -> str:
        """Keep a user's text from being read as the template's markers. Its length stays the same."""
        return self._markers.sub(lambda marker: "‹" + marker[0][1:], text)

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self.codec.encode(text, add_special_tokens=False).ids
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        return str(self.codec.decode(list(ids)))
