"""The names that a formula may use. Each is a row: what it comes to, its words, and where it is found.

In the words, `{who}`, `{whose}`, `{whom}`, `{be}`, `{has}` and `{s}` agree with whoever is asked about, and
"[so|not so]" holds a test and its denial. Tags and cards have the words for one `{name}` being among them.
"""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter, methodcaller
from typing import Any, Literal, NamedTuple

from fortune_engine.flavor.context import Actor, Context
from fortune_engine.flavor.formulas.tree import Read, Sort
from fortune_engine.flavor.moments import MOMENTS
from fortune_engine.mechanics.limits import MAX_NUMBER

Named = Literal["possession", "counter", "condition", "clock", "gear"]


class Fact(NamedTuple):
    """One name.

    Attributes:
        unit: The noun in "you have at least 2 grit", for a number that reads better so.
        names: It is called with the id of such content.
        get: It is found by this, and not under its own name.
        takes: It is called with one of these names, which has those words.
        word: It is called with a word that names no content.
        crowd: It may be several characters.
        tally: For a `unit` that has a plural, the words around so many of it.
    """

    sort: Sort
    words: str
    unit: str | None = None
    names: Named | None = None
    get: Callable[..., Any] | None = None
    takes: Mapping[str, str] | None = None
    word: bool = False
    crowd: bool = False
    tally: str | None = None


CHOSEN = "chosen"
"""The word that was chosen with a trait takes its place, before any effect is consulted."""

PICKED, ROLLED, VALUE = "picked", "rolled", "value"
"""The numbers that a step gives to those within it."""

OF_THE_TABLE = {
    "tags": Fact("tags", "it [involves|does not involve] {name}"),
    "cause": Fact("tags", "its cause [involves|does not involve] {name}"),
    "attribute": Fact("word", "the check's attribute"),
    "cards": Fact("cards", "the hand [holds|lacks] a {name} card"),
    "succeeded": Fact("test", "the check [succeeded|did not succeed]"),
    "failed": Fact("test", "the check [failed|did not fail]", get=lambda seen: seen.succeeded is False),
    "critical": Fact("test", "it [was|was not] a critical"),
    "greens": Fact("number", "the number of Greens", "Green", tally="the check has {many}"),
    "total": Fact("number", "the check's total"),
    "damage": Fact("number", "the damage"),
    "advantage": Fact("number", "the check's advantage"),
    "amount": Fact("number", "the amount"),
    "round": Fact("number", "the number of the round"),
    "in_encounter": Fact("test", "[an|no] encounter is running"),
    PICKED: Fact("number", "the number picked", get=methodcaller(VALUE, PICKED)),
    ROLLED: Fact("number", "the roll", get=methodcaller(VALUE, ROLLED)),
    VALUE: Fact("number", '"{name}"', get=lambda seen, name: seen.value(f"{VALUE}({name!r})"), word=True),
    "clock": Fact("number", 'the clock "{name}"', names="clock"),
}

_PAST: dict[str, str] = {moment: facts.past for moment, facts in MOMENTS.items() if facts.past}
LOOKING_BACK = {
    span: Fact("test", f"{{who}} {{has}} [|not ]{{name}} {words}", takes=_PAST)
    for span, words in {
        "this_turn": "this turn",
        "since_last_turn": "since {whose} last turn",
        "last_turn": "in {whose} last turn",
        "this_encounter": "in this encounter",
    }.items()
}

OF_THIS_ACTION = {
    "paid": Fact("number", "the {name} that {who} just paid", word=True),
    "last_picked": Fact("number", "the number that {who} just picked"),
}

OF_A_CHARACTER = {
    "id": Fact("word", "{whose} id"),
    "side": Fact("word", "{whose} side"),
    "npc": Fact("test", "{who} {be} [an NPC|a PC]"),
    "tough": Fact("number", "{whose} Tough"),
    "quick": Fact("number", "{whose} Quick"),
    "smart": Fact("number", "{whose} Smart"),
    CHOSEN: Fact("number", "{whose} chosen attribute", get=lambda _: 1),
    "health": Fact("number", "{whose} health", "health"),
    "max_health": Fact("number", "{whose} maximum health"),
    "temporary_health": Fact("number", "{whose} temporary health", "temporary health"),
    "armor": Fact("number", "{whose} armor", "armor"),
    "hurt": Fact("test", "{who} {be} [hurt|unhurt]"),
    "bloodied": Fact(
        "test",
        "{who} {be} [at half health or less|above half health]",
        get=lambda who: who.health * 2 <= who.max_health,
    ),
    "standing": Fact("test", "{who} {be} [standing|down]"),
    "helpless": Fact("test", "{who} {be} [|not ]helpless"),
    "acted": Fact("test", "{who} {has} [had|not had] a turn this round"),
    "surprised": Fact("test", "{who} {be} [|not ]surprised"),
    "fortune.good": Fact("number", "{whose} good fortune", "good fortune"),
    "fortune.bad": Fact("number", "{whose} bad fortune", "bad fortune"),
    "luck.score": Fact("number", "{whose} Luck", get=lambda who: who.luck and who.luck.score),
    "luck.points": Fact("number", "{whose} Luck Points", get=lambda who: who.luck and who.luck.points),
    "tags": Fact("tags", "{who} {be} [|not ]{name}"),
    "conditions": Fact("tags", "{who} {has} [some|no] {name} condition"),
    "gear": Fact("tags", "{who} {has} [some|no] {name} gear"),
    "edges": Fact("tags", '{who} [{has}|lack{s}] the edge "{name}"'),
    "free_hands": Fact("number", "the number of {whose} free hands", "free hand", tally="{who} {has} {many}"),
    "words": Fact("tags", '{name} [is|is not] among {whose} "{called}"', word=True),
    "number": Fact("number", '{whose} "{name}"', word=True),
    "gear_conditions": Fact("tags", "{who} {has} [some|no] gear that is {name}"),
    "level": Fact("number", 'the level of {whose} "{name}"', names="condition"),
    "turns": Fact("number", 'the turns left of {whose} "{name}"', names="condition"),
    "givers": Fact("who", 'those who gave {whom} "{name}"', word=True, crowd=True),
    "has": Fact("test", '{who} [{has}|lack{s}] "{name}"', names="possession"),
    "counter": Fact("number", "{whose} {name}", "{name}", names="counter"),
    "uses": Fact("number", 'the uses left in {whose} "{name}"', names="gear"),
    "giver": Fact("who", 'whoever gave {whom} "{name}"', names="condition"),
    "summoner": Fact("who", "{whose} summoner"),
    **LOOKING_BACK,
    **OF_THIS_ACTION,
}

