"""The paper's corpus: a graph built once from the user's question-answer pairs, and kept in a JSON file."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path as FilePath
from typing import Any, Self

from groundrule import defaults
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.local.model import load_model
from groundrule.errors import GroundruleError, PromptTooLongError
from groundrule.files import read_text
from groundrule.guidance.graph import Graph, Path
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Message

FORMAT = 1


@dataclass(frozen=True)
class PairGraph:
    """Token ids mean nothing under another vocabulary, so the graph records a fingerprint of its own."""

    graph: Graph
    vocabulary: str

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[tuple[str, str]], model: Any = defaults.GENERATOR, tokenizer: Any = None
    ) -> Self:
        model = load_model(model, tokenizer)
        paths = []
        for number, (question, answer) in enumerate(pairs, start=1):
            ids = encode_prompt(model, [Message("user", question)], []).ids + model.encode(model.defuse(answer))
            ids += sorted(model.ends & {model.tokenizer.eos_token_id})
            if len(ids) > model.window:
                raise PromptTooLongError(f"pair {number} takes {len(ids)} tokens, and the model reads {model.window}")
            paths.append(Path(tuple(ids), logits=tuple(model.prefill(ids, edges=True).edges)))
        if not paths:
            raise GroundruleError("a graph needs at least one question-answer pair")
        return cls(Graph(paths), model.fingerprint)

    @classmethod
    def load(cls, file: str | FilePath) -> Self:
        text = read_text(file)
        try:
            data = json.loads(text)
            version = data["format"]
            if version == FORMAT:
                paths = [
                    Path(tuple(map(int, p["tokens"])), logits=tuple(map(float, p["logits"]))) for p in data["paths"]
                ]
                if any(len(path.logits) != len(path.tokens) - 1 for path in paths):
                    raise ValueError("a path has the wrong number of logits")
                return cls(Graph(paths), data["vocabulary"])
        except (ValueError, KeyError, TypeError) as error:
            raise GroundruleError(f"{file} is damaged or isn't a saved graph: {error!r}") from error
        raise GroundruleError(f"{file} has format {version}, and this release reads format {FORMAT}")

    def save(self, file: str | FilePath) -> None:
        paths = [{"tokens": path.tokens, "logits": path.logits} for path in self.graph.paths]
        draft = FilePath(f"{file}.tmp")
        draft.write_text(json.dumps({"format": FORMAT, "vocabulary": self.vocabulary, "paths": paths}), "utf-8")
        os.replace(draft, file)

    def __repr__(self) -> str:
        """It names the contents, because frameworks put it in their cache keys."""
        return f"PairGraph({len(self.graph.paths)} pairs, {hash(self.graph.paths):x})"

    def for_model(self, model: Tokenizer) -> Graph:
        if model.fingerprint != self.vocabulary:
            raise GroundruleError("the graph was built with a different tokenizer: build it again with this model")
        return self.graph
