"""A Griffe extension that shows classes as their users meet them.

Griffe reads the source without running it, so it sees no constructor on an attrs class, and it names
base classes that cannot be imported from a public path.
"""

import importlib
import inspect
from typing import Any

import attrs
import griffe

PUBLIC_MODULES = ("", ".events", ".flavor", ".odds", ".testing")


class AttrsClasses(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        modules = [importlib.import_module(pkg.name + suffix) for suffix in PUBLIC_MODULES]
        exported = [getattr(module, name) for module in modules for name in module.__all__]
        public = {kind: _source(pkg, kind) for kind in exported if inspect.isclass(kind)}
        for kind, source in public.items():
            if attrs.has(kind):
                _show_fields(pkg, kind, source, public)
        for kind, source in public.items():
            _hide_private_bases(pkg, kind, source, public)


def _source(pkg: griffe.Module, thing: Any) -> Any:
    return pkg.modules_collection[f"{thing.__module__}.{thing.__qualname__}"]


def _private_bases(pkg: griffe.Module, kind: type, public: dict[type, Any]) -> list[griffe.Class]:
    """The package's own classes that stand between a class and its nearest public base."""
    found = []
    for base in kind.__mro__[1:]:
        if base in public:
            break
        if base.__module__.startswith(pkg.name):
            found.append(_source(pkg, base))
    return found


def _show_fields(pkg: griffe.Module, kind: type, source: griffe.Class, public: dict[type, Any]) -> None:
    fields = {field.name: field for field in attrs.fields(kind)}
    types = {name: source[name].annotation for name in fields if not name.startswith("_")}
    # A class with a private field comes from a function, so it shows its fields and no constructor.
    if len(types) < len(fields) or "__init__" in source.members:
        listed = list(types)
    else:
        listed = []
        signature = inspect.signature(kind).parameters
        given = [_parameter(pkg, fields[name], types[name], each) for name, each in signature.items()]
        parameters = griffe.Parameters(griffe.Parameter("self"), *given)
        source.set_member("__init__", griffe.Function("__init__", parameters=parameters))
    _list_attributes(source, _private_bases(pkg, kind, public), types, listed)


def _parameter(
    pkg: griffe.Module, field: "attrs.Attribute[Any]", stored: griffe.Expr, parameter: inspect.Parameter
) -> griffe.Parameter:
    """A field with a converter accepts whatever its converter does."""
    converter = field.converter
    accepted = _source(pkg, converter).parameters[0].annotation if inspect.isfunction(converter) else stored
    return griffe.Parameter(
        parameter.name,
        annotation=accepted,
        kind=griffe.ParameterKind[parameter.kind.name.lower()],
        default=None if parameter.default is parameter.empty else _default(parameter.default),
    )


def _default(value: object) -> str:
    kind = type(value)
    if attrs.has(kind) and not any(field.default is attrs.NOTHING for field in attrs.fields(kind)):
        return f"{kind.__name__}()" if value == kind() else repr(value)
    return repr(value)


def _attribute_sections(source: griffe.Class) -> list[griffe.DocstringSectionAttributes]:
    sections = source.docstring.parsed if source.docstring else []
    return [section for section in sections if isinstance(section, griffe.DocstringSectionAttributes)]


def _list_attributes(
    source: griffe.Class, bases: list[griffe.Class], types: dict[str, griffe.Expr], listed: list[str]
) -> None:
    """List the fields that the class or a private base describes, and those in `listed`."""
    entries = {name: griffe.DocstringAttribute(name, description="") for name in listed}
    for owner in [*reversed(bases), source]:
        entries |= {entry.name: entry for section in _attribute_sections(owner) for entry in section.value}
    ordered = [entries[name] for name in types | entries if name in entries]
    for entry in ordered:
        entry.annotation = types.get(entry.name, entry.annotation)
    if source.docstring and ordered:
        for section in _attribute_sections(source):
            source.docstring.parsed.remove(section)
        source.docstring.parsed.append(griffe.DocstringSectionAttributes(ordered))


def _hide_private_bases(
    pkg: griffe.Module, kind: type, source: griffe.Class, public: dict[type, Any]
) -> None:
    """Name the nearest public base instead, and adopt the documented members of those between."""
    private = _private_bases(pkg, kind, public)
    for base in private:
        for name, member in base.members.items():
            if name not in source.members and member.docstring:
                source.set_member(name, griffe.Alias(name, member))
    if private:
        nearest = [public[base] for base in kind.__mro__[1:] if base in public][:1]
        source.bases = [griffe.ExprName(base.name, base.parent) for base in nearest]
