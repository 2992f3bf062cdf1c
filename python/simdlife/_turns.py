"""One call at a time on an object whose calls release the GIL."""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

_Shared = TypeVar("_Shared")


class Turns:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._user: int | None = None  # the thread that is in a call
        self._abandoned = False
        _all_turns.add(self)

    @contextmanager
    def take(self, shared: _Shared) -> Iterator[_Shared]:
        """Threads wait for each other. A signal handler cannot wait for its own."""
        with self._lock:
            if self._abandoned:
                raise RuntimeError(
                    "this process was forked while another thread was using the universe, "
                    "so its cells are not whole here"
                )
            if self._user is not None:
                raise RuntimeError("the universe is in the middle of another call")
            try:
                self._user = threading.get_ident()
                yield shared
            finally:
                self._user = None

    def forget_other_threads(self) -> None:
        if self._user != threading.get_ident():
            self._lock = threading.RLock()
            self._abandoned = self._user is not None or self._abandoned


def _after_fork() -> None:
    for turns in _all_turns:
        turns.forget_other_threads()


_all_turns: weakref.WeakSet[Turns] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):  # Windows has no fork.
    os.register_at_fork(after_in_child=_after_fork)
