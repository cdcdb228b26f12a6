"""From a prompt to running candidates: one prefill, the graph read off it, the guide, the loop."""

from collections.abc import Iterator, Mapping
from typing import Any

from groundrule.backends.local.loop import DRAFT_TOKENS, decode
from groundrule.backends.sequence import TokenSequence, candidate_sequences
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.guidance.graph import Graph
from groundrule.guidance.guide import Guide
from groundrule.guidance.spec import build_spec, make_guide, read_graph
from groundrule.runtime.model import Model
from groundrule.types import Options, Style


class Generation:
    """Iterate over one to write its `sequences`. Nothing is computed between steps.

    Args:
        model: The local model.
        prompt: The prompt, with the places of its evidence. It is read at once.
        options: The guidance and the sampling options.
        candidates: The numbers of the candidates to write. Those after 0 are always sampled.
        style: How far guidance may shape the answer.
        graph: A graph to use in place of the evidence's own.
        schema: A JSON schema that the answer must fit. No other guidance is then applied.
    """

    def __init__(
        self,
        model: Model,
        prompt: EncodedPrompt,
        options: Options,
        candidates: range = range(1),
        *,
        style: Style = "free",
        graph: Graph | None = None,
        schema: Mapping[str, Any] | None = None,
    ) -> None:
        self.sequences = candidate_sequences(model, prompt.ids, options, candidates)
        self._model = model

        # The paper's graph comes from the prefill. Any other guide comes first, to draft for it.
        prefill = None
        if graph is None and options.guidance == "paper":
            prefill = model.prefill(prompt.ids, edges=True)
            graph = read_graph(prompt, prefill.edges)

        if schema is None:
            spec = build_spec(model, prompt, graph or read_graph(prompt), options, style)
            self.guide = make_guide(model, spec)
            self.guided = spec.guidance != "off"
        else:
            self.guide = _schema_guide(model, prompt, schema)
            self.guided = False

        if prefill is None:
            draft_limit = min(DRAFT_TOKENS, self.sequences[0].max_tokens) - 1
            draft = self.guide.draft([], draft_limit)[:draft_limit]
            prefill = model.prefill(prompt.ids, draft=draft)
        self._prefill = prefill

    def __iter__(self) -> Iterator[None]:
        return decode(self._model, self._prefill, self.guide, self.sequences)

    def finish(self) -> list[TokenSequence]:
        """Write every sequence to its end."""
        for _ in self:
            pass
        return self.sequences


def _schema_guide(model: Model, prompt: EncodedPrompt, schema: Mapping[str, Any]) -> Guide:
    # Imported late, so that decoding without a schema needs no llguidance.
    from groundrule.backends.local.schema import SchemaGuide

    return SchemaGuide(model, prompt.ids, schema)
