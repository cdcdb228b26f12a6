"""Bringing an index into line with the files on disk.

Passages go only when their file has been read again, or has gone from a folder that still has documents, or is dropped
by name. The slow work comes first, outside any transaction. Then all of it is written in one.
"""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from groundrule.errors import GroundruleError
from groundrule.retrieval import metadata, moves
from groundrule.retrieval.chunking import split_document
from groundrule.retrieval.collection import Collection
from groundrule.retrieval.embedder import Embedder, SentenceEmbedder, embedded_text
from groundrule.retrieval.folders import Found, find_files, highest_missing, is_missing
from groundrule.retrieval.formats import READERS_VERSION, SUFFIXES, read_with_problems
from groundrule.retrieval.manifest import METADATA, RETIRED, File, Manifest, Stamp, is_within, rebased
from groundrule.retrieval.metadata import Metadata
from groundrule.retrieval.vectors import Matrix
from groundrule.types import Passage

Progress = Callable[[Sequence[Any]], Iterable[Any]]
Transaction = Callable[..., AbstractContextManager[Collection]]


@dataclass
class Report:
    """What an update did.

    Attributes:
        read: The files that were new or had changed.
        unchanged: The files that hadn't changed.
        dropped: The files that had gone, and were removed.
        other_kinds: The files of a kind that can't be read.
        embedded: The passages that were embedded.
        problems: Messages, each of which names a file or folder and what is wrong with it.
        kept: The problems of the paths that couldn't be read and keep their old passages, by full path.
    """

    read: int = 0
    unchanged: int = 0
    dropped: int = 0
    other_kinds: int = 0
    embedded: int = 0
    problems: list[str] = field(default_factory=list)
    kept: dict[str, str] = field(default_factory=dict)

    def note_kept(self, path: str, cause: str) -> None:
        """Report that the passages of `path` are kept in spite of `cause`."""
        if path not in self.kept:
            self.kept[path] = f"{cause}. {_how_to_drop(path)}"
            self.problems.append(self.kept[path])

    def settle(self, dropped: Sequence[str | Path]) -> None:
        """Take back the problems of the paths that have since been `dropped`."""
        roots = [os.path.abspath(path) for path in dropped]
        for path in list(self.kept):
            if _is_within_any(path, roots):
                self.problems.remove(self.kept.pop(path))


@dataclass(frozen=True)
class _Document:
    """A file that has been read, cut and embedded. One that isn't whole is read again at each update."""

    file: File
    passages: list[Passage]
    vectors: Matrix
    is_whole: bool


@dataclass(frozen=True)
class _Settings:
    """The metadata that is set for each path, before and after the `given` values."""

    before: Mapping[str, Metadata]
    after: Mapping[str, Metadata]
    given: Metadata


