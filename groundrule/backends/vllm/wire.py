"""A course on its way to a server, and the check that it was followed there.

A guided request biases one useless token, the tripwire, far above all others. The plugin takes that token out once it
has applied the guidance. So a server that doesn't guide, for whatever reason, says so with its first token.
"""

import json
from collections.abc import Sequence
from typing import Any, get_args

from groundrule.errors import GroundruleError
from groundrule.guidance.graph import Graph, Path
from groundrule.guidance.spec import GuideSpec
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Options, Style

KEY = "groundrule"
VERSION = 1
MOST_CHARACTERS = 4_000_000
MOST_PATHS = 20_000
MOST_LEADS = 2_000
LARGEST_NUMBER = 10_000


def tripwire(model: Tokenizer) -> int:
    return model.encode("\0")[-1]


def pack(model: Tokenizer, course: GuideSpec) -> str:
    def plain(paths: Sequence[Path]) -> list[Any]:
        return [[path.tokens, path.weight, path.logits] for path in paths]

    fields = [course.guidance, course.alpha, course.style, course.prompt]
    paths = [plain(each) for each in (course.graph.paths, course.openings, course.inner)]
    return json.dumps([VERSION, model.fingerprint, *fields, *paths], separators=(",", ":"))


def unpack(text: object, model: Tokenizer | None = None) -> GuideSpec:
    """Nothing is trusted. Given the server's `model`, the tokens must be its own too."""
    if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
        raise GroundruleError(f"{KEY} must be a string of at most {MOST_CHARACTERS:,} characters")
    limit = model.codec.get_vocab_size() if model else 2**31
    try:
        version, *fields = json.loads(text)
        _require(version == VERSION, f"the client must be of the same release as the plugin, with version {VERSION}")
        fingerprint, guidance, alpha, style, prompt, *lists = fields
        _require(model is None or fingerprint == model.fingerprint, "the client has another tokenizer")
        _require(style in get_args(Style), "the style is unknown")
        _require(_moderate([0 if alpha is None else alpha]), "alpha is too large")
        Options(guidance, alpha)
        bounds = zip(lists, (MOST_PATHS, MOST_LEADS, MOST_LEADS), strict=True)
        _require(all(len(paths) <= most for paths, most in bounds), "there are too many sentences or leads")
        paths, openings, inner = ([_path(limit, *path) for path in paths] for paths in lists)
        _require(bool(paths), "there is no path")
        return GuideSpec(guidance, alpha, style, _tokens(prompt, limit), Graph(paths), openings, inner)
    except (ValueError, TypeError, RecursionError, OverflowError) as error:
        raise GroundruleError(f"{KEY} is invalid: {str(error)[:200]}") from error


def _path(limit: int, tokens: Any, weight: Any, logits: Any) -> Path:
    _require(_moderate([weight, *logits]) and weight >= 0, "a weight is negative or too large")
    _require(len(logits) in (0, len(tokens) - 1), "a path has the wrong number of logits")
    return Path(_tokens(tokens, limit), weight, tuple(logits))


def _tokens(tokens: Any, limit: int) -> tuple[int, ...]:
    fits = tokens and all(type(token) is int and 0 <= token < limit for token in tokens)
    _require(fits, "a list of tokens is empty, or holds something that isn't a token")
    return tuple(tokens)


def _moderate(numbers: Sequence[float]) -> bool:
    return all(abs(number) <= LARGEST_NUMBER for number in numbers)


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)
