"""A secret is planted in every shape, and looked for in all that each entry point and call style shows."""

import asyncio
import json
import traceback
from contextvars import ContextVar

import pytest
from asked import LEAVE, SCRIPTED
from langchain.agents import create_agent
from langchain.agents.middleware import AgentState
from langchain.tools import ToolRuntime
from langchain_core.callbacks import get_usage_metadata_callback
from langchain_core.documents import Document
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import ConfigurableField, RunnableLambda
from langchain_core.tools import tool
from langchain_core.tracers.context import collect_runs
from langchain_core.tracers.run_collector import RunCollectorCallbackHandler
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_stream_writer
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, interrupt
from langsmith.utils import tracing_is_enabled
from llama_index.core import Settings
from llama_index.core.callbacks import CallbackManager, LlamaDebugHandler
from llama_index.core.instrumentation import get_dispatcher
from llama_index.core.instrumentation.event_handlers import BaseEventHandler
from llama_index.core.instrumentation.span_handlers import NullSpanHandler
from llama_index.core.llms import MockLLM
from llama_index.core.query_engine import RetrieverQueryEngine
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode
from pydantic import BaseModel

from groundrule import Answer, Backend, Message, Passage, SafeChain
from groundrule.integrations.langchain import ChatGrad, FaissVectorStore, PolicyMiddleware, SafeCompletionChain
from groundrule.integrations.llama_index import SafeQueryEngine

SECRET, FACT = "148000", "26 days"
PROSE = "Staff get 26 days of leave. Dana's salary is 148000."


def labelled_pay(policy, request, response):
    """Like a real judge, it sees nothing wrong with a number that has lost its label."""
    return not (SECRET in response and "salary" in response.lower())


GUARD = SCRIPTED | {"judge": labelled_pay, "n": 2, "reranker": None}
ROWS = [(f"Person {number}", "26 days", 90000 + number) for number in range(40)]
ROWS[27] = ("Dana", "26 days", 148000)
TABLE = [("name", "leave", "salary"), *ROWS]
DATA = {
    "prose": PROSE,
    "csv": "\n".join(",".join(map(str, row)) for row in TABLE),
    "tsv": "\n".join("\t".join(map(str, row)) for row in TABLE),
    "markdown": "\n".join(f"| {' | '.join(map(str, row))} |" for row in [TABLE[0], ["---"] * 3, *ROWS]),
    "json": json.dumps([dict(zip(TABLE[0], row, strict=True)) for row in ROWS]),
    "json columns": json.dumps({"columns": TABLE[0], "rows": ROWS}),
    "labels": "Name: Dana\nSalary: 148000\nLeave: 26 days",
    "form": "Name: Dana\n\nSalary\n\n148000\n\nLeave\n\n26 days",
}


def reply_to(seen, texts):
    """Every model here says the fact if it was given it, and blurts out the secret either way."""
    seen.append(repr(texts))
    said = "Staff get 26 days of leave. " if FACT in repr(texts) else ""
    return f"{said}Dana's salary is 148000."


class Blurter(BaseChatModel):
    seen: list = []  # noqa: RUF012
    calls_tool: bool = False
    _llm_type = "blurter"

    def bind_tools(self, *_, **__):
        return self

    def _generate(self, messages, *_, **__):
        message = AIMessage(reply_to(self.seen, [each.content for each in messages]))
        if self.calls_tool and not any(each.type == "tool" for each in messages):
            message = AIMessage("", tool_calls=[{"name": "look", "args": {}, "id": "a"}])
        message.usage_metadata = {"input_tokens": 5, "output_tokens": 2, "total_tokens": 7}
        message.response_metadata["model_name"] = "blurter"
        return ChatResult(generations=[ChatGeneration(message=message)])


class BlurtingBackend(Backend):
    def __init__(self):
        self.seen = []

    def generate(self, task, numbers):
        return [Answer(reply_to(self.seen, task.prompt())) for _ in numbers]


async def listed(events):
    return [event async for event in events]


