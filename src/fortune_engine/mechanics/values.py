"""Quick ways to make and change frozen values inside the border, where nothing needs checking again."""

import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, Protocol, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")

_CACHED_HASH = "_attrs_cached_hash"
_set = object.__setattr__


def changed(value: T, /, **changes: object) -> T:
    """Like `attrs.evolve` for a class without slots, at a fifth of the cost."""
    copy = object.__new__(type(value))
    fields = value.__dict__ | changes
    if _CACHED_HASH in fields:
        fields[_CACHED_HASH] = None
    _set(copy, "__dict__", fields)
    return copy


def _maker(kind: Any) -> Callable[..., Any]:
    """A frozen `__init__` makes a call for each field. This fills in an unfrozen twin, and freezes that."""
    fields = attrs.fields(kind)
    if hasattr(kind, "__attrs_post_init__") or any(field.converter for field in fields):
        return cast(Callable[..., Any], kind)
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(kind).parameters.values()]
    body = [
        "new = Twin()",
        *(f"new.{field.name} = {field.alias}" for field in fields),
        *([f"new.{_CACHED_HASH} = None"] if hasattr(kind, _CACHED_HASH) else []),
        "new.__class__ = Frozen",
        "return new",
    ]
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    scope: dict[str, Any] = {
        "Twin": type(kind.__name__, (kind,), {"__slots__": (), **thawed}),
        "Frozen": kind,
    }
    exec(f"def make{inspect.Signature(parameters)}: {'; '.join(body)}", scope)
    return cast(Callable[..., Any], scope["make"])


class _Makers(dict[type, Callable[..., Any]]):
    def __missing__(self, kind: type) -> Callable[..., Any]:
        return self.setdefault(kind, _maker(kind))


class _Quick(Protocol):
    def __call__(self, kind: Callable[P, T], /) -> Callable[P, T]: ...


quick = cast(_Quick, _Makers().__getitem__)
"""`quick(Hand)(...)` gives what `Hand(...)` does, at a third of the cost. An attack makes fifteen values."""
