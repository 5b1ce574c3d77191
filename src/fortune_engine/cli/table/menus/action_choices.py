"""What a character can act with: their legal moves, grouped by weapon, ability or healing method."""

import attrs

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.sheet_text import item_label
from fortune_engine.cli.table.display.overview import in_sight
from fortune_engine.flavor import Ability

Aimed = fe.Attack | fe.Use | fe.Heal


@attrs.define
class ActionChoice:
    """One weapon, ability or healing method that can be used now.

    Attributes:
        move: Any one of its legal moves.
        name: What it is called, with its price or its uses.
        targets: The ids that it can be aimed at.
        rating: Its rating, if it attacks.
        far: It can reach a far target.
    """

    move: Aimed
    name: str
    note: str
    ability: Ability | None = None
    rating: int | None = None
    area: bool = False
    far: bool = False
    targets: list[str] = attrs.Factory(list)

    @property
    def hostile(self) -> bool:
        return self.rating is not None or (self.ability is not None and self.ability.target == "foe")

    def at(self, targets: list[str]) -> Aimed:
        if isinstance(self.move, fe.Heal):
            return attrs.evolve(self.move, target=targets[0])
        return attrs.evolve(self.move, targets=targets, far=False)


def _describe(game: fe.Game, move: Aimed) -> ActionChoice:
    rules, who = game.rules, game[move.who]
    if isinstance(move, fe.Heal):
        method = rules.find("healing", move.method)
        return ActionChoice(move, method.name, " ".join(method.describe()))
    if isinstance(move, fe.Attack):
        item, *spares = [item for item in who.gear if item.id == move.weapon] or [fe.Item(str(move.weapon))]
        gear = rules.find("gear", item.gear)
        # The engine picks among copies, so no one copy's uses are shown.
        name, note = (
            f"{gear.name} ({len(spares) + 1} carried)" if spares else item_label(rules, item),
            gear.describe()[0],
        )
        return ActionChoice(move, name, note, None, gear.rating, gear.area)
    offer = next(usable for usable in fe.abilities(game, who.id, seat=fe.GM) if usable.id == move.ability)
    ability = offer.effect
    name = f"{offer.name} ({offer.price})" if offer.price else offer.name
    # A rating that is a formula only has to mark an attack.
    rating = 0 if isinstance(ability.rating, str) else ability.rating
    return ActionChoice(move, name, str(ability), ability, rating, ability.area)


def targets_of(move: fe.Move) -> list[str]:
    return [move.target] if isinstance(move, fe.Heal) else list(getattr(move, "targets", ()))


def action_choices(game: fe.Game, who: str) -> list[ActionChoice]:
    found: dict[object, ActionChoice] = {}
    shown = {who, *(each.id for each in in_sight(game))}
    gms_turn = game.turn == who and game[who].controller is fe.GM
    for move in fe.legal_moves(game, fe.GM if gms_turn else who, seat=fe.GM):
        if not isinstance(move, Aimed) or move.who != who:
            continue
        targets = targets_of(move)
        if not shown.issuperset(targets):
            continue
        if isinstance(move, fe.Heal):
            name, far = move.method, False
        else:
            name, far = move.ability if isinstance(move, fe.Use) else str(move.weapon), move.far
        key = type(move), name
        choice = found[key] = found.get(key) or _describe(game, move)
        choice.far |= far
        choice.targets += [target for target in targets if target not in choice.targets]
    return list(found.values())


def advice(game: fe.Game) -> tuple[odds.Ranked, ...]:
    """Advice for whoever is up. A hidden NPC's menu is opened only by the GM, who gets the GM's advice."""
    about = game.pending.about if game.pending else game.turn
    return odds.rank(game, fe.GM if about and game[about].hidden else fe.OPEN_TABLE)


def same_choice(one: fe.Move, other: fe.Move) -> bool:
    """Whether two moves use the same weapon, ability or way to heal."""
    return all(
        getattr(one, field, None) == getattr(other, field, None) for field in ("weapon", "ability", "method")
    )


def meant_by_all(game: fe.Game, choice: ActionChoice) -> tuple[str, list[str]]:
    """Whom "all" selects: allies for healing and abilities aimed at allies, and otherwise foes."""
    side, present = game[choice.move.who].side, set(game.order or choice.targets)
    near = [game[id] for id in choice.targets if id in present]
    if not choice.hostile and (choice.ability is None or choice.ability.target == "ally"):
        return "every ally", [who.id for who in near if who.side == side]
    return "every standing foe", [who.id for who in near if who.standing and who.side != side]