class Sync:
    """One update or drop.

    Args:
        transaction: Opens a transaction on the index, for writing if it is given `write=True`.
        embedder: The index's embedder.
        home: The full path of the index's folder, if it has one.
    """

    def __init__(self, transaction: Transaction, embedder: Embedder, home: str | None) -> None:
        self._transaction = transaction
        self._embedder = embedder
        self._home = home
        self._report = Report()

    def update(self, paths: Sequence[str | Path], given: Metadata, progress: Progress) -> Report:
        """Index `paths`, and set the `given` metadata for them. `progress` wraps the files that have to be read."""
        given = metadata.as_stored(given)
        roots = [os.path.abspath(path) for path in paths]
        self._follow_index()
        self._check_present(paths)
        found = find_files(paths)
        self._follow_folders(found, roots)
        indexed = self._indexed()
        known = {file.path: file for file in indexed if _is_within_any(file.path, roots)}
        if not (found.files or found.failures or known):
            names = ", ".join(map(str, paths))
            raise GroundruleError(f"found no file in {names} of a kind that can be read: {', '.join(SUFFIXES)}")

        gone = self._find_gone(known, found)
        changed = self._find_changed(known, found)
        self._report.other_kinds = found.other_kinds
        self._report.unchanged = len(found.files) - len(changed)
        self._report.dropped = len(gone)

        documents = []
        for file in progress(changed):
            document = self._prepare(file, known.get(file.path))
            if document:
                documents.append(document)
        if documents or gone or given or self._recorded_home() != self._home:
            with self._transaction(write=True) as collection:
                self._write(collection, roots, given, documents, gone)
        self._report_left_behind(found, roots)
        return self._report

    def drop(self, paths: Sequence[str | Path]) -> int:
        """Remove the files at and below `paths`, and return how many there were."""
        self._follow_index()
        with self._transaction(write=True) as collection:
            manifest = Manifest(collection.database)
            indexed = manifest.files()
            dropped = set()
            for path in paths:
                files = _files_within(indexed, os.path.abspath(path))
                if not files:
                    raise GroundruleError(f"the index has no file at or under {os.path.abspath(path)}")
                dropped.update(files)
            records = manifest.records(METADATA)
            for file in dropped:
                _remove(collection, file, records)
            # What is still on disk may be indexed again, and then needs its restrictions.
            missing = [os.path.abspath(path) for path in paths if is_missing(path)]
            for kind in (METADATA, RETIRED):
                for recorded in manifest.records(kind):
                    if _is_within_any(recorded, missing):
                        manifest.set_record(kind, recorded, {})
        return len(dropped)

    def _indexed(self) -> list[File]:
        with self._transaction() as collection:
            return Manifest(collection.database).files()

    def _check_present(self, paths: Sequence[str | Path]) -> None:
        for path in paths:
            if not is_missing(path):
                continue
            if _files_within(self._indexed(), os.path.abspath(path)):
                raise GroundruleError(f"{path} doesn't exist. {_how_to_drop(os.path.abspath(path))}")
            raise GroundruleError(f"{path} doesn't exist")

    def _follow_index(self) -> None:
        """Correct the paths of the files that have moved along with the index."""
        old_home = self._recorded_home()
        if old_home != self._home:
            self._record(moves.moved_with_index(self._indexed(), old_home, self._home))

    def _follow_folders(self, found: Found, roots: Sequence[str]) -> None:
        """Correct the paths of the files whose folder has turned up in another place."""
        indexed = self._indexed()
        self._record(moves.located(indexed, found.files, roots))
        self._record(moves.moved_alone(indexed, found.files))

    def _record(self, moved: moves.Moves) -> None:
        if not moved.files:
            return
        with self._transaction(write=True) as collection:
            manifest = Manifest(collection.database)
            for file in moved.files.values():
                manifest.put(file)
            for old, new in sorted(moved.folders):
                manifest.copy_records(old, new)
            self._record_home(collection)

    def _recorded_home(self) -> str | None:
        """Where the index was last updated. One that has no folder can't have moved."""
        if self._home is None:
            return None
        with self._transaction() as collection:
            home: str | None = collection.database.get("home")
        return home

    def _record_home(self, collection: Collection) -> None:
        if self._home:
            collection.database.set(home=self._home)

    def _find_changed(self, known: Mapping[str, File], found: Found) -> list[File]:
        """The files that are new or edited, or that would now be read better."""
        with self._transaction() as collection:
            well_read = Manifest(collection.database).read_by(READERS_VERSION)
        changed = []
        for path, file in found.files.items():
            old = known.get(path)
            if old is None or not old.stamp.same_version(file.stamp) or old.source not in well_read:
                changed.append(file)
        return changed

    def _find_gone(self, known: Mapping[str, File], found: Found) -> list[File]:
        """The known files that have been deleted. Those that the walk missed for any other reason are kept."""
        for path in known:
            if path not in found.files and not _is_within_any(path, found.failures) and not is_missing(path):
                found.add(Path(path))  # it is hidden, or behind a link, and was indexed by name
        for path, cause in found.failures.items():
            if any(is_within(each, path) for each in known):
                self._report.note_kept(path, cause)
            else:
                self._report.problems.append(cause)

        occupied = _folders_above(found.files)
        gone = []
        for path, file in known.items():
            if path in found.files or _is_within_any(path, found.failures):
                continue
            folder = os.path.dirname(highest_missing(path))
            if folder in occupied or os.path.isfile(folder):
                gone.append(file)
            else:
                self._report.note_kept(folder, f"{folder} has no documents left, and may not be mounted")
        return gone

    def _prepare(self, file: File, known: File | None) -> _Document | None:
        """Read, cut and embed a file. A fault of the file is reported, and one of the embedder is raised."""
        try:
            text, digest, problems = _read(file)
        except GroundruleError as error:
            if known:
                self._report.note_kept(file.path, str(error))
            else:
                self._report.problems.append(str(error))
            return None

        # The default embedder's window is among the smallest, so it stands in for one that isn't known.
        measure = getattr(self._embedder, "share_of_window", SentenceEmbedder().share_of_window)
        passages = split_document(text, file.source, measure)
        texts = [embedded_text(passage) for passage in passages]
        vectors = self._stored_vectors(known)
        new_texts = [text for text in dict.fromkeys(texts) if text not in vectors]
        if new_texts:
            embedded = np.asarray(self._embedder.embed(new_texts), np.float32)
            vectors.update(zip(new_texts, embedded, strict=True))
        self._report.read += 1
        self._report.problems += problems
        self._report.embedded += len(new_texts)
        stamped = replace(file, stamp=replace(file.stamp, digest=digest))
        return _Document(stamped, passages, np.array([vectors[text] for text in texts]), not problems)

    def _stored_vectors(self, file: File | None) -> dict[str, Matrix]:
        """The vectors that the index has for a file, by the text that was embedded."""
        if file is None:
            return {}
        with self._transaction() as collection:
            passages = collection.of_file(file.source)
            vectors = collection.vectors.get(list(passages))
        return dict(zip(map(embedded_text, passages.values()), vectors, strict=True))

    def _write(
        self,
        collection: Collection,
        roots: Sequence[str],
        given: Metadata,
        documents: Sequence[_Document],
        gone: Sequence[File],
    ) -> None:
        """Names and metadata are worked out here, so that nothing that was written in the meantime is lost."""
        manifest = Manifest(collection.database)
        indexed = manifest.files()
        origins = _trace(collection, indexed, documents, gone)
        for origin in origins.values():
            if is_missing(origin.path) and not _is_within_any(origin.path, roots):
                self._report_missing(highest_missing(origin.path))
        settings = _set_metadata(manifest, roots, given)

        names = _Names(indexed)
        for document in documents:
            file = replace(document.file, source=names.source_for(document.file))
            passages = _with_metadata(collection, document.passages, file, origins.get(file.path, file), settings)
            collection.remove(collection.of_file(file.source))
            collection.add(passages, document.vectors)
            manifest.put(file)
            manifest.note_readers(file, READERS_VERSION if document.is_whole else 0)
            self._report_undecided(file, passages)
        if given:
            rewritten = {document.file.path for document in documents}
            for file in indexed:
                if file.path not in rewritten and _is_within_any(file.path, roots):
                    _retag(collection, file, settings)
        for file in gone:
            _remove(collection, file, settings.after)
        self._record_home(collection)

    def _report_undecided(self, file: File, passages: Sequence[Passage]) -> None:
        keys = metadata.undecided_keys(passages)
        if keys:
            self._report.problems.append(
                f"{file.source} has edited text that may come from passages with different values of {', '.join(keys)}."
                " Filters hold it to all of them until you set one, with --metadata or Index.add"
            )

    def _report_left_behind(self, found: Found, roots: Sequence[str]) -> None:
        """Report indexed files that went by the names of these paths, and weren't found there."""
        indexed = self._indexed()
        for path in sorted(moves.missing_namesakes(indexed, found.files.values())):
            if not _is_within_any(path, roots):
                self._report_missing(path)
        for file in indexed:
            if not file.path and _is_within_any(os.path.abspath(file.source), roots):
                self._report_missing(os.path.abspath(file.source))

    def _report_missing(self, path: str) -> None:
        self._report.note_kept(path, f"{path} is missing, and may have been moved or renamed")