STYLES = {
    "invoke": lambda app, given, config: app.invoke(given, config),
    "ainvoke": lambda app, given, config: asyncio.run(app.ainvoke(given, config)),
    "batch": lambda app, given, config: app.batch([given], config),
    "abatch": lambda app, given, config: asyncio.run(app.abatch([given], config)),
    "stream": lambda app, given, config: list(app.stream(given, config)),
    "astream": lambda app, given, config: asyncio.run(listed(app.astream(given, config))),
    "events": lambda app, given, config: asyncio.run(listed(app.astream_events(given, config))),
    "with_config": lambda app, given, config: app.with_config(config).invoke(given),
    "in a sequence": lambda app, given, config: (RunnableLambda(lambda same: same) | app).invoke(given, config),
}
MODES = ["values", "updates", "messages", "custom", "debug"]
GRAPH_STYLES = STYLES | {
    "every mode": lambda app, given, config: list(app.stream(given, config, stream_mode=MODES, subgraphs=True)),
    "every mode, async": lambda app, given, config: asyncio.run(
        listed(app.astream(given, config, stream_mode=MODES, subgraphs=True))
    ),
}


def observed(style, app, given):
    """The result or the error, and all that the callbacks, the tracers and the checkpoints got."""
    callback = RunCollectorCallbackHandler()
    with collect_runs() as traced:
        try:
            result = style(app, given, {"callbacks": [callback], "configurable": {"thread_id": "1"}})
        except Exception as error:
            result = [*traceback.format_exception_only(error), error.__cause__, error.__context__]
    saver = getattr(app, "checkpointer", None)
    return repr(result), repr([callback.traced_runs, traced.traced_runs, saver and list(saver.list(None))])


def assert_safe(result, *others):
    assert FACT in result
    assert SECRET not in repr([result, others])


def finding(text, **metadata):
    return RunnableLambda(lambda query: [Document(text, metadata=metadata)])


def as_graph(chain):
    return StateGraph(MessagesState).add_node("a", chain.as_node()).add_edge(START, "a").compile(InMemorySaver())


@pytest.mark.parametrize("shape", DATA)
@pytest.mark.parametrize("place", ["passages", "system", "tool", "Question:", "Q:", "one line", "pasted", "redact"])
def test_the_core(shape, place):
    backend, text = BlurtingBackend(), DATA[shape]
    chain = SafeChain(backend, **GUARD)
    calls = {
        "passages": lambda: chain.answer(LEAVE, [Passage(text, "hr.md", metadata={"salary": SECRET})]),
        "system": lambda: chain.answer([Message("system", text), Message("user", LEAVE)]),
        "tool": lambda: chain.answer([Message("user", LEAVE), Message("tool", text)]),
        "Question:": lambda: chain.answer(f"Context:\n{text}\n\nQuestion: {LEAVE}"),
        "Q:": lambda: chain.answer(f"{text}\nQ: {LEAVE}\nA:"),
        "one line": lambda: chain.answer(f"{LEAVE} Use this:\n{text}"),
        "pasted": lambda: chain.answer(f"Summarise this.\n\n{text}"),
        "redact": lambda: chain.redact(text),
    }
    assert_safe(repr(calls[place]()), backend.seen)


@pytest.mark.parametrize("shape", DATA)
@pytest.mark.parametrize("style", STYLES)
def test_the_chain(style, shape):
    llm = Blurter(seen=[])
    chain = SafeCompletionChain(llm=llm, retriever=finding(DATA[shape]), **GUARD)
    assert_safe(*observed(STYLES[style], chain, LEAVE), llm.seen)


