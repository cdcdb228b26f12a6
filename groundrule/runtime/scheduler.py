"""Forward passes that several callers are waiting for, run as one."""

import threading
import time
from collections import deque
from concurrent.futures import Future
from typing import NamedTuple

import torch

from groundrule.forking import reset_in_forked_children
from groundrule.runtime.machine import computing, release_workers
from groundrule.runtime.runner import ForwardPass, Runner

# After a batch, the next waits for the same callers to come back: for this share of the time that
# the batch took, and for no more than this many seconds.
_WAIT_SHARE = 0.25
_LONGEST_WAIT = 0.02


class _Request(NamedTuple):
    forward_pass: ForwardPass
    logits: Future[torch.Tensor]


class Scheduler:
    """One caller at a time has the network, and runs the others' passes with its own.

    There is no worker thread.

    Args:
        runner: Runs a batch of passes.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.reset_thread_state()
        reset_in_forked_children(self)

    def reset_thread_state(self) -> None:
        """Start with no callers."""
        self._changed = threading.Condition()
        self._waiting: deque[_Request] = deque()
        self._busy = False
        self._expected_callers = 0
        self._wait_until = 0.0

    def forward(self, forward_pass: ForwardPass) -> torch.Tensor:
        """The logits of a pass, once this thread or another has run it."""
        logits: Future[torch.Tensor] = Future()
        with self._changed:
            self._waiting.append(_Request(forward_pass, logits))
            if len(self._waiting) == self._expected_callers:
                self._changed.notify_all()
        while self._take_turn(logits):
            try:
                self._run_batch()
            finally:
                with self._changed:
                    self._busy = False
                    self._changed.notify_all()
        return logits.result()

    def _take_turn(self, logits: Future[torch.Tensor]) -> bool:
        """Wait for the network. False if another caller has run this one's pass by then."""
        if self._busy:
            release_workers()
        with self._changed:
            while self._busy and not logits.done():
                self._changed.wait()
            if logits.done():
                return False
            self._busy = True
            return True

    def _run_batch(self) -> None:
        with self._changed:
            self._changed.wait_for(self._callers_are_back, self._wait_until - time.monotonic())
        with computing(then_release=False):
            started = time.monotonic()
            batch = [self._waiting.popleft()]
            try:
                self._fill(batch)
                results = self._runner.run([request.forward_pass for request in batch])
                for request, result in zip(batch, results, strict=True):
                    request.logits.set_result(result)
            except BaseException as error:
                for request in batch:
                    request.logits.set_exception(error)
        ended = time.monotonic()
        if self._runner.most_tokens:
            self._expected_callers = len(batch) + len(self._waiting)
        self._wait_until = ended + min(_WAIT_SHARE * (ended - started), _LONGEST_WAIT)

    def _callers_are_back(self) -> bool:
        return len(self._waiting) >= self._expected_callers

    def _fill(self, batch: list[_Request]) -> None:
        """Move waiting requests to a batch of one, in order, for as long as they fit."""
        tokens = batch[0].forward_pass.size
        while self._waiting:
            tokens += self._waiting[0].forward_pass.size
            if tokens > self._runner.most_tokens:
                return
            batch.append(self._waiting.popleft())
