"""From a prompt to running candidates: one prefill, the graph read off it, the guide, the loop."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrule.decoding.adaptive import AdaptiveGuide
from groundrule.decoding.codec import Codec
from groundrule.decoding.graph import Graph, Path
from groundrule.decoding.guide import DraftingGuide, Guide
from groundrule.decoding.loop import decode
from groundrule.decoding.model import Model
from groundrule.decoding.paper import PaperGuide
from groundrule.decoding.prompt import Prompt
from groundrule.decoding.quote import QuoteGuide
from groundrule.decoding.row import Row
from groundrule.errors import GroundruleError
from groundrule.types import Options, Style

# Further candidates are sampled at least this warmly, or they would all repeat the first.
_VARIETY = 0.7


class Generation:
    """Iterate over one to write its `rows`. Nothing is computed between steps, so dropping it cancels it."""

    def __init__(
        self,
        model: Model,
        prompt: Prompt,
        options: Options,
        candidates: range = range(1),
        *,
        style: Style = "free",
        graph: Graph | None = None,
        schema: Mapping[str, Any] | None = None,
    ) -> None:
        model.require_room(prompt.ids)
        if options.guidance == "quote" and not prompt.places and schema is None:
            raise GroundruleError('guidance="quote" needs documents to quote from')
        self._model = model
        self._prefill = model.prefill(prompt.ids, edges=options.guidance == "paper" and graph is None)
        if schema is None:
            self.guide = make_guide(model, prompt, graph or read_graph(prompt, self._prefill.edges), options, style)
        else:
            from groundrule.decoding.schema import SchemaGuide  # imported late: decoding alone needs no llguidance

            self.guide = SchemaGuide(model, prompt.ids, schema)
        self.rows = [Row(model, prompt.ids, _candidate(options, number)) for number in candidates]

    @property
    def guided(self) -> bool:
        return isinstance(self.guide, AdaptiveGuide | PaperGuide | QuoteGuide)

    def __iter__(self) -> Iterator[None]:
        return decode(self._model, self._prefill, self.guide, self.rows)

    def finish(self) -> list[Row]:
        for _ in self:
            pass
        return self.rows


def read_graph(prompt: Prompt, edges: Sequence[float] = ()) -> Graph:
    return Graph(
        Path(tuple(prompt.ids[start:end]), sentence.relevance, tuple(edges[start : end - 1]))
        for sentence, (start, end) in prompt.places
    )


def make_guide(model: Codec, prompt: Prompt, graph: Graph, options: Options, style: Style) -> Guide:
    if options.guidance == "quote":
        return QuoteGuide(model, [sentence for sentence, _ in prompt.places])
    if options.guidance == "paper" and graph.paths:
        return PaperGuide(graph, prompt.ids[-1], options.alpha)
    if options.guidance == "adaptive" and any(path.weight for path in graph.paths):
        return AdaptiveGuide(model, prompt, graph, options.alpha, style)
    return DraftingGuide(Graph([Path(tuple(prompt.ids))]))


def _candidate(options: Options, number: int) -> Options:
    if not number:
        return options
    seed = None if options.seed is None else hash((options.seed, number))
    return replace(options, temperature=max(options.temperature, _VARIETY), seed=seed)