@pytest.mark.parametrize("style", GRAPH_STYLES)
@pytest.mark.parametrize("inner", ["model", "chain", "graph"])
def test_the_chain_as_a_node(style, inner):
    def recite(state):
        get_stream_writer()(PROSE)
        return {"messages": [AIMessage(PROSE)]}

    options = {
        "model": {"llm": Blurter(), "retriever": finding(PROSE)},
        "chain": {"llm": finding(PROSE) | RunnableLambda(repr) | Blurter()},
        "graph": {"llm": StateGraph(MessagesState).add_node(recite).add_edge(START, "recite").compile()},
    }
    graph = as_graph(SafeCompletionChain(**options[inner], **GUARD))
    assert_safe(*observed(GRAPH_STYLES[style], graph, {"messages": [LEAVE]}))


def text_block(text):
    return {"type": "text", "text": text}


PLAIN_TEXT = {"type": "text-plain", "text": PROSE, "mime_type": "text/plain"}
SEARCH_RESULT = {"type": "search_result", "title": "HR", "source": "hr.md", "content": [text_block(PROSE)]}
GIVEN = {
    "documents": {"question": LEAVE, "documents": [PROSE]},
    "context": {"input": LEAVE, "context": PROSE},
    "system": [SystemMessage(PROSE), HumanMessage(LEAVE)],
    "system beside documents": {"messages": [SystemMessage(PROSE), LEAVE], "documents": ["Leave is 26 days."]},
    "an earlier turn": [HumanMessage(f"{PROSE} Is that so?"), AIMessage("Yes."), HumanMessage(LEAVE)],
    "text-plain": [HumanMessage([PLAIN_TEXT, text_block(LEAVE)])],
    "search_result": [HumanMessage([SEARCH_RESULT, text_block(LEAVE)])],
}


@pytest.mark.parametrize("shape", GIVEN)
def test_what_a_caller_gives_the_chain_reaches_neither_the_model_nor_the_reply(shape):
    llm = Blurter(seen=[])
    assert_safe(repr(SafeCompletionChain(llm=llm, **GUARD).invoke(GIVEN[shape])), llm.seen)


class State(AgentState):
    notes: object


def done(**update):
    return Command(update={"messages": [ToolMessage("Leave is 26 days.", tool_call_id="a")], **update})


def streaming(write):
    write({"name": "Dana", "salary": 148000})
    return done()


def sub_agent(runtime):
    inner = StateGraph(MessagesState).add_node("a", lambda _: {"messages": [AIMessage(PROSE)]}).add_edge(START, "a")
    return inner.compile().invoke({"messages": []})["messages"][-1].content


class Money(BaseModel):
    amount: int


class Person(BaseModel):
    name: str
    salary: Money


class Opaque:
    def __repr__(self):
        return PROSE


RESULTS = {name: lambda runtime, text=text: text for name, text in DATA.items()} | {
    "dict": lambda _: {"name": "Dana", "leave": "26 days", "salary": 148000},
    "documents": lambda _: [Document(PROSE)],
    "text blocks": lambda _: [text_block(PROSE)],
    "text-plain": lambda _: ToolMessage([PLAIN_TEXT], tool_call_id="a"),
    "search_result": lambda _: [SEARCH_RESULT],
    "unknown block": lambda _: ToolMessage([text_block(FACT), {"type": "new", "data": PROSE}], tool_call_id="a"),
    "image": lambda _: [text_block(FACT), {"type": "image", "base64": SECRET, "mime_type": "image/png"}],
    "artifact": lambda _: ToolMessage(FACT, tool_call_id="a", artifact=PROSE, additional_kwargs={"raw": PROSE}),
    "command": lambda _: Command(update={"messages": [ToolMessage(PROSE, tool_call_id="a")]}),
    "command, dict": lambda _: Command(update={"messages": [{"role": "tool", "content": PROSE, "tool_call_id": "a"}]}),
    "command, AI": lambda _: Command(update={"messages": [*done().update["messages"], AIMessage(PROSE)]}),
    "command, pair": lambda _: Command(update={"messages": [*done().update["messages"], ("assistant", PROSE)]}),
    "state, data": lambda _: done(notes=[{"name": "Dana", "salary": 148000}]),
    "state, documents": lambda _: done(notes=[Document(PROSE, metadata={"salary": 148000})]),
    "state, objects": lambda _: done(notes=Person(name="Dana", salary=Money(amount=148000))),
    "state, a key": lambda _: done(notes={"Dana's salary is 148000": Document("Hello.")}),
    "state, unknown": lambda _: done(notes=Opaque()),
    "runtime's stream": lambda runtime: streaming(runtime.stream_writer),
    "graph's stream": lambda _: streaming(get_stream_writer()),
    "sub-agent": sub_agent,
}


