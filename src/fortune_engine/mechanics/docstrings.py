"""What a class's docstring says of it and of its fields, for a schema's descriptions."""

import inspect
import re

_FIELD = re.compile(r"^    (\w+): (.*(?:\n {8}.*)*)", re.MULTILINE)


def _parts(kind: type) -> tuple[str, str]:
    prose, _, fields = inspect.cleandoc(kind.__doc__ or "").partition("\nAttributes:\n")
    return prose, fields


def class_words(kind: type) -> str:
    """The docstring without its list of fields, with each paragraph on one line."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in _parts(kind)[0].strip().split("\n\n"))


def field_words(kind: type) -> dict[str, str]:
    """Each field's description, from the docstring of the class or of a base."""
    listed = (found for base in reversed(kind.__mro__) for found in _FIELD.findall(_parts(base)[1]))
    return {name: " ".join(words.split()) for name, words in listed}
