import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from groundrule import CrossEncoderReranker, ExtractiveReader, Grad, GroundruleError, Message, Options, Passage, Task
from groundrule.evidence.narrowing import select_sentences
from groundrule.evidence.selection import merge
from groundrule.integrations.transformers import GradLogitsProcessor
from groundrule.subqueries import split_request

QUESTION = "Who designed the Orla bridge?"
DOCUMENT = "The Orla bridge opened in 1931. It was designed by Henrik Vassdal. Tolls ended in 1958."


@pytest.fixture(scope="module")
def generate(small):
    model, tokenizer = (
        AutoModelForCausalLM.from_pretrained(small, dtype=torch.float32),
        AutoTokenizer.from_pretrained(small),
    )

    def run(prompt, guidance, **options):
        chat = [{"role": "user", "content": prompt}]
        inputs = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        processor = GradLogitsProcessor(model, tokenizer, QUESTION, [DOCUMENT], guidance=guidance)
        rows = model.generate(**inputs, logits_processor=[processor], max_new_tokens=24, **options)
        return tokenizer.batch_decode(rows[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True)

    return run


def test_generate_gives_what_our_own_loop_gives(generate, small):
    prompt = f"{DOCUMENT}\n\nQuestion: {QUESTION}"
    selections = select_sentences(
        split_request(QUESTION), [Passage(DOCUMENT)], CrossEncoderReranker(), ExtractiveReader()
    )
    task = Task([Message("user", prompt)], merge(selections), options=Options(max_tokens=24))
    *_, own = Grad(small).pipeline.backend.generate(task, range(1))
    assert generate(prompt, "adaptive") == [own.text] and own.guided
    assert generate(prompt, "quote") == ["Henrik Vassdal"] != generate(prompt, "off")
    assert all(text in DOCUMENT for text in generate(prompt, "quote", do_sample=True, num_return_sequences=3))


def test_a_prompt_without_the_documents_is_an_error(generate):
    with pytest.raises(GroundruleError, match="doesn't hold the documents"):
        generate(QUESTION, "adaptive")
