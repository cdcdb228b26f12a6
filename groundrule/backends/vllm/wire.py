"""A guide's spec on its way to a server, and the check that it was followed there.

A guided request biases one useless token, the tripwire, far above all others. The plugin takes
that token out once it has applied the guidance. So a server that doesn't guide, for whatever
reason, says so with its first token.
"""

import json
from typing import Any, get_args

from groundrule.errors import GroundruleError
from groundrule.guidance.graph import Graph, Path
from groundrule.guidance.spec import GuideSpec
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Options, Style

KEY = "groundrule"
VERSION = 1
TRIPWIRE_BIAS = 100

# Bounds on what a server accepts.
MOST_CHARACTERS = 4_000_000
MOST_PATHS = 20_000
MOST_ANSWER_SPANS = 2_000
LARGEST_NUMBER = 10_000
_LARGEST_VOCABULARY = 2**31
_LONGEST_ERROR = 200


def tripwire(tokenizer: Tokenizer) -> int:
    """The token that a guided request biases."""
    return tokenizer.encode("\0")[-1]


def pack(tokenizer: Tokenizer, spec: GuideSpec) -> str:
    """A spec as JSON, with the fingerprint of the tokenizer that its tokens belong to."""
    fields: list[Any] = [VERSION, tokenizer.fingerprint]
    fields += [spec.guidance, spec.alpha, spec.style, spec.prompt]
    for paths in (spec.graph.paths, spec.openings, spec.inner):
        fields.append([[path.tokens, path.weight, path.logits] for path in paths])
    return json.dumps(fields, separators=(",", ":"))


def unpack(text: object, tokenizer: Tokenizer | None = None) -> GuideSpec:
    """Nothing is trusted. Given the server's `tokenizer`, the tokens must be its own too."""
    if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
        raise GroundruleError(f"{KEY} must be a string of at most {MOST_CHARACTERS:,} characters")
    try:
        return _read_spec(json.loads(text), tokenizer)
    except (ValueError, TypeError, RecursionError, OverflowError) as error:
        raise GroundruleError(f"{KEY} is invalid: {str(error)[:_LONGEST_ERROR]}") from error


def _read_spec(data: Any, tokenizer: Tokenizer | None) -> GuideSpec:
    version, *fields = data
    if version != VERSION:
        raise ValueError(f"the client must be of the same release as the plugin, with version {VERSION}")
    fingerprint, guidance, alpha, style, prompt, paths, openings, inner = fields

    vocabulary_size = _LARGEST_VOCABULARY
    if tokenizer is not None:
        if fingerprint != tokenizer.fingerprint:
            raise ValueError("the client has another tokenizer")
        vocabulary_size = tokenizer.backend.get_vocab_size()
    if style not in get_args(Style):
        raise ValueError("the style is unknown")
    if alpha is not None and not _within_bounds(alpha):
        raise ValueError("alpha is too large")
    Options(guidance, alpha)  # checks both

    graph = Graph(_read_paths(paths, MOST_PATHS, vocabulary_size))
    if not graph.paths:
        raise ValueError("there is no path")
    return GuideSpec(
        guidance,
        alpha,
        style,
        _read_tokens(prompt, vocabulary_size),
        graph,
        _read_paths(openings, MOST_ANSWER_SPANS, vocabulary_size),
        _read_paths(inner, MOST_ANSWER_SPANS, vocabulary_size),
    )


def _read_paths(entries: Any, most: int, vocabulary_size: int) -> list[Path]:
    if len(entries) > most:
        raise ValueError("there are too many sentences or answer spans")
    paths = []
    for tokens, weight, logits in entries:
        if not all(map(_within_bounds, [weight, *logits])) or weight < 0:
            raise ValueError("a weight is negative or too large")
        if len(logits) not in (0, len(tokens) - 1):
            raise ValueError("a path has the wrong number of logits")
        paths.append(Path(_read_tokens(tokens, vocabulary_size), weight, tuple(logits)))
    return paths


def _read_tokens(tokens: Any, vocabulary_size: int) -> tuple[int, ...]:
    problem = "a list of tokens is empty, or holds something that isn't a token"
    if not tokens:
        raise ValueError(problem)
    for token in tokens:
        if type(token) is not int or not 0 <= token < vocabulary_size:
            raise ValueError(problem)
    return tuple(tokens)


def _within_bounds(number: float) -> bool:
    """NaN isn't."""
    return abs(number) <= LARGEST_NUMBER
