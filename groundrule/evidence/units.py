"""Passages as whole units: a paragraph, with any lists, tables and code that follow it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from groundrule.evidence.sentences import block_evidence
from groundrule.markdown import Block, without_addresses
from groundrule.text import with_openers
from groundrule.types import Evidence, Passage

_LONGEST_UNIT = 1500  # characters; a longer list or table comes in pieces


@dataclass(frozen=True)
class Unit:
    """Sentences that are read together or not at all.

    Args:
        sentences: Its sentences, in order.
        section: The same for units that follow each other under one heading.
        whole: The same for the pieces of one long list or table.
    """

    sentences: tuple[Evidence, ...]
    section: int
    whole: int

    @property
    def words(self) -> str:
        return without_addresses(" ".join(sentence.text for sentence in self.sentences))

    @property
    def places(self) -> set[tuple[Passage, int]]:
        return {(sentence.passage, sentence.start) for sentence in self.sentences}

    @property
    def size(self) -> int:
        return _size(self.sentences)


def split_units(passages: Iterable[Passage]) -> list[Unit]:
    """The units of each distinct passage. One may run over several chunks of a document."""
    units: list[Unit] = []
    section = 0
    whole = 0
    for block, sentences in _blocks(_in_reading_order(passages)):
        same_section = bool(units) and _same_section(units[-1].sentences[-1], sentences[0])
        if not same_section:
            section += 1
        if not same_section or block.kind == "paragraph":
            whole += 1
        for sentence in sentences:
            if units and units[-1].whole == whole and _size([*units[-1].sentences, sentence]) <= _LONGEST_UNIT:
                units[-1] = replace(units[-1], sentences=(*units[-1].sentences, sentence))
            else:
                units.append(Unit((sentence,), section, whole))
    return units


def _in_reading_order(passages: Iterable[Passage]) -> list[Passage]:
    by_source: dict[str, list[Passage]] = {}
    for passage in dict.fromkeys(passages):
        by_source.setdefault(passage.source, []).append(passage)
    ordered = []
    for chunks in by_source.values():
        ordered += sorted(chunks, key=lambda passage: passage.start)
    return ordered


def _blocks(passages: Sequence[Passage]) -> Iterator[tuple[Block, list[Evidence]]]:
    for passage in passages:
        for heading, block, openers in with_openers(passage.text, passage.heading):
            sentences = block_evidence(passage, heading, block, openers)
            if sentences:
                yield block, sentences


def _same_section(earlier: Evidence, later: Evidence) -> bool:
    if earlier.passage == later.passage:
        return earlier.heading == later.heading
    return later.passage.follows(earlier.passage)


def _size(sentences: Iterable[Evidence]) -> int:
    return sum(len(without_addresses(sentence.text)) for sentence in sentences)