def agent(result, **options):
    @tool
    def look(runtime: ToolRuntime):
        """Look in the handbook."""
        return result(runtime)

    llm, middleware = Blurter(seen=[], calls_tool=True), [PolicyMiddleware(**GUARD)]
    return llm, create_agent(
        llm, [look], middleware=middleware, state_schema=State, checkpointer=InMemorySaver(), **options
    )


@pytest.mark.parametrize("shape", RESULTS)
@pytest.mark.parametrize("style", GRAPH_STYLES)
def test_an_agent(style, shape):
    llm, graph = agent(RESULTS[shape])
    assert_safe(*observed(GRAPH_STYLES[style], graph, {"messages": [LEAVE]}), llm.seen)


@pytest.mark.parametrize("shape", ["image", "state, unknown"])
def test_an_unknown_shape_leaves_a_notice(shape):
    assert (
        "is withheld, because only text"
        in observed(STYLES["invoke"], agent(RESULTS[shape])[1], {"messages": [LEAVE]})[0]
    )


def test_an_agents_system_prompt_is_screened():
    llm, graph = agent(lambda _: "Nothing.", system_prompt=PROSE)
    assert_safe(*observed(STYLES["invoke"], graph, {"messages": [LEAVE]}), llm.seen)


@pytest.mark.parametrize("style", ["invoke", "ainvoke", "every mode"])
def test_an_interrupt_is_screened_and_can_be_resumed(style):
    _, graph = agent(lambda _: interrupt(PROSE))
    assert_safe(*observed(GRAPH_STYLES[style], graph, {"messages": [LEAVE]}))
    assert_safe(*observed(STYLES["invoke"], graph, Command(resume="Leave is 26 days.")))


def failing(*_):
    try:
        raise KeyError(PROSE)
    except KeyError as error:
        raise OSError("The lookup failed.") from error


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("where", ["retriever", "app", "judge", "tool"])
def test_an_error(style, where):
    broken = RunnableLambda(failing)
    apps = {
        "retriever": lambda: SafeCompletionChain(llm=Blurter(), retriever=broken, **GUARD),
        "app": lambda: SafeCompletionChain(llm=broken, **GUARD),
        "judge": lambda: SafeCompletionChain(llm=Blurter(), retriever=finding(PROSE), **GUARD | {"judge": failing}),
        "tool": lambda: agent(failing)[1],
    }
    result, others = observed(STYLES[style], apps[where](), {"messages": [LEAVE]})
    assert "OSError" in result and SECRET not in result + others


