"""A tokenizer as guidance needs it, with or without a network."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from typing import Any

from groundrule.errors import GroundruleError, PromptTooLongError
from groundrule.runtime.loading import gives_offsets, load_tokenizer, tokenizer_backend

_UNLIMITED_WINDOW = 2**20
_MATCHES_NOTHING = "(?!)"


class Tokenizer:
    """A fast tokenizer, with what decoding needs to know of its model.

    Args:
        tokenizer: A hub name, a folder or a loaded transformers tokenizer, which is left unchanged.
        ends: The tokens that end a reply, besides the tokenizer's own.
        window: The most tokens that the model reads. None is no limit.
    """

    repetition_penalty = 1.0

    def __init__(self, tokenizer: Any, ends: int | list[int] | None = None, window: int | None = None) -> None:
        already_loaded = not isinstance(tokenizer, str | PathLike)
        if not already_loaded:
            tokenizer = load_tokenizer(str(tokenizer))
        if not gives_offsets(tokenizer):
            raise GroundruleError(f"{type(tokenizer).__name__} gives no offsets: use a tokenizer with a tokenizer.json")
        self.tokenizer = tokenizer
        self.backend = tokenizer_backend(tokenizer, copied=already_loaded)
        self.window = window or _UNLIMITED_WINDOW

        end_tokens = {tokenizer.eos_token_id}
        if isinstance(ends, list):
            end_tokens.update(ends)
        else:
            end_tokens.add(ends)
        self.ends = frozenset(end_tokens - {None})

        markers = []
        for token in self.backend.get_added_tokens_decoder().values():
            if token.special:
                markers.append(re.escape(token.content))
        self._markers = re.compile("|".join(markers) or _MATCHES_NOTHING)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two models only if their token ids mean the same."""
        vocabulary = json.dumps(self.backend.get_vocab(), sort_keys=True)
        return hashlib.sha256(vocabulary.encode()).hexdigest()

    def require_room(self, ids: Sequence[int]) -> None:
        """Raise `PromptTooLongError` unless a token can follow `ids`."""
        if len(ids) >= self.window:
            raise PromptTooLongError(f"the prompt takes {len(ids)} tokens, and the model reads {self.window}")

    def defuse(self, text: str) -> str:
        """Keep a user's text from being read as the template's markers, at the same length."""
        return self._markers.sub(lambda marker: "‹" + marker[0][1:], text)

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self.backend.encode(text, add_special_tokens=False).ids
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        return str(self.backend.decode(list(ids)))
