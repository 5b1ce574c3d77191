"""Every error that the engine raises."""

import re
from collections.abc import Sequence

# Control characters, line breaks, marks that reorder text, and halves of a character.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal or forge a line."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


class Phrase(str):
    """English that remembers its template and what was put into it, so that a tool can say it otherwise."""

    template: str
    fields: dict[str, object]


def say(template: str, /, **fields: object) -> Phrase:
    """Fill a `str.format` template. A field may be a phrase itself."""
    phrase = Phrase(template.format_map(fields))
    phrase.template, phrase.fields = template, fields
    return phrase


class Causes(str):
    """The text of several mistakes at once."""

    causes: tuple[str, ...]


def in_one(causes: Sequence[str]) -> str:
    if len(causes) == 1:
        return causes[0]
    text = Causes(" ".join(f"({number}) {cause}" for number, cause in enumerate(causes, 1)))
    text.causes = tuple(causes)
    return text


def _taken_apart(message: str) -> tuple[str, dict[str, object]]:
    """One template and its fields, with each phrase within a phrase written out."""
    if not isinstance(message, Phrase):
        return str(message).replace("{", "{{").replace("}", "}}"), {}
    template = message.template
    fields = {name: value for name, value in message.fields.items() if not isinstance(value, Phrase)}
    for name, value in message.fields.items():
        if isinstance(value, Phrase):
            inner, more = _taken_apart(value)
            if all(fields.get(key, held) == held for key, held in more.items()):
                template, fields = template.replace(f"{{{name}}}", inner), fields | more
            else:
                fields[name] = str(value)
    return template, fields


class FortuneError(Exception):
    """The base of every error. Its text says what was wrong and what would work.

    Attributes:
        code: A word for programs to match on. It never changes; the text may.
    """

    code: str = "error"

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code

    def __str__(self) -> str:
        return printable(str(self.args[0]))

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Its text with one entry for each mistake. Only a file can have several."""
        return tuple(map(printable, causes_of(self)))

    @property
    def template(self) -> str:
        """Its text as a `str.format` template, such as "{weapon} is not a weapon.", for translating."""
        return _taken_apart(self.args[0])[0]

    @property
    def fields(self) -> dict[str, object]:
        """What fills the `template`: numbers, text, and an `events.Ref` for a character or content."""
        return _taken_apart(self.args[0])[1]


def causes_of(error: FortuneError) -> tuple[str, ...]:
    message = error.args[0]
    return message.causes if isinstance(message, Causes) else (message,)


class BadValueError(FortuneError):
    """A value has the wrong type, or is out of range."""

    code = "bad-value"


class LimitError(FortuneError):
    """Input is past one of the documented limits."""

    code = "limit"


class BudgetError(LimitError):
    """Exact odds would take more steps than the budget allows."""

    code = "budget"


class UnknownNameError(FortuneError):
    """Nothing has that name."""

    code = "unknown-name"


class AmbiguousNameError(FortuneError):
    """Several things have that name."""

    code = "ambiguous-name"


class BuildError(FortuneError):
    """A character, or the cast of a game, breaks the rules."""

    code = "illegal-build"


class IllegalMoveError(FortuneError):
    """The rules do not allow the move now. `code` says which kind of rule."""

    code = "illegal-move"


class SeatError(IllegalMoveError):
    """The move belongs to another player, or to the GM."""

    code = "wrong-seat"


class StaleMoveError(IllegalMoveError):
    """The move was meant for another revision of the game."""

    code = "stale"


class FlavorError(FortuneError):
    """A flavor is broken, and was refused whole."""

    code = "bad-flavor"


class EffectError(FortuneError):
    """A flavor's effect failed in play, or triggers set each other off without end."""

    code = "bad-effect"


class PolicyError(FortuneError):
    """A policy or tactics failed, or chose something that is not on offer."""

    code = "bad-policy"


class SaveError(FortuneError):
    """A save cannot be read."""

    code = "bad-save"


class MissingContentError(SaveError):
    """A save names flavors or content that the rules lack.

    Attributes:
        missing: Their ids.
    """

    code = "missing-content"
    missing: tuple[str, ...] = ()


class SceneError(FortuneError):
    """A scene file cannot be read."""

    code = "bad-scene"
