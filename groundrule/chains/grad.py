"""GRAD from end to end: the pipeline, with a model that can be guided."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from groundrule import defaults, prompts
from groundrule.backends.base import Backend
from groundrule.backends.connection import Connection
from groundrule.chains.pipeline import Pipeline
from groundrule.chains.request import Documents, Request, TemplateValues
from groundrule.evidence.entailment import EntailmentVerifier
from groundrule.evidence.reader import ExtractiveReader, Reader
from groundrule.evidence.reranker import CrossEncoderReranker, Reranker
from groundrule.evidence.verification import Verifier
from groundrule.files import is_url
from groundrule.types import Answer, Message, Options, Tool, conversation


class Grad:
    """A language model that answers from passages, cites them, and abstains without them.

    Args:
        model: A hub name, a folder, a loaded transformers model, a vLLM server's URL or a `Backend`.
            It is loaded on first use.
        tokenizer: For a model that has no name to find one by.
        graph: A `PairGraph`, for `guidance="paper"`.
        abstention: The reply when the passages don't hold the answer. None lets the model try anyway.
        reranker: Ranks the paragraphs, lists and tables of the passages. With None, the model reads them all.
        reader: Marks the likely answers, for a policy or a model that can't judge its evidence. It may be None.
        verifier: Finds what each statement of the answer rests on, or refutes it.
        exact: Makes a local model on a CPU compute in fp32, which is slower, but always gives the same answer.
        timeout: Seconds for an answer.
        max_retries: For a server.
        api_key: For a server.
        **options: The fields of `Options`. Each call can override them.
    """

    def __init__(
        self,
        model: Any = defaults.GENERATOR,
        *,
        tokenizer: Any = None,
        graph: Any = None,
        abstention: str | None = prompts.ABSTENTION,
        reranker: Reranker | None = CrossEncoderReranker(),
        reader: Reader | None = ExtractiveReader(),
        verifier: Verifier = EntailmentVerifier(),
        exact: bool = False,
        timeout: float | None = None,
        max_retries: int | None = None,
        api_key: str | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(model, Backend):
            from groundrule.backends.guided import GuidedBackend  # imported late, since it loads torch

            if is_url(model):
                model = Connection(model, api_key, timeout, max_retries)
            model = GuidedBackend(model, tokenizer, exact=exact)
        self.pipeline = Pipeline(model, reranker, reader, verifier, abstention, Options(**options), graph, timeout)

    @property
    def model(self) -> Any:
        """The loaded model and its tokenizer."""
        return self.pipeline.backend.model  # type: ignore[attr-defined]

    @property
    def options(self) -> Options:
        return self.pipeline.options

    def answer(self, request: str | Sequence[Message], passages: Documents = None, **options: Any) -> Answer:
        """The answer alone. The arguments are those of `stream`."""
        return _last(self.stream(request, passages, **options))

    def run(self, request: Request) -> Answer:
        """As `answer`, for an adapter that has built the `request`."""
        return _last(self.pipeline.run(request))

    def stream(
        self,
        request: str | Sequence[Message],
        passages: Documents = None,
        *,
        question: str | None = None,
        abstention: str | None = None,
        schema: Mapping[str, Any] | None = None,
        tools: Sequence[Tool] = (),
        tool_choice: str = "auto",
        **options: Any,
    ) -> Iterator[str | Answer]:
        """Yield the text in pieces, and last the whole `Answer`.

        Args:
            request: A question, or a conversation that ends in one.
            passages: The documents, or a function that finds them, such as `index.retrieve`. Without them,
                any that are inside the request are used.
            question: The words that ask, in a prompt that holds more.
            abstention: Rewords the abstention for this call.
            schema: The JSON schema that the answer must fit.
            tools: Functions that the model may call, as OpenAI's API describes them.
            tool_choice: "auto", "any", "none" or a tool's name.
            **options: The fields of `Options` that differ for this call.
        """
        asked = Request(
            conversation(request),
            template=TemplateValues(question=question),
            options=options,
            abstention=abstention,
            schema=schema,
            tools=tools,
            tool_choice=tool_choice,
        )
        return self.pipeline.run(asked.over(passages))


def _last(events: Iterator[str | Answer]) -> Answer:
    return next(event for event in events if isinstance(event, Answer))
