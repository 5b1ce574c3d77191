"""What a character can act with: their legal moves, grouped by weapon, ability or healing method."""

import attrs

import fortune_engine as fe
from fortune_engine.cli.sheet_text import item_label
from fortune_engine.flavor import Ability, LiftCondition, Refill

Aimed = fe.Attack | fe.Use | fe.Heal


@attrs.define
class Means:
    """One weapon, ability or healing method that can be used now.

    Attributes:
        move: Any one of its legal moves.
        targets: The ids that it can be aimed at.
        rating: Its rating, if it attacks.
        cards: How many cards its attack draws.
        far: It can reach a far target.
    """

    move: Aimed
    name: str
    note: str
    ability: Ability | None = None
    rating: int | None = None
    cards: int = 0
    area: bool = False
    far: bool = False
    targets: list[str] = attrs.Factory(list)

    def at(self, targets: list[str]) -> Aimed:
        if isinstance(self.move, fe.Heal):
            return attrs.evolve(self.move, target=targets[0])
        return attrs.evolve(self.move, targets=targets, far=False)

    @property
    def reloads(self) -> bool:
        then = self.ability.then if self.ability and not self.targets else ()
        return any(isinstance(part, Refill | LiftCondition) for part in then)


def _describe(game: fe.Game, move: Aimed) -> Means:
    rules, who = game.rules, game[move.who]
    if isinstance(move, fe.Heal):
        method = rules.find("healing", move.method)
        return Means(move, method.name, " ".join(method.describe()))
    if isinstance(move, fe.Attack):
        item = next((item for item in who.gear if item.id == move.weapon), fe.Item(str(move.weapon)))
        gear = rules.find("gear", item.gear)
        note = gear.describe()[0]
        return Means(move, item_label(rules, item), note, None, gear.rating, who.quick, gear.area)
    offer = next(usable for usable in fe.abilities(game, who.id) if usable.id == move.ability)
    ability = offer.effect
    cards = getattr(who, ability.attribute) if ability.attribute else 0
    name = f"{offer.name} ({offer.price})" if offer.price else offer.name
    return Means(move, name, str(ability), ability, ability.rating, cards, ability.area)


def means_of(game: fe.Game, who: str) -> list[Means]:
    found: dict[object, Means] = {}
    for move in fe.legal_moves(game, who):
        if not isinstance(move, Aimed) or move.who != who:
            continue
        if isinstance(move, fe.Heal):
            name, targets, far = move.method, [move.target], False
        else:
            name = move.ability if isinstance(move, fe.Use) else str(move.weapon)
            targets, far = list(move.targets), move.far
        key = type(move), name
        means = found[key] = found.get(key) or _describe(game, move)
        means.far |= far
        means.targets += [target for target in targets if target not in means.targets]
    return list(found.values())


def foes_of(game: fe.Game, means: Means) -> list[str]:
    """The standing foes that it can be aimed at, within the encounter if one is running."""
    side, present = game[means.move.who].side, set(game.order or means.targets)
    return [id for id in means.targets if id in present and game[id].standing and game[id].side != side]


def best_means(game: fe.Game, who: str, choices: list[Means]) -> Means | None:
    """The hardest attack on the foes, or the reload that would bring back a better weapon."""

    def force(means: Means) -> int:
        return (2 * (means.rating or 0) + means.cards) * (len(foes_of(game, means)) if means.area else 1)

    attacks = [means for means in choices if means.rating is not None and foes_of(game, means)]
    best = max(attacks, key=force, default=None)
    ready = {means.move.weapon for means in choices if isinstance(means.move, fe.Attack)}
    idle = [game.rules.find("gear", item.gear).rating or 0 for item in game[who].gear if item.id not in ready]
    if best is None or max(idle, default=0) > (best.rating or 0):
        return next((means for means in choices if means.reloads), best)
    return best
