"""What the page can ask for. Each method gives plain JSON data."""

import logging
import queue
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from groundrule import Answer, Audit, Grad, GroundruleError, Index, Message, Policy, SafeChain
from groundrule.policy.describing import describe_rule
from groundrule.policy.policy import with_examples
from groundrule.ui.views import answer_view

Event = dict[str, Any]

_NO_POLICY = "Answer every question."  # a chain needs one, though each call brings its own


@dataclass(frozen=True)
class Draft:
    """A policy as it stands in the editor. An empty one is no policy."""

    text: str = ""
    is_yaml: bool = False

    def policy(self) -> Policy | None:
        if not self.text.strip():
            return None
        if self.is_yaml:
            return Policy.from_yaml(self.text)
        return Policy(self.text)

    def corrected(self, example: str, is_allowed: bool) -> Draft:
        allowed = [example] if is_allowed else []
        prohibited = [] if is_allowed else [example]
        return Draft(with_examples(self.text, allowed, prohibited, is_yaml=self.is_yaml), is_yaml=True)


class Playground:
    """Loads in the background, and then does one thing at a time.

    Args:
        docs: Files and folders to index in memory.
        index: Or else a saved index's folder.
        model: As for `Grad`.
        draft: The policy to start from.
        **chain_options: For the `SafeChain`.
    """

    def __init__(self, docs: Sequence[str], index: str | None, model: Any, draft: Draft, **chain_options: Any) -> None:
        self._draft = draft
        self._status: Event = {"stage": "Starting", "is_ready": False, "problems": [], "error": ""}
        self._audits: list[Audit] = []
        self._busy = threading.Lock()
        threading.Thread(target=self._load, args=(docs, index, model, chain_options), daemon=True).start()

    def status(self) -> Event:
        return self._status | {"policy": asdict(self._draft)}

    def ask(self, messages: Sequence[Message], draft: Draft, user: Mapping[str, str], compare: bool) -> Iterator[Event]:
        """The text as it is released, the whole answer, what the policy did, and plain RAG's answer."""
        return self._in_turn(lambda: self._ask(messages, draft.policy(), user, compare))

    def rules(self, draft: Draft) -> Iterator[Event]:
        """Each rule as written, and as it was read."""

        def read() -> Iterator[Event]:
            policy = draft.policy()
            rules = self._chain.rules(policy) if policy else ()
            yield {"rules": [[rule.text, *describe_rule(rule)] for rule in rules]}

        return self._in_turn(read)

    def _load(self, docs: Sequence[str], index: str | None, model: Any, chain_options: Mapping[str, Any]) -> None:
        try:
            self._index = Index.load(index) if index else Index()
            if docs:
                self._status["problems"] = self._index.update(*docs, progress=self._count_files).problems
            if not len(self._index):
                raise GroundruleError("none of the documents could be read")
            self._status["stage"] = "Loading the model, and downloading it if this is the first time"
            self._grad = Grad(model)
            self._chain = SafeChain(self._grad, _NO_POLICY, audit=self._audits.append, **chain_options)
            _ = self._grad.model
            self._status |= {"stage": f"Ready, with {len(self._index):,} passages", "is_ready": True}
        except Exception as error:
            self._status |= {"stage": "Stopped", "error": describe_error(error)}

    def _count_files(self, files: Sequence[Any]) -> Iterator[Any]:
        for number, file in enumerate(files, 1):
            self._status["stage"] = f"Reading file {number} of {len(files)}: {file.source}"
            yield file

    def _ask(
        self, messages: Sequence[Message], policy: Policy | None, user: Mapping[str, str], compare: bool
    ) -> Iterator[Event]:
        self._audits.clear()
        if policy:
            events = self._chain.stream(messages, self._index.retrieve, policy=policy, user=user)
        else:
            events = self._grad.stream(messages, self._index.retrieve)
        for event in events:
            if isinstance(event, Answer):
                # Under a policy, the text around a cited sentence hasn't been judged.
                yield {"answer": answer_view(event, None if policy else self._index)}
            else:
                yield {"text": event}
        for audit in self._audits:
            yield {"audit": audit.rows()}
        if compare:
            from groundrule.evaluation.baselines import plain_answer  # imported late, since it loads torch

            passages = [hit.passage for hit in self._index.search(messages[-1].content)]
            yield {"plain": plain_answer(self._grad, messages, passages, policy.text if policy else "").text}

    def _in_turn(self, work: Callable[[], Iterator[Event]]) -> Iterator[Event]:
        """The work has a thread of its own, so that it ends, and frees the lock, even if the page is closed."""
        events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()

        def run() -> None:
            try:
                if not self._status["is_ready"]:
                    raise GroundruleError(self._status["error"] or "the documents and the model are still loading")
                with self._busy:
                    for event in work():
                        events.put(event)
            except Exception as error:
                events.put({"error": describe_error(error)})
            finally:
                events.put(None)

        threading.Thread(target=run, daemon=True).start()
        return iter(events.get, None)


def describe_error(error: Exception) -> str:
    if isinstance(error, GroundruleError | OSError):
        return " ".join(str(error).split())
    logging.getLogger(__name__).error("the playground failed", exc_info=error)
    return f"something went wrong ({type(error).__name__}), and the terminal has the details"
