"""A model on a vLLM server. The prompt, the course and the text are made here, and the tokens are chosen there."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import groupby
from typing import Any

from groundrule.backends.connection import Connection
from groundrule.backends.sequence import TokenSequence, candidate_sequences
from groundrule.backends.tools import closed
from groundrule.backends.vllm import wire
from groundrule.errors import GroundruleError
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.guidance.graph import Graph
from groundrule.guidance.spec import build_spec, read_graph
from groundrule.runtime.loading import load_tokenizer
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Options, Style

_UNGUIDED = (
    "Start it with --logits-processors groundrule.integrations.vllm:GradLogitsProcessor. "
    "If it has the plugin, its log gives the reason, such as another tokenizer."
)


class ServedModel(Tokenizer):
    """By default, the `tokenizer` is that of the model which the server names."""

    def __init__(self, connection: Connection, tokenizer: Any = None) -> None:
        self.connection, card = connection, connection.card
        if not getattr(card, "max_model_len", None):
            raise GroundruleError(f"{connection.url} isn't a vLLM server, so it can't be guided: see ChatServer")
        if tokenizer is None:
            try:
                tokenizer = load_tokenizer(card.root)
            except GroundruleError as error:
                raise GroundruleError(f"pass the server's tokenizer as tokenizer=, since we {error}") from error
        super().__init__(tokenizer, window=card.max_model_len)


class ServedGeneration:
    """As `Generation`. Dropping it closes the connection, and the server then stops."""

    def __init__(
        self,
        model: ServedModel,
        prompt: EncodedPrompt,
        options: Options,
        candidates: range = range(1),
        *,
        style: Style = "free",
        graph: Graph | None = None,
        schema: Mapping[str, Any] | None = None,
    ) -> None:
        self.rows = candidate_sequences(model, prompt.ids, options, candidates)
        self._connection, self._prompt, self._tripwire = model.connection, prompt.ids, wire.tripwire(model)
        self._extras: dict[str, Any] = {"return_token_ids": True, "top_k": 0, "top_p": 1}
        self.guided = False
        if schema is not None:
            self._extras["structured_outputs"] = {"json": closed(schema)}
        elif (course := build_spec(model, prompt, graph or read_graph(prompt), options, style)).guidance != "off":
            self._extras["vllm_xargs"] = {wire.KEY: wire.pack(model, course)}
            self._extras |= {"logit_bias": {self._tripwire: 100}, "stop_token_ids": [self._tripwire]}
            self.guided = True

    def __iter__(self) -> Iterator[None]:
        # A request has one temperature, so a greedy first candidate goes beside the others and not among them.
        groups = [list(rows) for _, rows in groupby(self.rows, lambda row: row.options.temperature)]
        with self._connection.faults(), ExitStack() as streams:
            for rows, stream in [(rows, streams.enter_context(self._request(rows))) for rows in groups]:
                for choice in (choice for chunk in stream for choice in chunk.choices):
                    self._read(choice, rows[choice.index])
                    yield
                if not all(row.finish_reason for row in rows):
                    raise self._connection.fault("cut off its reply")

    def _request(self, rows: Sequence[TokenSequence]) -> Any:
        options = rows[0].options
        return self._connection.client.completions.create(
            model=self._connection.name,
            prompt=self._prompt,
            n=len(rows),
            max_tokens=rows[0].room,
            temperature=options.temperature,
            seed=options.seed,
            stop=list(options.stop),
            stream=True,
            extra_body=self._extras,
        )

    def _read(self, choice: Any, row: TokenSequence) -> None:
        for token in getattr(choice, "token_ids", None) or ():
            if self.guided and token == self._tripwire:
                raise self._connection.fault("didn't apply the guidance", _UNGUIDED)
            if not row.finish_reason:
                row.add(token)
        if choice.finish_reason and not row.finish_reason:
            if choice.finish_reason != "stop" or not row.tokens:
                raise self._connection.fault("gave up on its reply", choice.finish_reason)
            row.finish_reason = "stop"
