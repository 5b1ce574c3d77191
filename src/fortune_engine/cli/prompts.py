"""Asking. A bad answer is told why, and asked for again."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.terminal import console, heading, say, say_columns, styled
from fortune_engine.flavor import Content

T = TypeVar("T")
V = TypeVar("V", covariant=True)

_LONG_MENU = 20


class Back(Exception):  # noqa: N818 - It is no error.
    """The user wants the previous question."""


class Item(NamedTuple, Generic[V]):
    """One line of a menu."""

    label: str
    value: V
    note: str = ""


def content_items(entries: Iterable[Content]) -> list[Item[str]]:
    """A menu of content, whose values are qualified ids. Namesakes are told apart by their flavor."""
    entries = list(entries)
    names = Counter(entry.name for entry in entries)
    return [
        Item(f"{e.name} ({e.flavor})" if names[e.name] > 1 else e.name, e.id, " ".join(e.describe()))
        for e in entries
    ]


def _line(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - Importing it gives `input` its arrow keys.
        return input(text.printable(prompt)).strip()
    # Nobody sees what a pipe types, so the transcript repeats it.
    console().print(styled(prompt), end="")
    answer = input().strip()
    say(answer)
    return answer


def complain(error: fe.FortuneError) -> None:
    say(styled(str(error), "yellow"))


def ask(prompt: str, read: Callable[[str], T], *, default: str = "", back: str = "b") -> T:
    """Ask until `read` takes the answer. Enter gives the `default`, and typing `back` raises `Back`."""
    while True:
        answer = _line(f"{prompt} [{default}]: " if default else f"{prompt}: ") or default
        if answer.lower() == back:
            raise Back
        try:
            return read(answer)
        except fe.FortuneError as error:
            complain(error)


def ask_words(prompt: str, check: Callable[[str], object] = str, *, default: str = "") -> str:
    """Free text, where even "b" is an answer. An empty one goes back."""

    def read(answer: str) -> str:
        check(answer)
        return answer

    return ask(prompt, read, default=default, back="")


def ask_number(
    prompt: str, low: int | None = 0, high: int | None = None, *, default: int | None = None
) -> int:
    shown = "" if default is None else str(default)
    return ask(prompt, lambda answer: text.to_number(answer, low=low, high=high), default=shown)


def _show(title: str, items: Sequence[Item[object]], keys: Mapping[str, str]) -> None:
    heading(title)
    numbers = [styled(f"{n:>{len(str(len(items)))}}", "cyan") for n in range(1, len(items) + 1)]
    if len(items) > _LONG_MENU:
        say_columns(n + styled(f" {item.label}") for n, item in zip(numbers, items, strict=True))
    else:
        below = any(len(item.label) + len(item.note) + 8 > console().width for item in items)
        for n, item in zip(numbers, items, strict=True):
            say(
                n,
                f" {item.label}",
                styled(f" - {item.note}" if item.note and not below else "", "dim"),
                indent=2,
            )
            if item.note and below:
                say(styled(item.note, "dim"), indent=6)
    show_keys(keys)


def show_keys(keys: Mapping[str, str]) -> None:
    say(
        styled("   ").join(styled(key, "cyan") + styled(f" {label}") for key, label in keys.items()), indent=2
    )


def _find(answer: str, items: Sequence[Item[T]], keys: Iterable[str]) -> T:
    """The item with this number, or the only one with this name or this start of a name."""
    if re.fullmatch("[0-9]{1,9}", answer):
        if 1 <= int(answer) <= len(items):
            return items[int(answer) - 1].value
    elif key := text.match_key(answer):
        labels = [(text.match_key(text.bare(item.label)), item) for item in items]
        found = [item for label, item in labels if label == key]
        found = found or [item for label, item in labels if label.startswith(key)]
        if len(found) == 1:
            return found[0].value
        if found:
            raise fe.BadValueError(
                f"{text.brief(answer)} could be {text.listed((i.label for i in found[:8]), 'or')}."
            )
    allowed = text.listed([f"a number from 1 to {len(items)}", "a name", *keys], "or")
    raise fe.BadValueError(f"{text.brief(answer)} is not on the menu. Type {allowed}.")


def _check_some(title: str, items: Sequence[Item[object]]) -> None:
    if not items:
        raise fe.IllegalMoveError(f"{title} There is nothing to choose from.")


def choose(
    title: str, items: Sequence[Item[T]], keys: Mapping[str, Item[T]] | None = None, *, default: int = 0
) -> T:
    """A numbered menu, where Enter picks `items[default]`. Without lettered `keys`, it offers to go back."""
    _check_some(title, items)
    lettered = keys or {}
    labels = {key: item.label for key, item in lettered.items()} or {"b": "back"}
    _show(title, items, labels)

    def read(answer: str) -> T:
        key = answer.lower()
        return lettered[key].value if key in lettered else _find(answer, items, labels)

    return ask("Choose", read, default=str(default + 1))


def pick(title: str, items: Sequence[Item[T]]) -> T:
    """Like `choose`, but it does not ask when there is one answer."""
    return items[0].value if len(items) == 1 else choose(title, items)


def choose_several(title: str, items: Sequence[Item[T]], *, default: str = "1") -> list[T]:
    """A menu that takes "1 3", "Vega, Doc" or "all". With no `default`, Enter picks nothing."""
    _check_some(title, items)
    _show(title, items, {"b": "back"})

    def read(answer: str) -> list[T]:
        if answer.lower() == "all":
            return [item.value for item in items]
        parts = re.split(r"[,\s]+" if re.fullmatch(r"[0-9,\s]*", answer) else ",", answer)
        return list(dict.fromkeys(_find(part.strip(), items, ["all", "b"]) for part in parts if part))

    return ask(
        "Choose one or more" if default else "Choose one or more (Enter for none)", read, default=default
    )
