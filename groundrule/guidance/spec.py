"""All that a guide needs for one answer, as plain data, so that it can also run in a server."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from groundrule.errors import GroundruleError
from groundrule.guidance.adaptive import AdaptiveGuide
from groundrule.guidance.after_thinking import AfterThinking, can_think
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
    """The data from which `make_guide` builds a guide.

    Args:
        guidance: The kind of guide.
        alpha: Its strength. None is that kind's default.
        style: How far it may shape the answer.
        prompt: The prompt's tokens.
        graph: The evidence, or under "quote" guidance the paths that may be quoted.
        openings: The answer spans as they would begin an answer.
        inner: The answer spans as they would follow a space.
    """

    guidance: Guidance
    alpha: float | None
    style: Style
    prompt: Sequence[int]
    graph: Graph
    openings: Sequence[Path] = ()
    inner: Sequence[Path] = ()


def read_graph(prompt: EncodedPrompt, edges: Sequence[float] = ()) -> Graph:
    """The graph of a prompt's evidence. `edges` are its prefill's logits, if those were read."""
    paths = []
    for sentence, (start, end) in prompt.places:
        tokens = tuple(prompt.ids[start:end])
        logits = tuple(edges[start : end - 1])
        paths.append(Path(tokens, sentence.relevance, logits))
    return Graph(paths)


def build_spec(tokenizer: Tokenizer, prompt: EncodedPrompt, graph: Graph, options: Options, style: Style) -> GuideSpec:
    """The spec for one answer. Its guidance is "off" if there is nothing to guide by."""
    if options.guidance == "auto":
        options = replace(options, guidance="adaptive")
    spec = GuideSpec(options.guidance, options.alpha, style, prompt.ids, graph)
    evidence = [sentence for sentence, _ in prompt.places]
    if options.guidance == "quote":
        if not evidence:
            raise GroundruleError('guidance="quote" needs documents to quote from')
        return replace(spec, graph=Graph(quote_paths(tokenizer, evidence)))
    if options.guidance == "paper" and graph.paths:
        return spec
    if options.guidance == "adaptive" and any(path.weight for path in graph.paths):
        openings, inner = answer_paths(tokenizer, evidence, style)
        return replace(spec, openings=openings, inner=inner)
    return replace(spec, guidance="off", graph=Graph([]))


def make_guide(tokenizer: Tokenizer, spec: GuideSpec) -> Guide:
    """The guide that `spec` describes."""
    guide = _answer_guide(tokenizer, spec)
    if can_think(tokenizer):
        return AfterThinking(guide, tokenizer, spec.prompt)
    return guide


def _answer_guide(tokenizer: Tokenizer, spec: GuideSpec) -> Guide:
    match spec.guidance:
        case "quote":
            return QuoteGuide(spec.graph.paths, tokenizer.ends)
        case "paper":
            return PaperGuide(spec.graph, spec.prompt, spec.alpha)
        case "adaptive":
            return AdaptiveGuide(
                tokenizer,
                spec.graph,
                spec.prompt,
                spec.openings,
                spec.inner,
                spec.alpha,
                spec.style,
            )
    return DraftingGuide(spec.prompt)
