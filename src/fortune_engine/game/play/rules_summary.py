"""The rules in brief, as one table plays them."""

from collections.abc import Iterator
from fractions import Fraction

from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.play.catalogues import Catalogue, catalogue_of
from fortune_engine.game.play.described import Described, described
from fortune_engine.mechanics import luck
from fortune_engine.mechanics.cards import CARD_NAMES, STANDARD_DECK, possible_hands
from fortune_engine.mechanics.draws import attribute_bonus, judge_total
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.names import slug
from fortune_engine.mechanics.validation import instance
from fortune_engine.mechanics.wording import listed

Rule = tuple[str, str]
"""A name and its words."""


def rules_summary(rules: Rulebook) -> Catalogue:
    """The rules that players need at the table, with its house rules in place of those that they change.

    The flavors' genre rules, ways to heal, counters and conditions follow. NPCs and clocks are left out,
    and so are a scene's own counters and conditions, which may be a surprise.
    """
    everything = instance(rules, Rulebook, "rules").content
    known = [c for c in everything if c.flavor != HOMEBREW or c.kind in ("genre", "healing")]
    content = catalogue_of(rules, [*map(described, known)]).entries
    house = rules.house_rules
    sections = {"Checks": _checks, "Fortune": _fortune, "Fights": _fights, "Luck": _luck, "The d100": _d100}
    core = [
        Described(
            kind="genre", id=f"core:{slug(name)}", name=name, label=name, section=title, effects=(words,)
        )
        for title, section in sections.items()
        for name, words in section(house)
    ]
    kinds = ("genre", "healing", "counter", "condition")
    return Catalogue((*core, *(entry for kind in kinds for entry in content if entry.kind == kind)))


def _ours(name: str, changed: bool = True) -> str:
    return f"{name} (house rule)" if changed else name


def _chance(house: HouseRules, attribute: int) -> str:
    hands, bonus = list(possible_hands(house.deck, attribute)), attribute_bonus(house, attribute)
    won = sum(ways for hand, ways in hands if judge_total(house, sum(hand) + bonus)[0])
    return f"{float(Fraction(won, sum(ways for _, ways in hands))):.0%}"


def _checks(house: HouseRules) -> Iterator[Rule]:
    cards = (f"{n} {CARD_NAMES[card]} ({card:+d})" for card, n in reversed(house.deck._counts()) if n)
    yield _ours("The deck", house.deck != STANDARD_DECK), f"{listed(cards)}. Shuffle it all before each draw."
    yield (
        "A check",
        "Draw a card for each point of Tough, Quick or Smart, and add them up. "
        "A total above 0 succeeds, with that many Greens.",
    )
    if house.attribute_bonus:
        yield _ours("High attributes"), "Add 1 to the total for each point of the attribute above 1."
    tie = "succeeds, with no Greens" if house.ties_succeed else "fails"
    yield _ours("Ties", house.ties_succeed), f"A total of 0 {tie}."
    chances = listed(_chance(house, attribute) for attribute in (1, 2, 3))
    yield (
        "Your chances",
        f"With nothing else in play, attributes of 1, 2 and 3 succeed {chances} of the time.",
    )
    yield (
        "Advantage",
        "An edge that fits gives one, and so does a helper. A hindrance gives a disadvantage, and they "
        "cancel. Draw one more card for each that is left, and discard as many: your worst, or with "
        "disadvantage your best.",
    )
    yield "Together", "A group passes if at least half of it succeeds. In a contest, the higher total wins."
    yield "Clocks", "In a long task or a chase, each success adds its Greens to a clock, until that is full."


def _fortune(house: HouseRules) -> Iterator[Rule]:
    yield (
        "Earning it",
        "If the cards that you end with add up to +2 or more, gain 1 good fortune. At -2 or less, gain 1 "
        "bad. Bonuses do not count. Both carry over between game sessions.",
    )
    yield (
        "Good fortune",
        "Spend 1 to redraw a check of your own, as often as you can pay. The last cards stand.",
    )
    yield "Bad fortune", "The GM spends 1 of anyone's to redraw an NPC's check."
    if house.traits_cost_fortune:
        yield (
            _ours("Edges and hindrances"),
            "Before you draw, pay 1 good fortune to bring in your edge. The GM pays 1 of your bad fortune "
            "for your hindrance. An active power costs 1 good fortune. Gear is free.",
        )


def _fights(house: HouseRules) -> Iterator[Rule]:
    yield (
        "Turns",
        "The highest Quick goes first, and PCs win ties. The surprised miss the first round. "
        "On your turn, attack, heal, use a power or hand an item over.",
    )
    yield (
        "An attack",
        "Check Quick. A success deals its Greens plus the weapon's rating, less the target's best armor. "
        "A far target needs a ranged weapon.",
    )
    yield "Soaking", "Once a hit, you may spend 1 good fortune to check Tough. Each Green soaks 1 damage."
    if house.npcs_soak:
        yield _ours("NPCs soak"), "The GM may spend 1 bad fortune to let an NPC soak."
    yield (
        "Going down",
        "At 0 health you cannot act until you are healed. You die only if the GM or an effect says so.",
    )


def _luck(house: HouseRules) -> Iterator[Rule]:
    points = (
        "You start with 1, and the GM awards more, up to the tens of your Luck."
        if house.goal_oriented_luck
        else "Each game session, you start with as many as the tens of your Luck."
    )
    yield _ours("Luck Points", house.goal_oriented_luck), points
    yield (
        "Spending one",
        "Reroll a failure, once, unless it is a critical. Or add a Green or a degree to a success. "
        "Or change the story in a small way.",
    )
    yield (
        "Burning Luck",
        f"It lowers your score for good. Burn {luck.BURN_DEGREE} to add a Green or a degree, "
        f"{luck.BURN_REROLL} to reroll, {luck.BURN_NEGATE} to negate a critical failure, or "
        f"{luck.BURN_WOUND} to ignore a wound. If you have less, burn all that is left.",
    )
    if house.burn_only_when_spent:
        yield _ours("Points first"), "You may burn to add or to reroll only when you have no Luck Point left."
    leave = "You may always" if house.cheat_death else "If the GM allows it, you may"
    yield (
        _ours("Cheating death", house.cheat_death),
        f"{leave} burn {luck.BURN_DEATH} to live. You are out of play until the fight ends.",
    )
    yield (
        "Criticals",
        "If you have Luck and keep a Major card that goes the way of your total, roll d100. A success is "
        "critical at or under your Luck, and a failure above it.",
    )


def _d100(_: HouseRules) -> Iterator[Rule]:
    yield (
        "A test",
        "Roll at or under the target, which in a Luck test is your Luck. A success has the roll's tens as "
        "degrees, and at least 1. Your Lucky and Unlucky numbers are criticals, whatever the target.",
    )
