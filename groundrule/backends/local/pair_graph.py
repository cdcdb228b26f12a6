"""The paper's corpus: a graph built once from question-answer pairs, and kept as JSON."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path as FilePath
from typing import Any, Self

from groundrule import defaults
from groundrule.backends.chat_template import encode_prompt
from groundrule.errors import GroundruleError, PromptTooLongError
from groundrule.files import read_text
from groundrule.guidance.graph import Graph, Path
from groundrule.runtime.model import load_model
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Message

FORMAT = 1


@dataclass(frozen=True)
class PairGraph:
    """A graph for `guidance="paper"`. Make one with `from_pairs` or `load`.

    Args:
        graph: A path for each pair, with the model's logits along it.
        vocabulary: The tokenizer's fingerprint, since token ids mean nothing under another.
    """

    graph: Graph
    vocabulary: str

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[tuple[str, str]], model: Any = defaults.GENERATOR, tokenizer: Any = None
    ) -> Self:
        """Read each (question, answer) pair with `model`: a name, a folder or a loaded one."""
        model = load_model(model, tokenizer, exact=False)  # the copy that `Grad` loads by default
        paths = []
        for number, (question, answer) in enumerate(pairs, start=1):
            ids = encode_prompt(model, [Message("user", question)], []).ids
            ids += model.encode(model.defuse(answer))
            if model.tokenizer.eos_token_id is not None:
                ids.append(model.tokenizer.eos_token_id)
            if len(ids) > model.window:
                raise PromptTooLongError(f"pair {number} takes {len(ids)} tokens, and the model reads {model.window}")
            logits = model.prefill(ids, edges=True).edges
            paths.append(Path(tuple(ids), logits=tuple(logits)))
        if not paths:
            raise GroundruleError("a graph needs at least one question-answer pair")
        return cls(Graph(paths), model.fingerprint)

    @classmethod
    def load(cls, file: str | FilePath) -> Self:
        """Read a graph that `save` wrote."""
        text = read_text(file)
        try:
            data = json.loads(text)
            version = data["format"]
            if version == FORMAT:
                paths = map(_read_path, data["paths"])
                return cls(Graph(paths), data["vocabulary"])
        except (ValueError, KeyError, TypeError) as error:
            raise GroundruleError(f"{file} is damaged or isn't a saved graph: {error!r}") from error
        raise GroundruleError(f"{file} has format {version}, and this release reads format {FORMAT}")

    def save(self, file: str | FilePath) -> None:
        """Write the graph as JSON. A file that is already there is replaced in one step."""
        paths = [{"tokens": path.tokens, "logits": path.logits} for path in self.graph.paths]
        data = {"format": FORMAT, "vocabulary": self.vocabulary, "paths": paths}
        temporary = FilePath(f"{file}.tmp")
        temporary.write_text(json.dumps(data), "utf-8")
        os.replace(temporary, file)

    def __repr__(self) -> str:
        """It names the contents, because frameworks put it in their cache keys."""
        return f"PairGraph({len(self.graph.paths)} pairs, {hash(self.graph.paths):x})"

    def for_model(self, tokenizer: Tokenizer) -> Graph:
        """The graph, if it was built with this tokenizer."""
        if tokenizer.fingerprint != self.vocabulary:
            raise GroundruleError("the graph was built with a different tokenizer: build it again with this model")
        return self.graph


def _read_path(entry: Any) -> Path:
    tokens = tuple(map(int, entry["tokens"]))
    logits = tuple(map(float, entry["logits"]))
    if len(logits) != len(tokens) - 1:
        raise ValueError("a path has the wrong number of logits")
    return Path(tokens, logits=logits)
