"""From a prompt to running candidates: one prefill, the graph read off it, the guide, the loop."""

from collections.abc import Iterator, Mapping
from typing import Any

from groundrule.backends.local.loop import DRAFT_TOKENS, decode
from groundrule.backends.local.model import Model
from groundrule.backends.sequence import TokenSequence, candidate_sequences
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.guidance.graph import Graph
from groundrule.guidance.spec import build_spec, make_guide, read_graph
from groundrule.types import Options, Style


class Generation:
    """Iterate over one to write its `rows`. Nothing is computed between steps, so dropping it cancels it."""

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
        self.rows = candidate_sequences(model, prompt.ids, options, candidates)
        self._model = model
        prefill = model.prefill(prompt.ids, edges=True) if options.guidance == "paper" and graph is None else None
        if schema is None:
            graph = graph or read_graph(prompt, prefill.edges if prefill else ())
            course = build_spec(model, prompt, graph, options, style)
            self.guide, self.guided = make_guide(model, course), course.guidance != "off"
        else:
            from groundrule.backends.local.schema import (
                SchemaGuide,  # imported late: decoding alone needs no llguidance
            )

            self.guide, self.guided = SchemaGuide(model, prompt.ids, schema), False
        most = min(DRAFT_TOKENS, self.rows[0].room) - 1
        self._prefill = prefill or model.prefill(prompt.ids, draft=self.guide.draft([], most)[:most])

    def __iter__(self) -> Iterator[None]:
        return decode(self._model, self._prefill, self.guide, self.rows)

    def finish(self) -> list[TokenSequence]:
        for _ in self:
            pass
        return self.rows
