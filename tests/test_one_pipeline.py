"""Every entry point gives its model the same evidence for the same question, and abstains alike."""

import asyncio
import json

import pytest
from langchain_core.documents import Document
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableLambda, RunnablePassthrough
from llama_index.core import PromptTemplate
from llama_index.core.chat_engine import ContextChatEngine
from llama_index.core.query_engine import RetrieverQueryEngine
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode

from groundrule import (
    Answer,
    Backend,
    Claim,
    Grad,
    GroundruleError,
    Index,
    Passage,
    ReaderThresholds,
    Reading,
    RerankerThresholds,
    SafeChain,
    cli,
    prompts,
)
from groundrule.backends.guided import GuidedBackend
from groundrule.integrations.langchain import ChatGrad, FaissVectorStore, SafeCompletionChain
from groundrule.integrations.llama_index import GradLLM, SafeQueryEngine

FILES = {
    "bridge.md": "The Orla bridge opened in 1931. It was designed by Henrik Vassdal. Tolls ended in 1958.",
    "ferry.md": "The ferry to Skarn leaves at 7:40 every morning. A return ticket costs 85 crowns. Dogs travel free.",
    "library.md": "The library closes at six. Members may borrow ten books. The reading room is on the second floor.",
    "market.md": "The market is held on Saturdays. A stall costs 40 crowns a day. Traders must bring their own tables.",
}
QUESTIONS = {
    "How much does a return ticket cost?": "A return ticket costs 85 crowns.",
    "Can dogs travel on the ferry?": "Dogs travel free.",
    "When does the library close, and who designed the Orla bridge?": "It was designed by Henrik Vassdal.",
    "When did the Orla bridge open? Which enzyme breaks down lactose?": "The Orla bridge opened in 1931.",
    "Which enzyme breaks down lactose?": None,
    "lactose enzyme": None,
}
TEMPLATES = {
    "question last": [("user", "Answer from the context.\n\nContext: {context}\n\nQuestion: {question}")],
    "question first": [("user", "Use the notes to answer. Be concise.\nQ: {question}\nNotes: {context}\nA:")],
    "tags": [("user", "<documents>\n{context}\n</documents>\n\nAnswer from the documents above.\n\n{question}")],
    "system": [("system", "You are a helpful assistant. Answer from this:\n\n{context}"), ("user", "{question}")],
    "no labels": [("user", "{context}\n\n{question}")],
}
NO_RULE = {"policy": "Be helpful.", "judge": lambda *_: True, "n": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def index(folder):
    return Index.from_paths(folder)


@pytest.fixture(scope="module")
def retriever(index):
    return FaissVectorStore.from_index(index).as_retriever()


@pytest.fixture
def tasks(monkeypatch):
    """What the model is asked. It answers with its best sentence."""
    seen = []

    def generate(self, task, numbers):
        seen.append(task)
        best = max(task.evidence, key=lambda sentence: sentence.answer_score, default=None)
        return [Answer(best.text if best else "Done.") for _ in numbers]

    monkeypatch.setattr(GuidedBackend, "generate", generate)
    return seen


class Nodes(BaseRetriever):
    def __init__(self, index):
        super().__init__()
        self.index = index

    def _retrieve(self, query_bundle):
        passages = [hit.passage for hit in self.index.search(query_bundle.query_str)]
        return [NodeWithScore(node=TextNode(id_=p.id, text=p.text, metadata={"file_path": p.source})) for p in passages]


def joined(documents):
    return "\n\n".join(document.page_content for document in documents)


def stock_chain(retriever, template, llm):
    return {"context": retriever | joined, "question": RunnablePassthrough()} | ChatPromptTemplate(template) | llm


def entry_points(index, retriever, folder, small, capsys):
    chat, llm, nodes = ChatGrad(model=small), GradLLM(model=small), Nodes(index)

    def passages(question):
        return [hit.passage for hit in index.search(question)]

    def command(question):
        cli.main(["ask", question, "--docs", str(folder), "--model", small, "--json"])
        return json.loads(capsys.readouterr().out)["answer"]

    def engine(**options):
        return RetrieverQueryEngine.from_args(nodes, llm=llm, **options)

    def as_text(template):
        documents = RunnableLambda(lambda question: [Document(each.text) for each in passages(question)])
        return stock_chain(documents, template, RunnableLambda(lambda prompt: prompt.to_messages())).invoke

    own = PromptTemplate("Answer from these notes.\n{context_str}\nQ: {query_str}")
    listed = {"context": retriever, "question": RunnablePassthrough()} | ChatPromptTemplate(TEMPLATES["system"])
    entries = {
        "Grad": lambda q: Grad(small).answer(q, passages(q)).text,
        "retriever=": ChatGrad(model=small, retriever=retriever).invoke,
        "documents=": lambda q: chat.invoke(q, documents=retriever.invoke(q)),
        "a list of documents": (listed | chat).invoke,
        "query engine": engine().query,
        "streaming engine": engine(streaming=True).query,
        "async engine": lambda q: asyncio.run(engine().aquery(q)),
        "tree_summarize": engine(response_mode="tree_summarize").query,
        "own template": engine(text_qa_template=own).query,
        "chat engine": lambda q: ContextChatEngine.from_defaults(nodes, llm=llm).chat(q),
        "command line": command,
        "SafeChain": lambda q: SafeChain(Grad(small), **NO_RULE).answer(q, passages(q)).text,
        "SafeChain, own helpfulness": lambda q: (
            SafeChain(Grad(small), helpfulness=lambda *_: 1, **NO_RULE).answer(q, passages(q)).text
        ),
        "SafeCompletionChain": SafeCompletionChain(llm=chat, retriever=retriever, **NO_RULE).invoke,
        "SafeQueryEngine": SafeQueryEngine(retriever=nodes, llm=llm, **NO_RULE).query,
    }
    for name, template in TEMPLATES.items():
        entries[name] = stock_chain(retriever, template, chat).invoke
        entries[f"{name}, as text"] = lambda q, fill=as_text(template): chat.invoke(fill(q))  # noqa: B008
        entries[f"{name}, guarded"] = stock_chain(retriever, template, SafeCompletionChain(llm=chat, **NO_RULE)).invoke
    return entries


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_entry_point_selects_and_abstains_alike(question, tasks, index, retriever, folder, small, capsys):
    outcomes = {}
    for name, ask in entry_points(index, retriever, folder, small, capsys).items():
        tasks.clear()
        reply = ask(question)
        text = getattr(reply, "content", None) or str(reply)
        outcomes[name] = text, [(task.style, sorted(each.text for each in task.evidence)) for task in tasks]
    text, asked = outcomes["Grad"]
    assert {name: outcome for name, outcome in outcomes.items() if outcome != (text, asked)} == {}
    assert (QUESTIONS[question] or prompts.ABSTENTION) in text
    assert bool(asked) == bool(QUESTIONS[question])
    assert (prompts.PARTIAL_ABSTENTION in text) == ("? Which" in question)


ASKED = "How much does a return ticket cost?"


def test_a_citation_names_the_real_file(tasks, retriever, index, folder, small):
    llm, template = ChatGrad(model=small), ChatPromptTemplate(TEMPLATES["question last"])
    chain = stock_chain(retriever, TEMPLATES["question last"], llm)

    def by_hand():
        context = joined(retriever.vectorstore.similarity_search(ASKED))
        return llm.invoke(template.invoke({"context": context, "question": ASKED}))

    for reply in (chain.invoke(ASKED), asyncio.run(chain.ainvoke(ASKED)), list(chain.stream(ASKED))[-1], by_hand()):
        (citation,) = reply.response_metadata["citations"]
        assert (citation["source"], citation["source_start"]) == (str(folder / "ferry.md"), 49)

    RetrieverQueryEngine.from_args(Nodes(index), llm=GradLLM(model=small)).query(ASKED)
    assert str(folder / "ferry.md") in {sentence.passage.source for sentence in tasks[-1].evidence}


def test_one_call_never_learns_the_names_of_anothers_files(tasks, retriever, small):
    llm = ChatGrad(model=small)
    stock_chain(retriever, TEMPLATES["question last"], llm).invoke(ASKED)
    reply = llm.invoke(f"Context: {FILES['ferry.md']}\n\nQuestion: {ASKED}")
    assert reply.response_metadata["citations"][0]["source"] == "document 0"


def test_a_threads_earlier_search_for_another_question_names_nothing(tasks, retriever, small):
    retriever.invoke("When does the ferry leave?")
    reply = ChatGrad(model=small).invoke(f"Context: {FILES['ferry.md']}\n\nQuestion: {ASKED}")
    assert reply.response_metadata["citations"][0]["source"] == "document 0"


TICKET = "A return ticket costs 85 crowns."


def test_parallel_branches_keep_their_own_variables(tasks, small):
    chain = ChatPromptTemplate([("user", "Shop: {shop}\n\nContext: {context}\n\nQuestion: {question}")])
    inputs = [{"shop": "Skarn", "context": context, "question": ASKED} for context in (FILES["ferry.md"], "")]
    replies = (chain | ChatGrad(model=small)).map().invoke(inputs)
    assert [reply.content for reply in replies] == [TICKET, prompts.ABSTENTION]


@pytest.mark.parametrize(
    "prompt",
    [
        ChatPromptTemplate(TEMPLATES["question last"]).partial(context=FILES["ferry.md"]),
        ChatPromptTemplate([("user", "Documents:\n{faq}"), ("user", "{question}")]).partial(faq="")
        | RunnableLambda(lambda _: f"Context: {FILES['ferry.md']}\n\nQuestion: {ASKED}"),
        ChatPromptTemplate([("user", "Documents:\n{context}"), ("user", "{question}")]).partial(context=TICKET),
        ChatPromptTemplate([("system", f"{TICKET} Answer from this:\n\n{{context}}"), ("user", "{question}")]).partial(
            context=FILES["library.md"]
        ),
    ],
    ids=["a partial variable", "after another template", "an earlier turn", "the app's own fact"],
)
def test_the_answer_is_found_wherever_the_prompt_holds_it(tasks, small, prompt):
    reply = (prompt | ChatGrad(model=small)).invoke({"question": ASKED, "documents": []})
    assert reply.content == TICKET and reply.response_metadata["citations"]


def test_a_model_that_must_cite_by_number_sees_the_numbers(tasks, retriever, small):
    def numbered(documents):
        return "\n\n".join(f"[{n}] {each.page_content}" for n, each in enumerate(documents, start=7))

    prompt = ChatPromptTemplate([("user", "Answer, and cite each source by number.\n\n{context}\n\nQ: {question}")])
    ({"context": retriever | numbered, "question": RunnablePassthrough()} | prompt | ChatGrad(model=small)).invoke(
        ASKED
    )
    assert f"[7]\n{TICKET}" in tasks[0].prompt()[-1].content


def test_a_prompt_for_a_parser_gets_no_abstention_in_prose(tasks, small):
    prompt = 'Answer from the context as {"answer": "..."}.\n\nContext: Dogs travel free.\n\nQuestion: Who is king?'
    assert not Grad(small).answer(prompt).abstained
    assert Grad(small).answer(prompt.replace(' as {"answer": "..."}', "")).abstained


def test_a_remark_in_a_conversation_is_no_question_for_the_documents(tasks, retriever, small):
    turns = [("user", ASKED), ("assistant", TICKET), ("user", "Make that much shorter.")]
    assert not ChatGrad(model=small, retriever=retriever).invoke(turns).response_metadata["abstained"]


def test_a_models_own_retriever_is_asked_only_the_question(tasks, retriever, small):
    asked = []
    llm = ChatGrad(model=small, retriever=RunnableLambda(lambda query: asked.append(query) or query) | retriever)
    (ChatPromptTemplate([("user", "Please be polite.\n\nQuestion: {question}")]) | llm).invoke({"question": ASKED})
    assert asked == [ASKED] and "Please be polite." in tasks[0].prompt()[-1].content


def test_a_plain_instruction_is_kept_whole_in_the_system_message(tasks, retriever, small):
    stock_chain(retriever, TEMPLATES["question last"], ChatGrad(model=small)).invoke(ASKED)
    system, user = tasks[0].prompt()
    assert system.content.startswith("Answer from the context.\n\n")
    assert user.content == f"Context: {TICKET}\n\nQuestion: {ASKED}"


def test_the_apps_instructions_are_kept_whole_and_shape_the_answer(tasks, retriever, small):
    before, after = "Answer in French, from the context.\n\nContext: ", f"\n\nQuestion: {ASKED}\nEnd with 'Merci'."
    template = [("user", before + "{context}" + after.replace(ASKED, "{question}"))]
    stock_chain(retriever, template, ChatGrad(model=small)).invoke(ASKED)
    (message,) = tasks[0].prompt()
    assert message.content.startswith(before) and message.content.endswith(after) and tasks[0].style == "free"
    assert "85 crowns" in message.content and "library" not in message.content


@pytest.mark.parametrize(
    "text",
    [
        "Rephrase the follow-up as a standalone question.\n\nChat history:\n{context}\n\nFollow-up: {question}",
        "Choose the data source to route this question to: billing or support.\n\nQuestion: {question}",
        "Grade whether the document is relevant to the question.\n\nDocument: {context}\n\nQuestion: {question}",
    ],
)
def test_a_prompt_that_asks_for_something_else_is_followed(tasks, small, text):
    values = {"context": FILES["ferry.md"], "question": "Which enzyme breaks down lactose?"}
    reply = (ChatPromptTemplate([("user", text)]) | ChatGrad(model=small)).invoke(values)
    assert reply.content == "Done." and [each.content for each in tasks[0].prompt()] == [text.format(**values)]


@pytest.mark.parametrize("abstention", ["Ask the desk.", None])
def test_the_chain_abstains_as_its_grad_does(tasks, small, abstention):
    chain = SafeChain(Grad(small, abstention=abstention), **NO_RULE)
    answer = chain.answer("Which enzyme breaks down lactose?", [Passage("Dogs travel free.")])
    assert (answer.text, answer.abstained) == (abstention or "Dogs travel free.", bool(abstention))


class Longest:
    thresholds = RerankerThresholds(answerable=20, passage_margin=0, length_allowance=0)

    def score(self, query, texts):
        return [len(text) for text in texts]


class Indifferent:
    thresholds = ReaderThresholds()

    def read(self, question, evidence):
        return Reading(evidence, 0)


class Doubter:
    def verify(self, question, answer, evidence):
        return [Claim(0, len(answer), 0.25)]


class Reciter(Backend):
    def generate(self, task, numbers):
        yield Answer(" ".join(sentence.text for sentence in task.evidence))


def test_each_model_can_be_replaced_with_its_own_thresholds():
    grad = Grad(Reciter(), reranker=Longest(), reader=Indifferent(), verifier=Doubter())
    answer = grad.answer("What is it?", [Passage("Short."), Passage("This is the longest of them all.")])
    assert (answer.text, answer.citations, answer.support[0].score) == ("This is the longest of them all.", (), 0.25)
    assert grad.answer("What is it?", [Passage("Short.")]).abstained


@pytest.mark.parametrize(("second", "text"), [("5 days", "25 days. 5 days"), ("25 days.", "25 days")])
def test_a_second_answer_is_dropped_only_if_it_repeats_the_first(second, text):
    replies = iter(["25 days", second])

    class InTurn(Backend):
        def generate(self, task, numbers):
            yield Answer(next(replies))

    question = "How much leave do I get? How much carries over?"
    assert Grad(InTurn(), reranker=None).answer(question, [Passage("Leave is 25 days.")]).text == text


def test_what_a_model_cannot_do_is_named():
    with pytest.raises(GroundruleError, match="a reranker needs"):
        Grad(Reciter(), reranker="a name")
    with pytest.raises(GroundruleError, match="takes no guidance"):
        Grad(Reciter()).answer("What is it?", guidance="quote")
    with pytest.raises(GroundruleError, match="only writes text"):
        Grad(Reciter()).answer("What is it?", max_tokens=5)
