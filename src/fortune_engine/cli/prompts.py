"""Prompts and menus. After a bad answer, they say what is wrong and ask again."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from rich.text import Text

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.terminal import console, heading, say, say_columns, styled
from fortune_engine.flavor import Content

M = TypeVar("M", bound=fe.Move)
T = TypeVar("T")
V = TypeVar("V", covariant=True)

_LONG_MENU = 20
_anywhere: dict[str, Callable[[], None]] = {}


class Back(Exception):  # noqa: N818 - It is no error.
    """The user wants the previous question."""


class Item(NamedTuple, Generic[V]):
    """One line of a menu.

    Attributes:
        yields: When a typed prefix matches this line and another, the other is chosen.
        person: Any word of the label matches, so "odo" finds both Odo Brandt and Brother Odo.
    """

    label: str
    value: V
    note: str = ""
    yields: bool = False
    person: bool = False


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
    # Piped input is not echoed, so print it to keep the transcript readable.
    console().print(styled(prompt), end="")
    answer = input().strip()
    say(answer)
    return answer


def complain(error: fe.FortuneError) -> None:
    for mistake in error.mistakes:
        say(styled(mistake, "yellow"))


@contextmanager
def anywhere(key: str, respond: Callable[[], None]) -> Iterator[None]:
    """Within this block, typing `key` at any prompt calls `respond` and then repeats the question."""
    before = dict(_anywhere)
    _anywhere[key] = respond
    try:
        yield
    finally:
        _anywhere.clear()
        _anywhere.update(before)


def ask(
    prompt: str,
    read: Callable[[str], T],
    *,
    default: str = "",
    back: str = "b",
    show: Callable[[], None] = lambda: None,
    own: Collection[str] = (),
) -> T:
    """Ask until `read` takes the answer. Enter gives the `default`, and typing `back` raises `Back`.

    `show` prints what leads up to the prompt. The answers in `own` go to `read`, even if they are keys.
    """
    show()
    while True:
        typed = _line(f"{prompt} [{default}]: " if default else f"{prompt}: ")
        if typed not in own and typed.lower() in _anywhere:
            _anywhere[typed.lower()]()
            show()
            continue
        answer = typed or default
        if answer.lower() == back:
            raise Back
        try:
            return read(answer)
        except fe.FortuneError as error:
            complain(error)


def ask_words(prompt: str, check: Callable[[str], object] = str, *, default: str = "") -> str:
    """Ask for free text. Here "b" is a valid answer, and an empty one goes back."""

    def read(answer: str) -> str:
        check(answer)
        return answer

    return ask(prompt, read, default=default, back="")


def ask_number(
    prompt: str, low: int | None = 0, high: int | None = None, *, default: int | None = None
) -> int:
    shown = "" if default is None else str(default)
    return ask(prompt, lambda answer: text.to_number(answer, low=low, high=high), default=shown)


def _show(title: str, items: Sequence[Item[object]], keys: Mapping[str, str], hint: str = "") -> None:
    heading(title)
    numbers = [styled(f"{n:>{len(str(len(items)))}}", "cyan") for n in range(1, len(items) + 1)]
    if len(items) > _LONG_MENU:
        say_columns(n + styled(f" {item.label}") for n, item in zip(numbers, items, strict=True))
    else:
        below = any(len(item.label) + len(item.note) + 8 > console().width for item in items)
        for n, item in zip(numbers, items, strict=True):
            say(n, noted(item._replace(note="") if below else item), indent=2)
            if item.note and below:
                say(styled(item.note, "dim"), indent=6)
    if hint:
        say(styled(hint, "dim"), indent=2)
    show_keys(keys)


def noted(item: Item[object]) -> Text:
    return styled(f" {item.label}") + styled(f" - {item.note}" if item.note else "", "dim")


def show_keys(keys: Mapping[str, str]) -> None:
    say(
        styled("   ").join(styled(key, "cyan") + styled(f" {label}") for key, label in keys.items()), indent=2
    )


def _words(label: str) -> list[str]:
    return [key for word in re.split(r"[\s:/-]+", label) if (key := text.match_key(word))]


def matching(answer: str, items: Sequence[Item[T]]) -> list[Item[T]]:
    """The items that match best: by whole name, then by prefix, whole words or prefixes of words."""
    if not (key := text.match_key(answer)):
        return []

    def name(item: Item[T]) -> str:
        return text.match_key(text.bare(item.label))

    def has_words(item: Item[T]) -> bool:
        words = _words(item.label)
        return any(key in accumulate(words[start:]) for start in range(len(words)))

    def has_starts(item: Item[T]) -> bool:
        words = iter(_words(item.label))
        return all(any(word.startswith(start) for word in words) for start in _words(answer))

    found = (
        [item for item in items if key in (name(item), text.match_key(item.label))]
        or [item for item in items if name(item).startswith(key) or (item.person and has_words(item))]
        or [item for item in items if has_words(item)]
        or [item for item in items if _words(answer) and has_starts(item)]
    )
    first = [item for item in found if not item.yields and name(item).startswith(key)]
    return first if first and any(item.yields for item in found) else found


def only(answer: str, found: Sequence[Item[T]]) -> T:
    if len(found) > 1:
        labels = [item.label for item in found[:8]] + ([f"{len(found) - 8} more"] if found[8:] else [])
        raise fe.BadValueError(f"{text.brief(answer)} could be {text.listed(labels, 'or')}.")
    return found[0].value


def find(answer: str, items: Sequence[Item[T]], keys: Iterable[str]) -> T:
    """The item with this number, or the only one that `matching` gives."""
    if re.fullmatch("[0-9]{1,9}", answer):
        if 1 <= int(answer) <= len(items):
            return items[int(answer) - 1].value
    elif found := matching(answer, items):
        return only(answer, found)
    answers = text.listed([f"a number from 1 to {len(items)}", "a name", *keys], "or")
    raise fe.BadValueError(f"{text.brief(answer)} is not on the menu. Type {answers}.")


def _check_some(title: str, items: Sequence[Item[object]]) -> None:
    if not items:
        raise fe.IllegalMoveError(f"{title} There is nothing to choose from.")


def labels_of(keys: Mapping[str, Item[object]]) -> dict[str, str]:
    """The keys to show. A key with no label still works, but is not listed."""
    return {key: item.label for key, item in keys.items() if item.label}


def choose(
    title: str,
    items: Sequence[Item[T]],
    keys: Mapping[str, Item[T]] | None = None,
    *,
    default: int = 0,
    show: Callable[[], None] | None = None,
    read: Callable[[str], T | None] = lambda _: None,
    hint: str = "",
) -> T:
    """A numbered menu, where Enter picks `items[default]`. Without lettered `keys`, it offers to go back.

    `show` replaces the usual printing. `read` may interpret an answer before the menu is searched, and
    `hint` says what it takes.
    """
    _check_some(title, items)
    lettered = keys or {}
    labels = labels_of(lettered) or {"b": "back"}

    def chosen(answer: str) -> T:
        if answer.lower() in lettered:
            return lettered[answer.lower()].value
        return find(answer, items, labels) if (own := read(answer)) is None else own

    return ask(
        "Choose", chosen, default=str(default + 1), show=show or partial(_show, title, items, labels, hint)
    )


def confirm(title: str, *, default: bool = True) -> bool:
    return choose(title, [Item("Yes", True), Item("No", False)], default=0 if default else 1)


def pick(title: str, items: Sequence[Item[T]]) -> T:
    """Like `choose`, but it does not ask when there is one answer."""
    return items[0].value if len(items) == 1 else choose(title, items)


def choose_several(
    title: str, items: Sequence[Item[T]], *, default: str = "1", all_is: tuple[str, Sequence[T]] | None = None
) -> list[T]:
    """A menu that takes "1 3", "Vega, Doc" or "all". With no `default`, Enter picks nothing.

    `all_is` gives a description of "all" and the values that it selects. "everyone" selects every line.
    """
    _check_some(title, items)
    everyone = [item.value for item in items]
    meaning, usual = all_is or ("", everyone)
    keys = {} if set(usual) == set(everyone) else {"all": meaning, "everyone": "the whole list"}

    def values(part: str) -> Sequence[T]:
        if part.lower() == "all" and not usual:
            raise fe.BadValueError(f"'all' means {meaning}, and there is none here. Name whom you mean.")
        groups = {"all": usual, "everyone": everyone}
        return groups.get(part.lower()) or [find(part, items, ["all", "b"])]

    def read(answer: str) -> list[T]:
        parts = re.split(r"[,\s]+" if re.fullmatch(r"[0-9,\s]*", answer) else ",", answer)
        chosen = list(dict.fromkeys(value for part in parts if part for value in values(part.strip())))
        if default and not chosen:
            raise fe.BadValueError("Choose at least one.")
        return chosen

    prompt = "Choose one or more" if default else "Choose one or more (Enter for none)"
    return ask(prompt, read, default=default, show=partial(_show, title, items, keys | {"b": "back"}))


def allowed(game: fe.Game, move: M) -> M:
    """Return the move if it is legal. Otherwise raise the engine's refusal, so that a prompt asks again."""
    if refusal := fe.why_not(game, move):
        raise refusal
    return move