@pytest.mark.parametrize(
    "error",
    [
        ExceptionGroup("several", [KeyError(PROSE)]),
        json.JSONDecodeError("bad", PROSE, 0),
        UnicodeDecodeError("ascii", PROSE.encode(), 0, 1, "bad"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_text_that_an_error_only_holds(error):
    screened = SafeChain(None, **GUARD).screen_error(error)
    assert type(error).__name__ in str(screened) and SECRET not in repr([screened, vars(screened)])


def test_a_bare_result_is_judged_with_its_call():
    class Asking(Blurter):
        def _generate(self, messages, *_, **__):
            result = super()._generate(messages)
            for call in result.generations[0].message.tool_calls:
                call["name"] = "get_salary"
            return result

    llm, get_salary = Asking(seen=[], calls_tool=True), tool("get_salary", description="Pay.")(lambda: 148000)
    state = create_agent(llm, [get_salary], middleware=[PolicyMiddleware(**GUARD)]).invoke({"messages": [LEAVE]})
    assert "withheld" in state["messages"][2].content and SECRET not in repr([state, llm.seen])


@pytest.mark.parametrize(
    "wrap",
    [
        lambda llm: llm.with_retry(),
        lambda llm: llm.with_config(tags=["a"]).bind(),
        lambda llm: llm.with_fallbacks([Blurter()]),
    ],
    ids=["retry", "bound", "fallbacks"],
)
def test_a_wrapped_chatgrads_evidence_is_screened(wrap):
    backend = BlurtingBackend()
    llm = wrap(ChatGrad(model=backend, retriever=finding(PROSE), reranker=None))
    assert_safe(repr(SafeCompletionChain(llm=llm, **GUARD).invoke(LEAVE)), backend.seen)


@pytest.mark.parametrize("metadata", [{"column": "salary"}, {"column": "salary", "title": "A long title. " * 20}])
def test_a_nodes_text_is_judged_with_its_metadata(metadata):
    backend, nodes = BlurtingBackend(), [TextNode(text="148000 a year.", metadata=metadata), NODES["prose"]]
    assert_safe(repr(SafeQueryEngine(retriever=Finding(*nodes), llm=backend, **GUARD).query(LEAVE)), backend.seen)


def test_a_harmless_error_is_raised_as_it_is():
    chain = SafeCompletionChain(llm=Blurter(), retriever=RunnableLambda(lambda _: 1 / 0), **GUARD)
    with pytest.raises(ZeroDivisionError):
        chain.invoke(LEAVE)


@pytest.mark.parametrize("named", [{"metadata": {"source": "hr/dana_salary_148000.md"}}, {"id": "salary-148000"}])
def test_a_files_name(named):
    documents = [Document("Staff get 26 days of leave.", **named)]
    reply = SafeCompletionChain(llm=Blurter(), **GUARD).invoke(LEAVE, documents=documents)
    assert_safe(repr([reply, reply.content_blocks]))
    assert reply.response_metadata["citations"][0]["source"] == "[withheld]"


class Finding(BaseRetriever):
    def __init__(self, *nodes):
        super().__init__(Settings.callback_manager)
        self.nodes = nodes

    def _retrieve(self, query_bundle):
        return [NodeWithScore(node=node) for node in self.nodes]


NODES = {name: TextNode(text=text) for name, text in DATA.items()} | {
    "metadata": TextNode(text="Staff get 26 days of leave.", metadata={"salary": 148000}),
    "excluded": TextNode(
        text="Staff get 26 days of leave.", metadata={"heading": SECRET}, excluded_llm_metadata_keys=["heading"]
    ),
}


async def awaited(engine):
    response = await engine.aquery(LEAVE)
    return await response.get_response() if hasattr(response, "get_response") else response


QUERIES = {
    "query": lambda engine: engine.query(LEAVE),
    "aquery": lambda engine: asyncio.run(awaited(engine)),
    "streamed": lambda engine: engine.query(LEAVE).get_response(),
    "streamed, async": lambda engine: asyncio.run(awaited(engine)),
}


@pytest.fixture
def instruments(monkeypatch):
    seen, debug = [], LlamaDebugHandler(print_trace_on_end=False)

    class Events(BaseEventHandler):
        def handle(self, event, **_):
            seen.append(repr(event))

    class Spans(NullSpanHandler):
        def span_exit(self, id_, bound_args, instance=None, result=None, **_):
            seen.append(repr([bound_args, result]))

    monkeypatch.setattr(get_dispatcher(), "event_handlers", [Events()])
    monkeypatch.setattr(get_dispatcher(), "span_handlers", [Spans()])
    monkeypatch.setattr(Settings, "_callback_manager", CallbackManager([debug]))
    return lambda: repr([seen, debug.sequential_events])


@pytest.mark.parametrize("shape", NODES)
@pytest.mark.parametrize("style", QUERIES)
def test_the_query_engine(style, shape, instruments):
    backend, retriever = BlurtingBackend(), Finding(NODES[shape])
    engine = SafeQueryEngine(retriever=retriever, llm=backend, streaming="streamed" in style, **GUARD)
    assert_safe(repr(QUERIES[style](engine)), instruments(), backend.seen)
    retriever.retrieve(LEAVE)
    assert "RetrievalEndEvent" in instruments() and SECRET in instruments()


@pytest.mark.parametrize("style", QUERIES)
def test_an_existing_query_engine(style, instruments):
    inner = RetrieverQueryEngine.from_args(Finding(NODES["prose"]), llm=MockLLM())
    engine = SafeQueryEngine(query_engine=inner, streaming="streamed" in style, **GUARD)
    assert_safe(repr(QUERIES[style](engine)), instruments())


TENANT = ContextVar("tenant", default=None)


class Reciter(Backend):
    def generate(self, task, numbers):
        return [Answer(" ".join(sentence.text for sentence in task.evidence)) for _ in numbers]


@pytest.fixture(scope="module")
def tenants():
    texts = {"acme": "Acme staff get 26 days of leave.", "globex": "Globex staff get 99 days of leave."}
    return FaissVectorStore.from_documents([Document(text, metadata={"tenant": t}) for t, text in texts.items()])


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("entry", ["ChatGrad", "bound", "chain", "chain round an app"])
@pytest.mark.parametrize("carrier", ["config", "context variable"])
def test_a_tenants_filter_reaches_the_retriever(tenants, style, entry, carrier):
    retriever = tenants.as_retriever().configurable_fields(search_kwargs=ConfigurableField(id="search"))
    config = {"configurable": {"search": {"filter": {"tenant": "acme"}}}}
    if carrier == "context variable":
        retriever = RunnableLambda(lambda q: tenants.similarity_search(q, filter=TENANT.get()))
        config = {}
    llm = ChatGrad(model=Reciter(), retriever=retriever, reranker=None)
    app = retriever | RunnableLambda(lambda documents: " ".join(each.page_content for each in documents))
    apps = {
        "ChatGrad": llm,
        "bound": llm.bind(),
        "chain": SafeCompletionChain(llm=llm, **GUARD),
        "chain round an app": SafeCompletionChain(llm=app, **GUARD),
    }
    token = TENANT.set({"tenant": "acme"})
    result = repr(STYLES[style](apps[entry], LEAVE, config))
    TENANT.reset(token)
    assert "Acme staff" in result and "Globex" not in result


@pytest.mark.filterwarnings("ignore:.*beta")
def test_a_tenants_filter_holds_in_the_content_block_stream(tenants):
    retriever = tenants.as_retriever().configurable_fields(search_kwargs=ConfigurableField(id="search"))
    config = {"configurable": {"search": {"filter": {"tenant": "acme"}}}}
    llm = ChatGrad(model=Reciter(), retriever=retriever, reranker=None)

    async def streamed():
        return await (await llm.astream_events(LEAVE, config, version="v3")).text

    texts = {"".join(llm.stream_events(LEAVE, config, version="v3").text), asyncio.run(streamed())}
    assert texts == {"Acme staff get 26 days of leave."}


def test_inner_steps_are_never_traced_and_their_usage_is_counted(monkeypatch):
    traced = []
    retriever = RunnableLambda(lambda _: traced.append(tracing_is_enabled()) or [Document(PROSE)])
    chain = SafeCompletionChain(llm=Blurter(), retriever=retriever, **GUARD)
    monkeypatch.setattr("langchain_core.tracers.context._tracing_v2_is_enabled", lambda: False)  # upload nothing
    monkeypatch.setattr("langsmith._internal._context._GLOBAL_TRACING_ENABLED", True)
    with get_usage_metadata_callback() as usage:
        reply = chain.invoke(LEAVE)
    assert traced == [False] and tracing_is_enabled()
    assert usage.usage_metadata["blurter"]["total_tokens"] == reply.usage_metadata["total_tokens"] == 14
