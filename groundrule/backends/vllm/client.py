"""A model on a vLLM server.

The prompt, the guide's spec and the text are made here, and the tokens are chosen there.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from groundrule.backends.connection import Connection
from groundrule.backends.sequence import TokenSequence, candidate_sequences
from groundrule.backends.tools import closed
from groundrule.backends.vllm import wire
from groundrule.errors import GroundruleError, ServerError, UnguidedError
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.guidance.graph import Graph
from groundrule.guidance.spec import build_spec, read_graph
from groundrule.runtime.loading import load_tokenizer
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Options, Style

_NOT_APPLIED = "the server didn't apply the guidance"
_SPECULATIVE = "vLLM takes neither a logit bias nor a logits processor under speculative decoding, so turn that off."
_UNGUIDED = (
    "Start it with --logits-processors groundrule.integrations.vllm:GradLogitsProcessor. "
    "If it has the plugin, its log gives the reason, such as another tokenizer."
)


class ServedModel(Tokenizer):
    """A model on a vLLM server, of which this process holds only the tokenizer.

    Args:
        connection: The connection to a vLLM server.
        tokenizer: A name, a folder or a loaded one. By default, that of the server's model.
    """

    def __init__(self, connection: Connection, tokenizer: Any = None) -> None:
        self.connection = connection
        card = connection.vllm_card
        if tokenizer is None:
            try:
                tokenizer = load_tokenizer(card.root)
            except GroundruleError as error:
                raise GroundruleError(f"pass the server's tokenizer as tokenizer=, since we {error}") from error
        super().__init__(tokenizer, window=card.max_model_len)
        if not self.ends:  # Mistral's tekken.json alone gives neither an end token nor a chat template
            raise GroundruleError("the model's tokenizer has no end token: pass its Hugging Face one as tokenizer=")


class ServedGeneration:
    """Iterate over one to write its `sequences`. Dropping it stops the server's work on them.

    Args:
        model: The model on the server.
        prompt: The prompt, with the places of its evidence.
        options: The guidance and the sampling options.
        candidates: The numbers of the candidates to write. Those after 0 are always sampled.
        style: How far guidance may shape the answer.
        graph: A graph to use in place of the evidence's own.
        schema: A JSON schema that the answer must fit. No other guidance is then applied.
    """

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
        self.sequences = candidate_sequences(model, prompt.ids, options, candidates)
        self.guided = False
        self._connection = model.connection
        self._prompt = prompt.ids
        self._tripwire = wire.tripwire(model)
        self._extra_body: dict[str, Any] = {"return_token_ids": True, "top_k": 0, "top_p": 1}
        if schema is not None:
            self._extra_body["structured_outputs"] = {"json": closed(schema)}
            return
        spec = build_spec(model, prompt, graph or read_graph(prompt), options, style)
        if spec.guidance != "off":
            self.guided = True
            self._extra_body["vllm_xargs"] = {wire.KEY: wire.pack(model, spec)}
            self._extra_body["logit_bias"] = {self._tripwire: wire.TRIPWIRE_BIAS}
            self._extra_body["stop_token_ids"] = [self._tripwire]

    def __iter__(self) -> Iterator[None]:
        # A request has one temperature, so a greedy first candidate needs a request of its own.
        by_temperature: dict[float, list[TokenSequence]] = {}
        for sequence in self.sequences:
            by_temperature.setdefault(sequence.options.temperature, []).append(sequence)

        with self._connection.faults(), ExitStack() as stack:
            # All are sent before any is read, so that the server runs them together.
            requests = []
            for sequences in by_temperature.values():
                stream = stack.enter_context(self._request(sequences))
                requests.append((stream, sequences))
            for stream, sequences in requests:
                yield from self._read_stream(stream, sequences)

    def _read_stream(self, stream: Any, sequences: Sequence[TokenSequence]) -> Iterator[None]:
        for chunk in stream:
            for choice in chunk.choices:
                self._read_choice(choice, sequences[choice.index])
                yield
        for sequence in sequences:
            if not sequence.finish_reason:
                raise self._connection.fault("cut off its reply")

    def _request(self, sequences: Sequence[TokenSequence]) -> Any:
        try:
            with self._connection.faults():
                return self._send(sequences)
        except ServerError as error:
            if self.guided and "speculative" in str(error):
                raise UnguidedError(_NOT_APPLIED, _SPECULATIVE) from None
            raise

    def _send(self, sequences: Sequence[TokenSequence]) -> Any:
        options = sequences[0].options
        return self._connection.client.completions.create(
            model=self._connection.name,
            prompt=self._prompt,
            n=len(sequences),
            max_tokens=sequences[0].max_tokens,
            temperature=options.temperature,
            seed=options.seed,
            stop=list(options.stop),
            stream=True,
            extra_body=self._extra_body,
        )

    def _read_choice(self, choice: Any, sequence: TokenSequence) -> None:
        for token in getattr(choice, "token_ids", None) or ():
            if self.guided and token == self._tripwire:
                raise UnguidedError(_NOT_APPLIED, _UNGUIDED)
            if not sequence.finish_reason:
                sequence.add(token)
        if choice.finish_reason and not sequence.finish_reason:
            if choice.finish_reason != "stop" or not sequence.tokens:
                raise self._connection.fault("gave up on its reply", choice.finish_reason)
            sequence.finish_reason = "stop"
