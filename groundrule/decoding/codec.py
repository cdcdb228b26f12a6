"""A tokenizer as guidance needs it, with or without a network."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.runtime.loading import plain_codec


class Codec:
    """`ends` holds every token that ends a reply. Threads may share one."""

    def __init__(self, tokenizer: Any, generation_config: Any) -> None:
        if not tokenizer.is_fast:
            raise GroundruleError(f"{type(tokenizer).__name__} gives no offsets: use a tokenizer with a tokenizer.json")
        self.tokenizer = tokenizer
        self.codec = plain_codec(tokenizer)
        ends = generation_config.eos_token_id
        self.ends = frozenset({tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None})
        markers = [token.content for token in self.codec.get_added_tokens_decoder().values() if token.special]
        self._markers = re.compile("|".join(map(re.escape, markers)) or "(?!)")

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two models only if their token ids mean the same."""
        return hashlib.sha256(json.dumps(self.codec.get_vocab(), sort_keys=True).encode()).hexdigest()

    def defuse(self, text: str) -> str:
        """Keep a user's text from being read as the template's markers. Its length stays the same."""
        return self._markers.sub(lambda marker: "‹" + marker[0][1:], text)

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self.codec.encode(text, add_special_tokens=False).ids
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        return str(self.codec.decode(list(ids)))
