"""The default guidance.

Every term is bounded and in log-probability units, so a sure model has the last word.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

import torch

from groundrule.guidance.graph import LONGEST_MATCH, Graph, Path, branches, heaviest_branch
from groundrule.guidance.guide import DraftingGuide, boosted
from groundrule.guidance.repeats import RepeatDetector
from groundrule.names import Vocabulary
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Style

_DEFAULT_ALPHA = 1.0

# The most that each term can add, in nats, at alpha = 1.
_FOLLOW_EDGE = 1.0
_BEGIN_SPAN = 4.0
_CONTINUE_SPAN = 8.0
_OPEN_WITH_SPAN = 16.0  # unless the style is free, so as not to open with the question's words
_CLOSE_AFTER_SPAN = 12.0  # unless the style is free, end the sentence where the span ends
_INVENTION_PENALTY = 10.0  # taken from a token that makes up a name or a number
_FREE_INVENTION_PENALTY = 2.0  # the same in a free answer, which may rightly convert, count or translate

# A stop with this log-probability is never overruled.
_SURE_STOP = math.log(0.9)
# Once the answer holds a span with more than this weight, spans that overlap it get no bonus.
_CONVINCING_SPAN = 0.2

# The check for made-up names and numbers reads the likeliest tokens, after the last few written.
_CHECKED_TOKENS = 8
_CONTEXT_TOKENS = 16
_HOPELESS_GAP = 10.0  # a token this far below one that may be chosen isn't worth checking

_STRUCTURED = re.compile(r"\A\s*[{\[<|]|`")
_RESULT = re.compile(r"[=≈][^A-Za-z\n]*\Z")
_PARTIAL_CHARACTER = "\ufffd"


class AdaptiveGuide(DraftingGuide):
    """Steers toward the answer spans and the evidence, and away from made-up names and numbers.

    Args:
        tokenizer: The generator's tokenizer.
        graph: The evidence, with each sentence weighted by its relevance.
        prompt: The prompt's tokens.
        openings: The answer spans as they would begin an answer.
        inner: The answer spans as they would follow a space.
        alpha: Scales every term. None means 1.
        style: Unless it is "free", the answer is pushed to begin and end with an opening.
    """

    def __init__(
        self,
        tokenizer: Tokenizer,
        graph: Graph,
        prompt: Sequence[int],
        openings: Sequence[Path],
        inner: Sequence[Path],
        alpha: float | None,
        style: Style,
    ) -> None:
        super().__init__(prompt)
        self._tokenizer = tokenizer
        self._graph = graph
        self._openings = openings
        self._style = style
        self._alpha = _DEFAULT_ALPHA if alpha is None else alpha
        self._inner_spans: list[tuple[str, Path]] = []
        for path in inner:
            text = tokenizer.decode(path.tokens).removeprefix(" ").lower()
            self._inner_spans.append((text, path))
        prompt_text = tokenizer.backend.decode(list(prompt), skip_special_tokens=False)
        self._vocabulary = Vocabulary(prompt_text)
        self._repeats = RepeatDetector(prompt)
        self._full_stop = tokenizer.encode("a.")[-1]

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        favourite = int(logits.argmax())
        if favourite in self._tokenizer.ends:
            log_probability = logits[favourite] - logits.logsumexp(-1)
            if log_probability > _SURE_STOP:
                return logits
        text = self._tokenizer.decode(tokens or [favourite])
        if _STRUCTURED.search(text):
            return logits
        logits = boosted(logits, self._bonuses(tokens, text))
        return boosted(logits, self._penalties(tokens, logits))

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        if self._style != "free" and branches(self._openings, tokens):
            opening = heaviest_branch(self._openings, tokens, most - 1)
            return [*opening, self._full_stop]
        return super().draft(tokens, most)

    def _bonuses(self, tokens: Sequence[int], text: str) -> dict[int, float]:
        bonuses = self._opening_bonuses(tokens)
        if tokens and not bonuses:
            bonuses = self._inner_span_bonuses(tokens, text.lower())
        for token, weight in self._edge_weights(tokens).items():
            bonuses[token] += _FOLLOW_EDGE * weight
        for token in bonuses:
            bonuses[token] *= self._alpha
        return bonuses

    def _penalties(self, tokens: Sequence[int], logits: torch.Tensor) -> dict[int, float]:
        banned = self._repeats.repeating_tokens(tokens)
        penalty = _INVENTION_PENALTY
        if self._style == "free":
            penalty = _FREE_INVENTION_PENALTY
        penalties = {}
        for token in self._inventions(tokens, logits, banned):
            penalties[token] = -self._alpha * penalty
        for token in banned:
            penalties[token] = -math.inf
        return penalties

    def _opening_bonuses(self, tokens: Sequence[int]) -> defaultdict[int, float]:
        """Empty, unless the whole answer so far is the start of an opening."""
        if tokens:
            full_bonus = _CONTINUE_SPAN
        elif self._style == "free":
            full_bonus = _BEGIN_SPAN
        else:
            full_bonus = _OPEN_WITH_SPAN

        weights = branches(self._openings, tokens)
        bonuses: defaultdict[int, float] = defaultdict(float)
        for token, weight in weights.items():
            if token is not None:
                bonuses[token] = full_bonus * min(weight, 1)
        if None in weights:
            bonuses[self._full_stop] += self._closing_bonus(tokens, weights)
        return bonuses

    def _closing_bonus(self, tokens: Sequence[int], weights: dict[int | None, float]) -> float:
        """For a full stop, by how far the openings that have ended outweigh those that go on."""
        if self._style == "free":
            return 0.0
        if self._tokenizer.decode(tokens[-1:]).endswith("."):
            return 0.0
        ended = 0.0
        for path in self._openings:
            if tuple(tokens[: len(path.tokens)]) == path.tokens:
                ended += path.weight
        margin = min(ended, 1) - sum(weights.values()) + weights[None]
        return _CLOSE_AFTER_SPAN * max(margin, 0)

    def _inner_span_bonuses(self, tokens: Sequence[int], text: str) -> defaultdict[int, float]:
        """Inside a sentence, toward the answer spans that haven't been written yet."""
        written = []
        for span, path in self._inner_spans:
            if path.weight > _CONVINCING_SPAN and span in text:
                written.append(span)

        bonuses: defaultdict[int, float] = defaultdict(float)
        for span, path in self._inner_spans:
            if _overlaps_any(span, written):
                continue
            matched = _tokens_matched(tokens, path)
            if matched:
                bonuses[path.tokens[matched]] += _CONTINUE_SPAN * path.weight
            else:
                bonuses[path.tokens[0]] += _BEGIN_SPAN * path.weight
        for token, bonus in bonuses.items():
            bonuses[token] = min(bonus, _CONTINUE_SPAN)
        return bonuses

    def _edge_weights(self, tokens: Sequence[int]) -> dict[int, float]:
        """Each edge not yet walked, by its sentence's relevance and the length of its match."""
        walked = set()
        for at in range(len(tokens) - 1):
            if tokens[at] == tokens[-1]:
                walked.add(tokens[at + 1])

        weights: dict[int, float] = defaultdict(float)
        for edge in self._graph.edges(tokens):
            if edge.token not in walked:
                weight = edge.path.weight * edge.matched / LONGEST_MATCH
                weights[edge.token] = max(weights[edge.token], weight)
        return weights

    def _inventions(self, tokens: Sequence[int], logits: torch.Tensor, banned: Sequence[int]) -> list[int]:
        """The likeliest tokens that would begin, continue or end a made-up name or number."""
        context = list(tokens[-_CONTEXT_TOKENS:])
        written = self._tokenizer.decode(context)
        start = len(written)
        # A number that is already lost must be allowed to end, and a result is in no document.
        if any(self._vocabulary.unknown(written, start=start, unfinished=True)) or _RESULT.search(written):
            return []
        likeliest = logits.topk(min(_CHECKED_TOKENS, len(logits)))
        invented = []
        floor = -math.inf
        for logit, token in zip(likeliest.values.tolist(), likeliest.indices.tolist(), strict=True):
            if logit < floor:
                break
            if self._invents(context, token, start):
                invented.append(token)
            elif token not in banned:
                floor = max(floor, logit - _HOPELESS_GAP)
        return invented

    def _invents(self, context: list[int], token: int, start: int) -> bool:
        text = self._tokenizer.decode([*context, token])
        if text.endswith(_PARTIAL_CHARACTER):
            return False
        unfinished = token not in self._tokenizer.ends
        return any(self._vocabulary.unknown(text, start=start, unfinished=unfinished))


def _overlaps_any(span: str, others: Sequence[str]) -> bool:
    return any(span in other or other in span for other in others)


def _tokens_matched(tokens: Sequence[int], path: Path) -> int:
    """The length of the longest start of `path`, short of all of it, that `tokens` end with."""
    for length in range(len(path.tokens) - 1, 0, -1):
        if tuple(tokens[-length:]) == path.tokens[:length]:
            return length
    return 0
