"""Faults that show only when a flavor's code runs: impure effects, loops, failures, and saves that differ."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

import attrs

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.flavor.references import parts
from fortune_engine.game.effects.effect_context import Sight
from fortune_engine.game.model.kit import Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.validation import several
from fortune_engine.testing.findings import Finding
from fortune_engine.testing.prerequisites import with_required
from fortune_engine.testing.random_play import Choose, random_game, random_house_rules, random_move, seeded

_REPEATS, _MOVES, _SAVE_EVERY = 24, 30, 5


def unhashable(own: Sequence[f.Content]) -> Iterator[Finding]:
    for entry in own:
        try:
            hash(entry)
        except TypeError as error:
            advice = "Make each effect @attrs.frozen, with tuples in place of lists, sets and dicts."
            yield Finding("unhashable", entry.id, f"It cannot be hashed ({error}). {advice}")


def wordless(own: Sequence[f.Content]) -> Iterator[Finding]:
    for entry in own:
        try:
            entry.describe()
        except Exception as error:
            yield Finding("fails-in-play", entry.id, f"Its describe() must return text: {cause_of(error)}")


def unbuildable(rules: fe.Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    for entry in (each for each in own if isinstance(each, f.Npc)):
        try:
            fe.create_npc(rules, "It", template=entry.id)
        except fe.BuildError as error:
            yield Finding("fails-in-play", entry.id, f"It cannot be made. {error}")


def impure(rules: fe.Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    """Ask each effect and requirement the same things many times, and see that its answers stay the same."""
    table = Table(rules, _laden_game(rules, own)._state)
    hands = [((), None), ((-2, -1), False), ((1, 2), True)]
    occasions = [
        Occasion(who, rules.situations, (other,), "quick", 0, True, cards, won, 3 * bool(won), bool(cards), 2)
        for (who, other), (cards, won) in product([("pc", "npc"), ("npc", "pc")], hands)
    ]
    for entry in own:
        sights = [
            Sight(table, bearer, Source(entry), occasion)
            for bearer in ("pc", "npc")
            for occasion in occasions
        ]
        for part in parts(entry, object):
            question = _question(part)
            before = repr(part)
            if question and (
                any(_wavers(partial(question, sight)) for sight in sights) or repr(part) != before
            ):
                advice = "It may depend only on its context and its own fields, and change neither."
                yield Finding(
                    "impure", entry.id, f"{type(part).__name__} answers one question in two ways. {advice}"
                )


def _question(part: object) -> Callable[[f.Context], object] | None:
    """The method to try, on a class of the flavor's own."""
    if type(part).__module__.startswith("fortune_engine."):
        return None
    if isinstance(part, f.Trigger):
        return lambda context: several(part.consequences(context))
    if isinstance(part, f.Modifier):
        return part.adjust
    return part.holds if isinstance(part, f.Requirement) else None


def _wavers(ask: Callable[[], object]) -> bool:
    try:
        first = ask()
        return any(ask() != first for _ in range(_REPEATS))
    except Exception:
        # This context may be one that the rules never give it. The games find real failures.
        return False


def _laden_game(rules: fe.Rulebook, own: Sequence[f.Content], seed: int = 0) -> fe.Game:
    """A PC and an NPC who both hold everything, so that any two triggers that can meet do."""

    def ids(kind: str) -> list[str]:
        return [entry.id for entry in own if entry.kind == kind]

    cast = [
        fe.create_character(
            rules, "PC", tough=2, quick=2, smart=2, luck=50, health=4, fortune=fe.Fortune(1, 1)
        ),
        fe.create_npc(rules, "NPC", tough=2, quick=2, smart=2, max_health=1_000),
    ]
    if any(
        getattr(effect, "whose", None) not in (None, "self") for e in rules.content for effect in e.effects
    ) or ("response" in rules._lookup.channels):
        # Many reactions and triggers answer for an ally.
        cast += [fe.rename_character(each, f"{each.name} 2") for each in cast]
    game, edges = fe.new_game(rules, cast, seed=seed), with_required(rules, ids("edge"))
    for who in cast:
        give = fe.Give(who.id, edge=edges, hindrance=ids("hindrance"), gear=["core:knife", *ids("gear")])
        game, _ = fe.play(game, give)
    return game


def failure(flavor: str, error: fe.FortuneError) -> Finding:
    return Finding("trigger-loop" if error.code == "trigger-loop" else "fails-in-play", flavor, str(error))


def played(
    rules: fe.Rulebook, own: Sequence[f.Content], flavor: str, games: int, seed: int
) -> Iterator[Finding]:
    for number in range(games):
        choose = seeded(f"{seed} {number}")
        table_rules = attrs.evolve(rules, house_rules=random_house_rules(choose)) if number % 2 else rules
        try:
            laden = number % 4 == 0
            game = _laden_game(table_rules, own, number) if laden else random_game(choose, table_rules)
            yield from _play(choose, game, flavor)
        except fe.FortuneError as error:
            yield failure(flavor, error)


def _play(choose: Choose, game: fe.Game, flavor: str) -> Iterator[Finding]:
    for number in range(_MOVES):
        move = random_move(choose, game) if number else fe.StartEncounter()
        after, events = fe.play(game, move)
        if number % _SAVE_EVERY == 0:
            loaded = fe.loads(fe.dumps(game), game.rules, expect=fe.Game)
            if fe.play(loaded, move) != (after, events):
                yield Finding("impure", flavor, "A game went on differently after it was saved and loaded.")
                return
        game = after
