"""Refusing TOML 1.1. Python reads it from 3.15 on, but a file must open on every Python or on none."""

import re

# The escapes \e and \x came with 1.1.
_LETTER = r'[^"\\\n]|\\[^ex]'
_TOKEN = re.compile(
    rf'(?P<text>#[^\n]*+|"""(?:{_LETTER}|\n|"(?!""))*+"{{3,5}}|"(?!"")(?:{_LETTER})*+"'
    r"|'''(?:[^']|'(?!''))*+'{3,5}|'(?!'')[^'\n]*+')"
    r"""|,[ \t]*+}|[][{}\n"']"""
)


def check_version(text: str) -> None:
    """Raise a `ValueError`, as the parser does, at the first thing that only TOML 1.1 allows."""
    brackets: list[str] = []
    for token in _TOKEN.finditer(text):
        mark, fault = token[0], ""
        if token["text"]:
            continue
        if mark in "[{":
            brackets.append(mark)
        elif mark in "]}":
            del brackets[-1:]
        elif mark in "\"'":
            fault = "A quote is not closed, or holds a backslash that should be typed twice"
        elif mark != "\n":
            fault = "No comma may come before a closing }"
        elif brackets[-1:] == ["{"]:
            fault = "What is in { } must stay on one line, but for the lists in it"
        if fault:
            line = text.count("\n", 0, token.start()) + 1
            raise ValueError(f"{fault} (at line {line})")
