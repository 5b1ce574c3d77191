"""Going on to the next scene (S1)."""

from collections.abc import Sequence

import attrs

from fortune_engine.errors import BuildError
from fortune_engine.events import SceneChanged
from fortune_engine.events.of_the_table import HouseRuleChanged
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.expiry import wear_off
from fortune_engine.game.effects.trigger_firing import fire_for_all
from fortune_engine.game.model.admission import admitted, check_cast, check_headcount
from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.model.gm_moves import EndEncounter
from fortune_engine.game.model.index import index_of
from fortune_engine.game.model.newcomer_checks import check_arrivals
from fortune_engine.game.model.numbering import renumbered
from fortune_engine.game.plans.gm_table import plan_end, surprised_as
from fortune_engine.game.rules.hidden_namesakes import make_way
from fortune_engine.game.rules.joining_and_leaving import join, leave
from fortune_engine.game.rules.time_passing import leaves_with
from fortune_engine.game.rules.turns import TURN_KEPT, begin_move
from fortune_engine.game.stack.table import Deed, Frame, State, Table
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import slug
from fortune_engine.mechanics.saved import saved_as


def plan_scene(
    table: Table,
    title: str,
    cast: Sequence[Character],
    surprised: Sequence[str],
    before: Rulebook | None = None,
) -> Deed:
    """Refuse a cast that does not fit the game. The table has the rules of both by now.

    The house rules of the rulebook `before` still hold for the end of the last encounter.
    """
    _, newcomers = next_cast(table, cast, surprised)
    ending = plan_end(table, EndEncounter()) if table.encounter else None

    def deed() -> None:
        begin_move(table, TURN_KEPT)
        table.stack.append(ChangingScene(title, newcomers, tuple(surprised), table.house))
        if before and before.house_rules != table.house:
            table.rules = attrs.evolve(table.rules, house_rules=before.house_rules)
        if ending:
            ending()

    return deed


def next_cast(
    table: Table, cast: Sequence[Character], surprised: Sequence[str]
) -> tuple[Table, tuple[Character, ...]]:
    """A table of everyone who will be in the next scene, and those of them who are new."""
    staying = _staying(table)
    # A tool may have given a PC an id of its own, and a scene that gives none still means that PC.
    party = {key for who in staying.values() if not who.npc for key in (who.id, slug(who.name))}
    newcomers = tuple(
        admitted(table.rules, each, in_encounter=False) for each in cast if each.npc or each.id not in party
    )
    for each in newcomers:
        if each.id in staying and staying[each.id].hidden and not each.hidden:
            namesake = renumbered(staying.pop(each.id), {*staying, *(c.id for c in newcomers)})
            staying[namesake.id] = namesake
        elif each.id in staying:
            raise BuildError(
                f"Its {each.name} has the id {each.id!r}, and so has {table.ref(each.id)}, who stays. "
                "Give one of them another id, or leave one out."
            )
    check_headcount(len(staying) + len(newcomers))
    check_arrivals(staying.values(), newcomers)
    everyone = (*staying.values(), *newcomers)
    stage = Table(table.rules, State(everyone, None, (), (), index_of(table.rules, everyone)))
    for name in surprised:
        surprised_as(stage, name, ())
    return stage, newcomers


def _staying(table: Table) -> dict[str, Character]:
    """The PCs, and the NPCs on their side. Summons go when their time is up, or with their summoner."""
    sides = {c.own_side for c in table.values() if not c.npc} or {PLAYERS}
    staying: dict[str, Character] = {}
    for who, character in table.characters.items():
        summoner = character.summoner
        over = leaves_with("scene", character) or (table.encounter and leaves_with("encounter", character))
        if character.own_side in sides and not over and (summoner is None or summoner in staying):
            staying[who] = character
    return staying


@saved_as("changing-scene")
@inner_value
class ChangingScene(Frame):
    """It waits for all that the end of the encounter sets off."""

    title: str
    newcomers: tuple[Character, ...]
    surprised: tuple[str, ...] = ()
    house_rules: HouseRules | None = None

    def run(self, table: Table) -> None:
        leave(table, table.characters.keys() - _staying(table))
        wear_off(table, table, "scene")
        table.tell(SceneChanged, self.title)
        if self.house_rules and self.house_rules != table.house:
            for name in attrs.fields_dict(HouseRules):
                if (now := getattr(self.house_rules, name)) != getattr(table.house, name):
                    table.tell(HouseRuleChanged, name, now)
            table.rules = attrs.evolve(table.rules, house_rules=self.house_rules)
        newcomers = [admitted(table.rules, each, in_encounter=False) for each in self.newcomers]
        make_way(table, newcomers)
        table.surprised = self.surprised
        check_cast([*table.values(), *newcomers])
        join(table, *newcomers)
        fire_for_all(table, "new-scene", table)
