"""LangChain's own suites.

They skip what ChatGrad doesn't declare. It reads only text, so no media or Anthropic blocks. It makes no HTTP request
to record, takes no setting from the environment, and isn't serialised, since it may hold a loaded model.
"""

from functools import cache

import pytest
from langchain_core.vectorstores import VectorStoreRetriever
from langchain_tests.integration_tests import (
    ChatModelIntegrationTests,
    RetrieversIntegrationTests,
    VectorStoreIntegrationTests,
)
from langchain_tests.unit_tests import ChatModelUnitTests
from transformers import AutoModelForCausalLM, AutoTokenizer

from groundrule.integrations.langchain import ChatGrad, FaissVectorStore
from groundrule.runtime.model import load_model

# The default model's own template takes no tools. This one shows it a call, which is enough for it to make one.
MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
WITH_TOOLS = """
{%- if tools %}<|im_start|>system
Call one of these tools by replying in JSON:
{%- for tool in tools %} {{ tool.function.name }}({{ tool.function.parameters.properties | join(", ") }}){% endfor %}
<|im_end|>
<|im_start|>user
What is the time in Oslo?<|im_end|>
<|im_start|>assistant
{"name": "get_time", "arguments": {"location": "Oslo"}}<|im_end|>
{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content }}{% for call in message.tool_calls %}{{ call.function | tojson }}{% endfor %}<|im_end|>
{% endfor %}<|im_start|>assistant
"""


@cache
def model():
    tokenizer = AutoTokenizer.from_pretrained(MODEL, chat_template=WITH_TOOLS + "\n")
    return load_model(AutoModelForCausalLM.from_pretrained(MODEL, use_kernels=False), tokenizer)


class TestUnit(ChatModelUnitTests):
    chat_model_class = ChatGrad


class TestIntegration(ChatModelIntegrationTests):
    chat_model_class = ChatGrad
    supports_model_override = False  # an instance is bound to the weights that it loaded
    supports_json_mode = True

    @property
    def chat_model_params(self):
        return {"model": model()}


class TestStore(VectorStoreIntegrationTests):
    @pytest.fixture
    def vectorstore(self):
        return FaissVectorStore(self.get_embeddings())


class TestRetriever(RetrieversIntegrationTests):
    retriever_query_example = "leave"

    @property
    def retriever_constructor(self):
        def build(k=4) -> VectorStoreRetriever:
            return FaissVectorStore.from_texts(["leave", "pay", "travel", "desks"]).as_retriever(search_kwargs={"k": k})

        return build
