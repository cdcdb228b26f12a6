"""Forward passes that several callers are waiting for, run as one."""

import threading
import time
from collections import deque
from concurrent.futures import Future

import torch

from groundrule.backends.local.runner import ForwardPass, Runner
from groundrule.runtime.machine import computing, release_workers

# The share of a pass's time that is worth waiting for its callers to come back with their next.
_PATIENCE, _LONGEST_WAIT = 0.25, 0.02


class Scheduler:
    """One caller at a time has the network, and runs the others' passes with its own. There is no worker thread."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._changed = threading.Condition()
        self._waiting: deque[tuple[ForwardPass, Future[torch.Tensor]]] = deque()
        self._busy = False
        self._expected, self._until = 0, 0.0

    def forward(self, own: ForwardPass) -> torch.Tensor:
        logits: Future[torch.Tensor] = Future()
        with self._changed:
            self._waiting.append((own, logits))
            if len(self._waiting) == self._expected:
                self._changed.notify_all()
        while self._take_turn(logits):
            try:
                self._run_waiting()
            finally:
                with self._changed:
                    self._busy = False
                    self._changed.notify_all()
        return logits.result()

    def _take_turn(self, logits: Future[torch.Tensor]) -> bool:
        if self._busy:
            release_workers()
        with self._changed:
            self._changed.wait_for(lambda: logits.done() or not self._busy)
            self._busy |= not logits.done()
            return not logits.done()

    def _run_waiting(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) >= self._expected, self._until - time.monotonic())
        with computing(then_release=False):
            started, taken = time.monotonic(), [self._waiting.popleft()]
            try:
                room = self._runner.most_tokens - taken[0][0].size
                while self._waiting and (room := room - self._waiting[0][0].size) >= 0:
                    taken.append(self._waiting.popleft())
                for (_, logits), result in zip(taken, self._runner.run([each for each, _ in taken]), strict=True):
                    logits.set_result(result)
            except BaseException as error:
                for _, logits in taken:
                    logits.set_exception(error)
        ended = time.monotonic()
        self._expected = len(taken) + len(self._waiting) if self._runner.most_tokens else 0
        self._until = ended + min(_PATIENCE * (ended - started), _LONGEST_WAIT)
