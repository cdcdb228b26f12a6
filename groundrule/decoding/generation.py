"""From a prompt to running candidates: one prefill, the graph read off it, the guide, the loop."""

from collections.abc import Iterator, Mapping
from typing import Any

from groundrule.decoding.course import make_guide, read_graph, set_course
from groundrule.decoding.graph import Graph
from groundrule.decoding.loop import decode
from groundrule.decoding.model import Model
from groundrule.decoding.prompt import Prompt
from groundrule.decoding.row import Row, candidate_rows
from groundrule.types import Options, Style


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
        self.rows = candidate_rows(model, prompt.ids, options, candidates)
        self._model = model
        self._prefill = model.prefill(prompt.ids, edges=options.guidance == "paper" and graph is None)
        if schema is None:
            course = set_course(model, prompt, graph or read_graph(prompt, self._prefill.edges), options, style)
            self.guide, self.guided = make_guide(model, course), course.guidance != "off"
        else:
            from groundrule.decoding.schema import SchemaGuide  # imported late: decoding alone needs no llguidance

            self.guide, self.guided = SchemaGuide(model, prompt.ids, schema), False

    def __iter__(self) -> Iterator[None]:
        return decode(self._model, self._prefill, self.guide, self.rows)

    def finish(self) -> list[Row]:
        for _ in self:
            pass
        return self.rows