class _Names:
    """Gives each file a source that no other has. A file keeps the one that it was first indexed under."""

    def __init__(self, indexed: Sequence[File]) -> None:
        self._sources = {file.path: file.source for file in indexed}
        self._taken = {file.source for file in indexed}
        self._places: dict[str, str] = {}
        for file in indexed:
            reached = moves.anchor(file)
            if reached:
                self._places[reached.name] = reached.top

    def source_for(self, file: File) -> str:
        if file.path in self._sources:
            return self._sources[file.path]
        source = file.source
        reached = moves.anchor(file)
        if source in self._taken or (reached and self._places.get(reached.name, reached.top) != reached.top):
            source = file.path
        return source


def _read(file: File) -> tuple[str, str, list[str]]:
    """A file's text, a digest of its bytes, and a message for each part that was left out."""
    text, problems = read_with_problems(Path(file.source))
    try:
        with open(file.source, "rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        stamp = Stamp.of(os.stat(file.source))
    except OSError as error:
        raise GroundruleError(f"can't read {file.source}: {error.strerror}") from error
    if not stamp.same_version(file.stamp):
        raise GroundruleError(f"{file.source} changed while it was being indexed: index it again")
    return text, digest, problems


def _trace(
    collection: Collection, indexed: Sequence[File], documents: Sequence[_Document], gone: Sequence[File]
) -> dict[str, File]:
    """What each renamed file was before, by its new path. Its records follow it."""
    manifest = Manifest(collection.database)
    by_path = {file.path: file for file in indexed}
    new_documents = [document for document in documents if document.file.path not in by_path]
    new_files = [document.file for document in new_documents]
    origins = moves.origins(indexed, new_files)

    for old, new in moves.renamed_folders(indexed, new_files, origins):
        manifest.copy_records(old, new)
        for file in new_files:
            if is_within(file.path, new) and rebased(file.path, new, old) in by_path:
                origins[file.path] = by_path[rebased(file.path, new, old)]

    # A file that was both renamed and edited is known by the passages that it still has.
    holders = {}
    for file in gone:
        for passage in collection.of_file(file.source).values():
            holders[passage.text] = file
    for document in new_documents:
        shared = Counter(holders[passage.text] for passage in document.passages if passage.text in holders)
        for file, count in shared.most_common(1):
            if count >= len(document.passages) / 2:
                origins.setdefault(document.file.path, file)

    for path, origin in origins.items():
        for kind in (METADATA, RETIRED):
            manifest.set_record(kind, path, manifest.record(kind, origin.path) | manifest.record(kind, path))
    return origins


def _set_metadata(manifest: Manifest, roots: Sequence[str], given: Metadata) -> _Settings:
    before = manifest.records(METADATA)
    if not given:
        return _Settings(before, before, given)
    for root in roots:
        record = manifest.record(METADATA, root) | dict(given)
        manifest.set_record(METADATA, root, {key: value for key, value in record.items() if value is not None})
    after = manifest.records(METADATA)

    for path, retired in manifest.records(RETIRED).items():
        old_values = metadata.set_for(path, before)
        for key, value in metadata.set_for(path, after).items():
            if old_values.get(key) != value:  # text that comes back mustn't undo the change
                for tags in retired.values():
                    tags.pop(key, None)
                manifest.set_record(RETIRED, path, retired)
    return _Settings(before, after, given)


def _with_metadata(
    collection: Collection, passages: Sequence[Passage], file: File, origin: File, settings: _Settings
) -> list[Passage]:
    """A file's new passages as they are to be stored. The tags of those that have left it are retired."""
    manifest = Manifest(collection.database)
    old_values = metadata.set_for(origin.path, settings.before)
    values = metadata.set_for(file.path, settings.after)
    if origin.path != file.path:  # leaving a folder lifts none of its restrictions
        old_values = _shared_keys(old_values, metadata.set_for(file.path, settings.before))

    old = []
    for passage in collection.of_file(origin.source).values():
        old.append(replace(passage, metadata=metadata.revised(passage.metadata, old_values, values, settings.given)))
    retired = manifest.record(RETIRED, file.path)
    manifest.set_record(RETIRED, file.path, metadata.retire(retired, old, passages, values))

    stored = []
    for passage in metadata.inherit(passages, old, retired, values):
        stored.append(replace(passage, source=file.source, id=f"{file.source}#{passage.start}"))
    return stored


def _remove(collection: Collection, file: File, records: Mapping[str, Metadata]) -> None:
    manifest = Manifest(collection.database)
    passages = collection.of_file(file.source)
    path = _likely_path(file)
    settings = metadata.set_for(path, records)
    retired = metadata.retire(manifest.record(RETIRED, path), list(passages.values()), [], settings)
    manifest.set_record(RETIRED, path, retired)
    collection.remove(passages)
    manifest.remove(file)


def _retag(collection: Collection, file: File, settings: _Settings) -> None:
    """Apply a change of settings to a file that wasn't read again."""
    before = metadata.set_for(file.path, settings.before)
    after = metadata.set_for(file.path, settings.after)
    changed = {}
    for number, passage in collection.of_file(file.source).items():
        values = metadata.revised(passage.metadata, before, after, settings.given)
        if values != passage.metadata:
            changed[number] = replace(passage, metadata=values)
    if changed:
        collection.add(list(changed.values()), collection.vectors.get(list(changed)))


def _shared_keys(values: Metadata, other: Metadata) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key in other}


def _likely_path(file: File) -> str:
    return file.path or os.path.abspath(file.source)


def _files_within(indexed: Sequence[File], root: str) -> list[File]:
    return [file for file in indexed if is_within(_likely_path(file), root)]


def _is_within_any(path: str, roots: Iterable[str]) -> bool:
    return any(is_within(path, root) for root in roots)


def _folders_above(paths: Iterable[str]) -> set[str]:
    folders = set()
    for path in paths:
        folder = os.path.dirname(path)
        while folder not in folders:
            folders.add(folder)
            folder = os.path.dirname(folder)
    return folders


def _how_to_drop(path: str) -> str:
    return f'Its passages are kept: to remove them, use --drop "{path}" or Index.drop'
