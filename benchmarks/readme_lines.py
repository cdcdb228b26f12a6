"""The README's own lines: a stock app in each framework, in which only the model is ours."""

from langchain_core.documents import Document
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.retrievers import BaseRetriever as LangChainRetriever
from langchain_core.runnables import RunnableLambda, RunnablePassthrough
from llama_index.core.query_engine import RetrieverQueryEngine
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode

from groundrule import Answer, Citation
from groundrule.integrations.langchain import ChatGrad
from groundrule.integrations.llama_index import GradLLM, citations

# An app's own prompt, which shares no wording with ours.
TEMPLATE = """You are an assistant for our staff. Use the context below to answer the question. \
If you don't know the answer, say so. Keep the answer concise.

Context: {context}

Question: {question}"""


def joined(documents):
    return "\n\n".join(document.page_content for document in documents)


def stock_chain(retriever, llm):
    inputs = {"context": retriever | joined, "question": RunnablePassthrough()}
    return inputs | ChatPromptTemplate.from_template(TEMPLATE) | llm


def methods(new_model, max_tokens):
    """For the grounding benchmark, which has retrieved each question's passages already."""
    chat = ChatGrad(model=new_model(), max_tokens=max_tokens)
    llm = GradLLM(model=new_model(), max_tokens=max_tokens)

    def langchain(question):
        documents = [
            Document(each.text, metadata={"source": each.source, "heading": each.heading}) for each in question.passages
        ]
        turns = [(message.role, message.content) for message in question.history]
        prompt = ChatPromptTemplate([("placeholder", "{history}"), ("user", TEMPLATE)])
        inputs = {"context": _Documents(documents=documents) | joined, "question": RunnablePassthrough()}
        reply = (inputs | RunnableLambda(lambda values: values | {"history": turns}) | prompt | chat).invoke(
            question.text
        )
        details = reply.response_metadata
        cited = tuple(Citation(**citation) for citation in details["citations"])
        return Answer(reply.content, cited, abstained=details["abstained"], finish_reason=details["finish_reason"])

    def llama_index(question):
        response = RetrieverQueryEngine.from_args(Nodes(question.passages), llm=llm).query(question.text)
        if str(response) == llm.abstention:
            return Answer(str(response), abstained=True)
        return Answer(str(response), citations(response, question.text))

    return {"langchain": langchain, "llama-index": llama_index}


class _Documents(LangChainRetriever):
    documents: list

    def _get_relevant_documents(self, query, **_):
        return self.documents


class Nodes(BaseRetriever):
    def __init__(self, passages):
        super().__init__()
        self._passages = passages

    def _retrieve(self, query_bundle):
        nodes = [
            TextNode(text=each.text, metadata={"file_path": each.source, "heading": each.heading})
            for each in self._passages
        ]
        return [NodeWithScore(node=node) for node in nodes]
