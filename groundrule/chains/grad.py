"""GRAD from end to end: the pipeline, with no policy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from groundrule import defaults, prompts
from groundrule.backends.base import Backend
from groundrule.backends.openai import ChatServer
from groundrule.backends.server import ServerBackend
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
        model: A hub name, a folder, a loaded transformers model, an OpenAI-compatible server's URL, or a
            `Backend` such as a `ChatServer`. It is loaded on first use.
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
        if is_url(model):
            chat = ChatServer(model, api_key=api_key, timeout=timeout, max_retries=max_retries, temperature=0)
            model = ServerBackend(chat, tokenizer)
        elif not isinstance(model, Backend):
            from groundrule.backends.guided import GuidedBackend  # imported late, since it loads torch

            model = GuidedBackend(model, tokenizer, exact=exact)
        self.pipeline = Pipeline(model, reranker, reader, verifier, abstention, Options(**options), graph, timeout)

    @property
    def model(self) -> Any:
        """The loaded model and its tokenizer, or None if the back end only writes text."""
        return getattr(self.pipeline.backend, "model", None)

    @property
    def options(self) -> Options:
        return self.pipeline.options

    def answer(self, request: str | Sequence[Message], passages: Documents = None, **options: Any) -> Answer:
        """The answer alone. The arguments are those of `stream`."""
        return self.run(_request(request, passages, **options))

    def run(self, request: Request) -> Answer:
        """As `answer`, for an adapter that has built the `request`."""
        return next(event for event in self.pipeline.run(request) if isinstance(event, Answer))

    def stream(
        self, request: str | Sequence[Message], passages: Documents = None, **options: Any
    ) -> Iterator[str | Answer]:
        """Yield the text in pieces, and last the whole `Answer`.

        Args:
            request: A question, or a conversation that ends in one.
            passages: The documents, or a function that finds them, such as `index.retrieve`. Without them,
                any that are inside the request are used.
            **options: The fields of `Options` that differ for this call, and any of these.
                `question`: the words that ask, in a prompt that holds more.
                `abstention`: rewords the abstention.
                `schema`: the JSON schema that the answer must fit.
                `tools`: functions that the model may call, as OpenAI's API describes them.
                `tool_choice`: "auto", "any", "none" or a tool's name.
        """
        return self.pipeline.run(_request(request, passages, **options), streaming=True)


def _request(
    request: str | Sequence[Message],
    passages: Documents,
    *,
    question: str | None = None,
    abstention: str | None = None,
    schema: Mapping[str, Any] | None = None,
    tools: Sequence[Tool] = (),
    tool_choice: str = "auto",
    **options: Any,
) -> Request:
    asked = Request(
        conversation(request),
        template=TemplateValues(question=question),
        options=options,
        abstention=abstention,
        schema=schema,
        tools=tools,
        tool_choice=tool_choice,
    )
    return asked.over(passages)
