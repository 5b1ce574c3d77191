"""From a formula as someone typed it to Python's syntax tree, within the limits. Nothing is ever run."""

import ast
import re
import unicodedata

from fortune_engine.errors import BadValueError, FortuneError, LimitError
from fortune_engine.mechanics.limits import MAX_FORMULA, MAX_FORMULA_PARTS
from fortune_engine.mechanics.names import given_id
from fortune_engine.mechanics.validation import brief, text

# What a word processor puts in place of what was typed.
_AS_MEANT = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | {
        "\u00d7": "*",
        "\u00f7": "/",
        "\u2264": "<=",
        "\u2265": ">=",
        "\u2260": "!=",
        "\ufeff": "",
        "\u200b": "",
    }
)
# An apostrophe within a word does not end it.
_QUOTED = re.compile(r"""('(?:[^']|(?<=\w)'(?=s\b))*'|"[^"]*")""")
_HYPHENATED = re.compile(r"\b(max|temporary|in)-(health|encounter)\b")
_SLIPS = {
    r"(?<![=!<>])=(?![=<>])|===": "To compare, write ==.",
    r"=<|=>|<>": "Write <=, >= or !=.",
    r"&&|\|\||!(?!=)": "Write and, or and not as words.",
    r"\b\d*d\d+\b": 'A formula has no dice. Put its step within a "roll-dice", and read rolled.',
    r"\d*\.\d+": "Numbers are whole. For a half, write / 2.",
    r"\b\d+[^\W\d]\w*": "To multiply, write *.",
    r"\d+ ?%(?! ?[\w(])": "For a percentage, write * 50 / 100.",
    r"""['"]""": "This quotation mark is never closed.",
    r"[^a-z0-9_ .,()\[\]+\-*/%<>=!&|]": "That sign has no meaning in a formula.",
}


def refusal(formula: str, place: int, part: str, advice: str) -> BadValueError:
    where = "" if part == formula else f", at letter {place + 1} ({brief(part)})"
    return BadValueError(f"In the formula {brief(formula)}{where}: {advice}")


def parsed(typed: object) -> tuple[str, ast.expr]:
    """The text with plain signs, in lower case and with ids in quotes, and its syntax tree."""
    plain = " ".join(text(typed, "A formula", MAX_FORMULA).translate(_AS_MEANT).split())
    pieces = _QUOTED.split(plain)
    pieces[::2] = [_HYPHENATED.sub(r"\1_\2", unicodedata.normalize("NFKC", p).lower()) for p in pieces[::2]]
    pieces[1::2] = [_quoted(plain, piece) for piece in pieces[1::2]]
    formula, place = "".join(pieces).strip(), 0
    for number, piece in enumerate(pieces):
        for pattern, advice in _SLIPS.items() if number % 2 == 0 else ():
            if slip := re.search(pattern, piece):
                raise refusal(formula, place + slip.start(), slip[0], advice)
        if number % 2 and (prefix := re.search(r"\b[bfrtu]{1,2}$", pieces[number - 1])):
            raise refusal(
                formula, place - len(prefix[0]), prefix[0], "Take this away from before the quotes."
            )
        place += len(piece)
    return formula, _syntax(formula)


def _quoted(formula: str, piece: str) -> str:
    """A tag or an id. One colon sets off a flavor."""
    inner = piece[1:-1]
    try:
        ids = [
            given_id(part.strip(), "It") for part in (inner.split(":") if inner.count(":") == 1 else [inner])
        ]
    except FortuneError as error:
        raise refusal(formula, formula.find(piece), piece, str(error)) from None
    return f"'{':'.join(ids)}'"


def _syntax(formula: str) -> ast.expr:
    too_large = LimitError(
        f"The formula {brief(formula)} has more than the limit of {MAX_FORMULA_PARTS} parts."
    )
    try:
        tree = ast.parse(formula, mode="eval").body
    except (RecursionError, MemoryError):
        raise too_large from None
    except SyntaxError as error:
        place = min(error.offset or len(formula), len(formula)) - 1
        if formula.count("(") != formula.count(")"):
            advice = "Its brackets do not pair up."
        elif " if " in f" {formula}" and " else " not in formula:
            advice = "A choice is written: 2 if self.hurt else 1."
        else:
            advice = "Something is missing here. Join the parts with a sign, such as + or >, or with and."
        raise refusal(formula, place, formula[max(0, place) :][:12], advice) from None
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > MAX_FORMULA_PARTS:
        raise too_large
    return tree
