"""All that a guide needs for one answer, as plain data. So the guide can run here, or inside a server."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from groundrule.errors import GroundruleError
from groundrule.guidance.adaptive import AdaptiveGuide
from groundrule.guidance.answer_paths import answer_paths, quote_paths
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.guidance.graph import Graph, Path
from groundrule.guidance.guide import DraftingGuide, Guide
from groundrule.guidance.paper import PaperGuide
from groundrule.guidance.quote import QuoteGuide
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Guidance, Options, Style


@dataclass(frozen=True)
class GuideSpec:
    """`openings` are the leads as they would begin an answer, and `inner` as they would follow a space."""

    guidance: Guidance
    alpha: float | None
    style: Style
    prompt: Sequence[int]
    graph: Graph
    openings: Sequence[Path] = ()
    inner: Sequence[Path] = ()


def read_graph(prompt: EncodedPrompt, edges: Sequence[float] = ()) -> Graph:
    return Graph(
        Path(tuple(prompt.ids[start:end]), sentence.relevance, tuple(edges[start : end - 1]))
        for sentence, (start, end) in prompt.places
    )


def build_spec(model: Tokenizer, prompt: EncodedPrompt, graph: Graph, options: Options, style: Style) -> GuideSpec:
    """Its guidance is "off" if there is nothing to guide by."""
    course = GuideSpec(options.guidance, options.alpha, style, prompt.ids, graph)
    evidence = [sentence for sentence, _ in prompt.places]
    if options.guidance == "quote":
        if not evidence:
            raise GroundruleError('guidance="quote" needs documents to quote from')
        return replace(course, graph=Graph(quote_paths(model, evidence)))
    if options.guidance == "paper" and graph.paths:
        return course
    if options.guidance == "adaptive" and any(path.weight for path in graph.paths):
        openings, inner = answer_paths(model, evidence, style)
        return replace(course, openings=openings, inner=inner)
    return replace(course, guidance="off", graph=Graph([]))


def make_guide(model: Tokenizer, course: GuideSpec) -> Guide:
    match course.guidance:
        case "quote":
            return QuoteGuide(course.graph.paths, model.ends)
        case "paper":
            return PaperGuide(course.graph, course.prompt, course.alpha)
        case "adaptive":
            leads = course.openings, course.inner
            return AdaptiveGuide(model, course.graph, course.prompt, *leads, course.alpha, course.style)
    return DraftingGuide(course.prompt)
