import numpy as np
from sentence_transformers import SentenceTransformer

from groundrule import Index, Passage, defaults
from groundrule.retrieval.embedder import SentenceEmbedder

E5 = "intfloat/e5-small-v2"


def test_e5_gets_its_prefixes_unless_its_index_was_stored_without_them(tmp_path):
    plain = SentenceEmbedder(E5, prefixes=False)
    for embedder, prefix in [(E5, "query: "), (plain, "")]:
        index = Index(embedder)
        index.add([Passage("Staff get 26 days of leave.")])
        folder = tmp_path / str(len(prefix))
        index.save(folder)
        for stored in (Index.load(folder), Index.load(folder, E5), Index.open(folder, E5)):
            assert np.allclose(stored.embedder.embed(["leave"], query=True), plain.embed([f"{prefix}leave"]), atol=1e-5)
            assert stored.search("leave")


def test_vectors_agree_with_sentence_transformers_whatever_they_are_batched_with():
    texts = ["Keys.", "Vans are booked at the depot. " * 60, *(f"Van {n} is {'very ' * n}old." for n in range(40))]
    expected = SentenceTransformer(defaults.EMBEDDER, device="cpu").encode(texts)
    found = SentenceEmbedder().embed(texts)
    assert (found * expected).sum(1).min() > 0.999
