"""A scene or a game as it would be under other house rules."""

from typing import Any, overload

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.events import HouseRuleChanged
from fortune_engine.game.model.character import Character
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.recording import in_one_step
from fortune_engine.game.play.scene import Scene, state_under
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.luck import refresh_luck, starting_luck
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.validation import brief


@overload
def with_house_rules(scene_or_game: Scene, **house_rules: Any) -> Scene: ...
@overload
def with_house_rules(scene_or_game: Game, **house_rules: Any) -> Game: ...
def with_house_rules(scene_or_game: Scene | Game, **house_rules: Any) -> Scene | Game:
    """A copy to ask about, with these fields of `HouseRules` changed, as in `ties_succeed=True`.

    A scene's PCs start with the Luck Points that those rules give. A game's keep what they have, and the
    copy is its next revision.
    """
    if not isinstance(scene_or_game, Scene | Game):
        raise BadValueError(f"Give a scene or a game, not {brief(scene_or_game)}. load_scene reads a file.")
    names, old = list(attrs.fields_dict(HouseRules)), scene_or_game.rules.house_rules
    given = {one_of(name, names, "house rule"): value for name, value in house_rules.items()}
    new = attrs.evolve(old, **given)
    rules = attrs.evolve(scene_or_game.rules, house_rules=new)
    if isinstance(scene_or_game, Game):
        state = state_under(rules, table_of(scene_or_game))
        told = (HouseRuleChanged(name, getattr(new, name)) for name in given)
        return in_one_step(scene_or_game, attrs.evolve(scene_or_game, rules=rules, state=state), told)

    def starting(who: Character) -> Character:
        if not who.luck or new.goal_oriented_luck == old.goal_oriented_luck:
            return who
        luck = (
            starting_luck(who.luck, goal_oriented=True) if new.goal_oriented_luck else refresh_luck(who.luck)
        )
        return attrs.evolve(who, luck=luck)

    cast, stated = map(starting, scene_or_game.characters), dict.fromkeys((*scene_or_game.stated, *given))
    return attrs.evolve(scene_or_game, rules=rules, characters=tuple(cast), stated=tuple(stated))
