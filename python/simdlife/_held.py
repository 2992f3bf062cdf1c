"""A native universe as a Python object: its lock, its copies and its pickle."""

import copy
import warnings
from contextlib import AbstractContextManager, suppress
from types import MemberDescriptorType
from typing import Any, TypeVar

from . import _core
from ._turns import Turns

_Self = TypeVar("_Self", bound="Held")


class Held:
    def __copy__(self: _Self) -> _Self:
        twin = self._twin()
        twin._take_attributes(self._attributes())
        return twin

    def __deepcopy__(self: _Self, memo: dict[int, Any]) -> _Self:
        twin = memo[id(self)] = self._twin()
        twin._take_attributes(copy.deepcopy(self._attributes(), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        with self._alone() as native:
            cells = native.save()
        return {**cells, "memory_limit": self._memory_limit, "attributes": self._attributes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._adopt(_core.Universe.load(state, state["memory_limit"]), state["memory_limit"])
        self._take_attributes(state.get("attributes", {}))

    def _twin(self: _Self) -> _Self:
        twin = type(self).__new__(type(self))
        with self._alone() as native:
            twin._adopt(native.copy(), self._memory_limit)
        return twin

    def _attributes(self) -> dict[str, Any]:
        """What a subclass or a user has added, in the dictionary and in slots."""
        own = ("_native", "_memory_limit", "_turns")
        attributes = {name: value for name, value in vars(self).items() if name not in own}
        for name, slot in self._slots().items():
            with suppress(AttributeError):  # It has not been set.
                attributes[name] = slot.__get__(self)
        return attributes

    def _take_attributes(self, attributes: dict[str, Any]) -> None:
        slots = self._slots()
        for name, value in attributes.items():
            if name in slots:
                slots[name].__set__(self, value)
            else:
                vars(self)[name] = value

    @classmethod
    def _slots(cls) -> dict[str, MemberDescriptorType]:
        return {
            name: member
            for base in reversed(cls.__mro__)
            for name, member in vars(base).items()
            if isinstance(member, MemberDescriptorType)
        }

    @classmethod
    def _opened(cls: type[_Self], native: _core.Universe, memory_limit: int) -> _Self:
        for warning in native.warnings():
            warnings.warn(warning, stacklevel=3)
        universe = cls.__new__(cls)
        universe._adopt(native, memory_limit)
        return universe

    def _adopt(self, native: _core.Universe, memory_limit: int) -> None:
        self._native = native
        self._memory_limit = memory_limit
        self._turns = Turns()

    def _alone(self) -> AbstractContextManager[_core.Universe]:
        return self._turns.take(self._native)
