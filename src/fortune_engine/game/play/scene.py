"""A scene: a cast that is ready to start a game, or to come next in one (S1)."""

from contextlib import AbstractContextManager
from typing import overload

import attrs

from fortune_engine.errors import BadValueError, BuildError, IllegalMoveError, SceneError
from fortune_engine.events import Event
from fortune_engine.flavor.merging import check_growth, merged
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.clocks import updated_clocks
from fortune_engine.game.model.admission import missing, updated, with_genre_counters
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.model.index import index_of
from fortune_engine.game.plans.scene_change import next_cast, plan_scene
from fortune_engine.game.play.game import Game, new_game
from fortune_engine.game.play.playing import played_out, table_of
from fortune_engine.game.play.policies import Policies, Spend
from fortune_engine.game.stack.table import USUAL_AREA, State, Table
from fortune_engine.mechanics.rng import Seed
from fortune_engine.mechanics.validation import brief, prose, whole
from fortune_engine.mechanics.wording import listed
from fortune_engine.reading.mistakes import at


def to_area_size(value: int) -> int:
    return whole(value, "area_size", 1)


def _to_description(value: str) -> str:
    return prose(value, "The scene's description")


def _to_notes(value: str) -> str:
    return prose(value, "The scene's notes")


@attrs.frozen(repr=False)
class Scene:
    """What a scene file holds.

    Attributes:
        title: Its title, or "".
        rules: The flavors and house rules.
        characters: The PCs, then the NPCs.
        opening: The move that starts its encounter, with whoever is surprised.
        stated: The names of the house rules that it sets. A game that goes on to it keeps its others.
        area_size: The most that automatic play, advice and odds suppose an area to take in here (K6).
        description: The place and the moment. A game keeps it, for the GM alone.
        notes: Anything else for the GM to remember. A game keeps them too.
        fight: `False` for a scene of talk, whose NPCs are not there to be fought.
    """

    title: str
    rules: Rulebook
    characters: tuple[Character, ...]
    opening: StartEncounter
    stated: tuple[str, ...] = ()
    area_size: int = attrs.field(default=USUAL_AREA, kw_only=True, converter=to_area_size)
    description: str = attrs.field(default="", kw_only=True, converter=_to_description)
    notes: str = attrs.field(default="", kw_only=True, converter=_to_notes)
    fight: bool = attrs.field(default=True, kw_only=True)

    def new_game(self, *, seed: Seed | None = None, manual: bool = False) -> Game:
        """A game with this cast, and no encounter running yet. It remembers who is surprised."""
        game = new_game(self.rules, self.characters, seed=seed, manual=manual)
        state = attrs.evolve(_staged(game._state, self), surprised=self.opening.surprised or ())
        return attrs.evolve(game, state=state)

    @overload
    def with_party(self, party: "Scene") -> "Scene": ...
    @overload
    def with_party(self, party: Game) -> Game: ...
    def with_party(self, party: "Scene | Game") -> "Scene | Game":
        """This scene with a party from another file, for wherever one scene or game will do.

        The party brings its PCs, the NPCs on their side, its flavors and its house rules, as in `next_scene`.
        A party from a scene gives a scene, as if both stood in one file. A game goes on to this scene, and
        spends nothing on the way. What does not fit is refused with a `SceneError`.
        """
        if isinstance(party, Game):
            return next_scene(party, self, policy=Spend())[0]
        if not isinstance(party, Scene):
            raise BadValueError(f"The party is a scene or a game, not {brief(party)}. load reads a file.")
        with fitting(self):
            rules = rules_after(party.rules, self)
            before = Table(rules, state_under(rules, table_of(party.new_game(seed=0))))
            everyone, _ = next_cast(before, self.characters, self.opening.surprised or ())
            cast = new_game(rules, sorted(everyone.values(), key=lambda who: who.npc), seed=0).characters
        stated = tuple(dict.fromkeys((*party.stated, *self.stated)))
        return attrs.evolve(self, rules=rules, characters=cast, stated=stated)

    def __repr__(self) -> str:
        return f"<Scene {self.title!r}>"


def next_scene(
    game: Game, scene: Scene, *, revision: int | None = None, policy: Policies | None = None
) -> tuple[Game, tuple[Event, ...]]:
    """Go on to another scene, so that one game lasts a campaign. It is for the GM.

    Any encounter ends, and so do timed conditions. The PCs, the NPCs on their side and the clocks stay, and
    the other NPCs leave. The scene's NPCs join, and its PCs who are not yet in the game. Its flavors are
    added, and the house rules that it states hold from then on. The game remembers who is surprised until a
    fight starts.

    Args:
        game: The game, in which nothing may be pending.
        scene: From `load_scene` or `read_scene`. One that does not fit is refused with a `SceneError`.
        revision: As for `play`.
        policy: As for `play`.
    """
    before = table_of(game, revision)
    check_next(game, scene)
    with fitting(scene):
        rules = rules_after(game.rules, scene)
        table = Table(rules, _staged(state_under(rules, before), scene))
        deed = plan_scene(table, scene.title, scene.characters, scene.opening.surprised or (), game.rules)
    after = played_out(game, table, deed, policy)
    return after, after.latest.events


def _staged(state: State, scene: Scene) -> State:
    return attrs.evolve(state, area_size=scene.area_size, description=scene.description, notes=scene.notes)


def with_area_size(game: Game, area_size: int | None) -> Game:
    """The game as a caller supposes it to be. With `None`, its scene's number stands."""
    if area_size is None:
        return game
    return attrs.evolve(game, state=attrs.evolve(game._state, area_size=to_area_size(area_size)))


def rules_after(rules: Rulebook, scene: Scene) -> Rulebook:
    """A game's rules once it has gone on to a scene."""
    stated = {name: getattr(scene.rules.house_rules, name) for name in scene.stated}
    both, house = merged(rules, scene.rules), attrs.evolve(rules.house_rules, **stated)
    if both is not rules:
        check_growth(rules, both)
    return both if house == rules.house_rules else attrs.evolve(both, house_rules=house)


def check_next(game: Game, scene: Scene) -> None:
    if not isinstance(scene, Scene):
        raise BadValueError(f"Give a scene, not {brief(scene)}. load_scene reads a file.")
    if game.pending:
        raise IllegalMoveError(f"Answer or cancel this before the next scene: {game.pending}", code="pending")


def fitting(scene: Scene) -> AbstractContextManager[None]:
    """Turn any refusal into a `SceneError` that names the scene."""
    return at(
        f"The scene {brief(scene.title)} does not fit" if scene.title else "The scene does not fit",
        SceneError,
    )


def state_under(rules: Rulebook, table: Table) -> State:
    """What is on a table, under other rules, which must have all that its characters hold."""
    if rules is table.rules:
        return table.freeze()
    for character in table.values():
        if lost := [id for id in missing(rules, character) if id not in missing(table.rules, character)]:
            raise BuildError(
                f"{character.name} has {listed(lost)}, which the scene's copy of that flavor lacks."
            )
    cast = tuple(with_genre_counters(rules, updated(rules, character)) for character in table.values())
    clocks = updated_clocks(rules, table.clocks)
    return attrs.evolve(table.freeze(), characters=cast, index=index_of(rules, cast), clocks=clocks)
