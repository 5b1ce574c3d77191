"""Characters in words: in a phrase, in a row, or as a whole sheet."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.terminal import bar, heading, say, say_rows, styled
from fortune_engine.flavor import Content, Kind


def _condition(rules: fe.Rulebook, status: fe.Status) -> str:
    lasting = f" for {text.counted(status.turns, 'turn')}" if status.turns else ""
    return rules.find("condition", status.id).name + lasting + (" (ignored)" if status.ignored else "")


def item_label(rules: fe.Rulebook, item: fe.Item, name: str = "") -> str:
    facts = [] if item.uses is None else [f"{text.counted(item.uses, 'use')} left"]
    facts += [_condition(rules, status) for status in item.conditions]
    return (name or rules.find("gear", item.gear).name) + (f" ({', '.join(facts)})" if facts else "")


def copies(rules: fe.Rulebook, who: fe.Character) -> Iterable[tuple[fe.Item, str, str]]:
    """Each item, the name by which a move means that very copy, and its label."""
    totals, seen = Counter(item.id for item in who.gear), Counter[str]()
    for item in who.gear:
        seen[item.id] += 1
        mark = f"#{seen[item.id]}" if totals[item.id] > 1 else ""
        yield item, item.id + mark, f"{rules.find('gear', item.gear).name} {mark}".rstrip()


def _state(rules: fe.Rulebook, who: fe.Character) -> list[str]:
    fallen = "dead" if who.dead else "out of play" if who.away else "down"
    words = [] if who.standing else [fallen]
    words += [_condition(rules, status) for status in who.conditions]
    return words + [f"{rules.find('counter', id).name} {value}" for id, value in who.counters if value]


def _pools(who: fe.Character) -> list[str]:
    words = [] if who.npc else [f"fortune {who.fortune.good} good, {who.fortune.bad} bad"]
    return words + ([f"Luck {who.luck.score}, {text.counted(who.luck.points, 'point')}"] if who.luck else [])


def condition_of(rules: fe.Rulebook, who: fe.Character) -> str:
    return ", ".join([f"health {who.health}/{who.max_health}", *_state(rules, who)])


def summary(rules: fe.Rulebook, who: fe.Character) -> str:
    return "; ".join([condition_of(rules, who), *_pools(who)])


def say_cast(game: fe.Game) -> None:
    say_rows(
        (
            game.name_of(who.id),
            f"{who.health}/{who.max_health}",
            bar(Fraction(who.health, who.max_health), "red" if who.npc else "green", 8),
            "; ".join([*_state(game.rules, who), *_pools(who)]),
        )
        for who in game
    )


def holdings(rules: fe.Rulebook, who: fe.Character) -> Iterable[tuple[str, str, Content]]:
    """Each trait, item and condition: what it is, its label and its content."""
    traits: dict[Kind, Iterable[str | fe.Homebrew]] = {"edge": who.edges, "hindrance": who.hindrances}
    for kind, entries in traits.items():
        for entry in entries:
            content = rules.find(kind, entry)
            yield type(content).__name__, content.name, content
    for item, _, name in copies(rules, who):
        yield "Gear", item_label(rules, item, name), rules.find("gear", item.gear)
    for status in who.conditions:
        yield "Condition", _condition(rules, status), rules.find("condition", status.id)


def say_sheet(rules: fe.Rulebook, who: fe.Character) -> None:
    model = rules.find("npc" if who.npc else "type", who.type) if who.type else None
    heading(f"{who.name} ({', '.join([*([model.name] if model else []), f'side: {who.side}'])})")
    say(", ".join(f"{name.title()} {getattr(who, name)}" for name in fe.ATTRIBUTES), indent=2)
    say(summary(rules, who), indent=2)
    if who.luck:
        numbers = {"Lucky": who.luck.lucky, "Unlucky": who.luck.unlucky}
        say(
            "; ".join(f"{k}: {', '.join(map(str, sorted(v))) or 'none'}" for k, v in numbers.items()),
            indent=2,
        )
    for effect in model.effects if model else ():
        say(str(effect), indent=2)
    for kind, label, content in holdings(rules, who):
        say(f"{kind}: ", styled(label, "cyan"), indent=2)
        for fact in content.describe():
            say(styled(fact, "dim"), indent=6)