OF_AN_ITEM = {
    "uses": Fact(
        "number",
        "the number of uses left in the item",
        "use",
        tally="the item has {many} left",
        get=lambda item: MAX_NUMBER if item.uses is None else item.uses,
    ),
    "rating": Fact("number", "the item's rating"),
    "tags": OF_A_CHARACTER["tags"],
    "has": OF_A_CHARACTER["has"],
    "level": OF_A_CHARACTER["level"],
}

COUNTED = {
    "gear": "the number of {whose} {name}items",
    "conditions": "the number of {whose} {name}conditions",
    "edges": "the number of {whose} {name}edges",
    "words": 'the number of words in {whose} "{called}"',
    "cards": "the number of {name}cards in the hand",
}
"""The lists that `count` takes, besides selectors."""

OF_THE_DRAW = frozenset(["cards", "succeeded", "failed", "critical", "greens", "total"])
"""What is not known until the cards are drawn."""


def last_round_asked(reads: Iterable[Read]) -> int:
    """After this round, they cannot tell one from the next."""
    return max((max(read.marks, default=MAX_NUMBER) for read in reads if read.fact == "round"), default=0)


class Selector(NamedTuple):
    """A name for some characters.

    Attributes:
        crowd: Its words after "one of". `None` for one character, who has facts to ask for.
        takes_in: Whether someone counts as one of them, standing or not. It spares a walk through the cast.
    """

    words: str
    get: Callable[[Context], Any]
    crowd: str | None = None
    takes_in: Callable[[Context, Actor], bool] | None = None


def _is_ally(seen: Context, other: Actor) -> bool:
    return other.side == seen.who.side and other.id != seen.who.id


def _is_foe(seen: Context, other: Actor) -> bool:
    return other.side != seen.who.side


def _side(words: str, crowd: str, takes_in: Callable[[Context, Actor], bool]) -> Selector:
    return Selector(words, lambda seen: [c for c in seen.everyone if takes_in(seen, c)], crowd, takes_in)


SELECTORS = {
    "self": Selector("you", lambda seen: (seen.who,)),
    "target": Selector("{target}", attrgetter("others")),
    "actor": Selector("whoever acts", lambda seen: (seen.actor,)),
    "each": Selector("{each}", lambda seen: (seen.each,)),
    "opponent": Selector("your opponent in an attack", attrgetter("opponents")),
    "attacker": Selector("whoever attacks you", lambda seen: [c for c in seen.opponents if c == seen.actor]),
    "helper": Selector("the helper", lambda seen: filter(None, [seen.helper])),
    "previous": Selector("the earlier target", lambda seen: filter(None, [seen.previous])),
    "turn": Selector("whoever's turn it is", lambda seen: filter(None, [seen.turn])),
    "targets": Selector("whoever it is aimed at", attrgetter("targets"), "those it is aimed at"),
    "allies": Selector("each ally", attrgetter("allies"), "your allies", _is_ally),
    "foes": Selector("each foe", attrgetter("foes"), "your foes", _is_foe),
    "everyone": Selector("everyone who stands", attrgetter("everyone"), "those who stand", lambda *_: True),
    "players": _side(
        "everyone on the players' side", "those on the players' side", lambda _, c: c.side == "players"
    ),
    "npcs": _side(
        "everyone against the players", "those against the players", lambda _, c: c.side != "players"
    ),
    "summons": Selector("each that you summoned", attrgetter("summons"), "those that you summoned"),
    "fallen": Selector("everyone who is down", attrgetter("fallen"), "those who are down"),
    "dead": Selector("everyone who is dead", attrgetter("dead"), "those who are dead"),
}

SAME_AS = {"ally": "allies", "foe": "foes", "anyone": "everyone"}
"""These read better where one person is meant, as in `whose = "ally"`."""

CROWDS = frozenset(name for name, selector in SELECTORS.items() if selector.crowd) - {"targets"}
"""The names that take in people who have no part in the action."""

AGAINST = frozenset(["foes", "opponent", "attacker", "target", "npcs"])
"""The names that usually mean the other side, for a PC. `FRIENDS` are those that mean one's own."""
FRIENDS = frozenset(["self", "allies", "summons", "players"])
