"""Between LlamaIndex's types and ours."""

from collections.abc import Iterable

from llama_index.core.base.response.schema import Response
from llama_index.core.schema import NodeWithScore, TextNode

from groundrule.evidence.citations import annotate
from groundrule.evidence.sentences import split_passage
from groundrule.types import Answer, Citation, Passage


def to_passages(nodes: Iterable[NodeWithScore]) -> list[Passage]:
    passages = []
    for node in (each.node for each in nodes):
        names = (node.metadata.get(key) for key in ("source", "file_path", "file_name"))
        source = str(next(filter(None, names), node.ref_doc_id or node.node_id))
        start = getattr(node, "start_char_idx", None) or 0
        passages.append(Passage(node.get_content(), source, start, str(node.metadata.get("heading", "")), node.node_id))
    return passages


def to_node(passage: Passage) -> NodeWithScore:
    metadata = {"source": passage.source, "heading": passage.heading, "node_id": passage.id}
    end = passage.start + len(passage.text)
    node = TextNode(text=passage.text, metadata=metadata, start_char_idx=passage.start, end_char_idx=end)
    return NodeWithScore(node=node)


def citations(response: Response, question: str = "") -> tuple[Citation, ...]:
    """The citations of a stock engine's response, which itself keeps only the text and the source nodes."""
    evidence = [sentence for passage in to_passages(response.source_nodes) for sentence in split_passage(passage)]
    return annotate(Answer(response.response or ""), evidence, question).citations
