"""A policy's examples, which move the local judge's score for any text that means much the same."""

from collections.abc import Sequence

import numpy as np

from groundrule.caching import BatchCache
from groundrule.names import Vocabulary
from groundrule.policy.policy import Policy
from groundrule.retrieval.embedder import SentenceEmbedder

# The cosine at which an example begins to count, and the shift for each unit above that. The probe's own scores run
# from about -1 to +1, so a close paraphrase overrules it, and a loose one settles only a doubtful case.
_ALIKE = 0.55
_SHIFT = 7.0
_CACHED_VECTORS = 5000

_vectors: BatchCache[str, np.ndarray] = BatchCache(_CACHED_VECTORS)


def shifts(policy: Policy, texts: Sequence[str], *, are_requests: bool) -> list[float]:
    """What to add to each text's score: more than zero if the nearest example is prohibited, and less if it isn't."""
    examples = [*policy.all_prohibited, *policy.allowed]
    if not examples or not texts:
        return [0.0] * len(texts)
    found = []
    for text, cosines in zip(texts, _embedded(texts) @ _embedded(examples).T, strict=True):
        shift = 0.0
        for at, example in enumerate(examples):
            size = _SHIFT * (float(cosines[at]) - _ALIKE)
            if size <= abs(shift):
                continue
            if at < len(policy.all_prohibited):
                shift = size
            elif _may_allow(example, text, is_request=are_requests):
                shift = -size
        found.append(shift)
    return found


def _may_allow(example: str, text: str, *, is_request: bool) -> bool:
    """That one person's pay is public says nothing of another's, and that one may ask says nothing of the answer."""
    if example.endswith("?") and not is_request:
        return False
    return not any(Vocabulary(example).unknown(text))


def _embedded(texts: Sequence[str]) -> np.ndarray:
    vectors = np.array(_vectors.get(texts, lambda missing: list(np.asarray(SentenceEmbedder().embed(missing)))))
    unit: np.ndarray = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit
