"""Making characters (C1 to C4)."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import ParamSpec

import attrs

from fortune_engine.errors import BadValueError, BuildError, UnknownNameError, say
from fortune_engine.flavor.content import Archetype, Content, Counters, Npc, to_counters
from fortune_engine.flavor.flight_points import to_flight_point
from fortune_engine.flavor.formulas import Whether
from fortune_engine.flavor.homebrew import Entry, Homebrew, id_of
from fortune_engine.flavor.lookup import EVERY_FLAVOR
from fortune_engine.flavor.references import Kind, Wanted
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.variants import variants
from fortune_engine.game.effects.maximums import at_their_best
from fortune_engine.game.model.admission import with_genre_counters
from fortune_engine.game.model.character import GM, NPCS, PLAYERS, Character, Item, Seat, contents
from fortune_engine.game.model.numbering import called_anew
from fortune_engine.game.stack.seats import refuse_gm_as_text
from fortune_engine.mechanics.attributes import check_build, usual_health
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.luck import Luck, pick_numbers, starting_luck
from fortune_engine.mechanics.names import given_id, hyphenated, is_called, slug, suggestion, to_id, to_tags
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.sides import to_side
from fortune_engine.mechanics.validation import (
    clipped,
    flag,
    instance,
    prose,
    several,
    short_list,
    text,
    whole,
)
from fortune_engine.mechanics.wording import listed

Entries = Entry | Iterable[Entry] | None


P = ParamSpec("P")


def _naming_stray_keywords(create: Callable[P, Character]) -> Callable[P, Character]:
    """A flavor's file says `edges` where these say `edge`, so that slip is common."""
    known = inspect.signature(create).parameters

    @wraps(create)
    def checked(*args: P.args, **keywords: P.kwargs) -> Character:
        for stray in sorted(keywords.keys() - known):
            raise BuildError(f"{create.__name__} has no keyword {stray!r}. {suggestion(stray, known)}")
        return create(*args, **keywords)

    return checked


@_naming_stray_keywords
def create_character(
    rules: Rulebook,
    name: str,
    *,
    tough: int,
    quick: int,
    smart: int,
    type: Entry | None = None,
    edge: Entry | None = None,
    hindrance: Entry | None = None,
    gear: Entries = (),
    luck: int | Luck | None = None,
    fortune: Fortune | None = None,
    health: int | None = None,
    counters: Counters = (),
    tags: str | Iterable[str] = (),
    id: str | None = None,
    side: str = PLAYERS,
    controller: Seat | None = None,
    description: str = "",
    notes: str = "",
) -> Character:
    """Make a player's character. Content is given by name, or as a `Homebrew`.

    Args:
        rules: The table's rulebook.
        name: Any text. The id comes from it, unless `id` is given.
        tough: From 1 to 3. The three attributes add up to 6.
        quick: As `tough`.
        smart: As `tough`.
        type: A character type, which brings its typical gear.
        edge: One edge or power.
        hindrance: One hindrance.
        gear: Added to the type's.
        luck: A score, whose numbers then derive from the name, or a whole `Luck`.
        fortune: Pools from a running campaign.
        health: Health from a running campaign.
        counters: Counters from a running campaign: `{"dread": 2}`.
        tags: What they are, besides what their type says.
        id: An id of your own.
        side: Whom they fight for.
        controller: The seat that moves them, if not their own.
        description: How they look and seem.
        notes: Anything else to remember. Everyone may read both on a PC's sheet.
    """
    instance(rules, Rulebook, "rules")
    own_id = _id(name, id)
    check_build(name, False, (tough, quick, smart))
    for what, trait in (("edge", edge), ("hindrance", hindrance)):
        if len(several(trait)) > 1:
            raise BuildError(
                say(
                    "{name} may start with one {what}, not {count}. A power counts as the edge.",
                    name=name,
                    what=what,
                    count=len(several(trait)),
                )
            )
    fortune = Fortune() if fortune is None else instance(fortune, Fortune, f"{name}'s fortune")
    whole(max(fortune.good, fortune.bad), f"{name}'s fortune")
    bare = _bare(own_id, name, False, (tough, quick, smart), usual_health(tough))
    seated = _seated(bare, side, own_id if controller is None else controller)
    native = with_genre_counters(rules, _noted(seated, description, notes))
    typed = native if type is None else _of_type(rules, native, rules.find("type", type), type)
    lucky = attrs.evolve(typed, fortune=fortune, luck=None if luck is None else _luck(rules, name, luck))
    return _fresh(rules, _finished(rules, lucky, edge, hindrance, gear, counters, tags), health)


@_naming_stray_keywords
def create_npc(
    rules: Rulebook,
    name: str | None = None,
    *,
    template: str | None = None,
    tough: int | None = None,
    quick: int | None = None,
    smart: int | None = None,
    max_health: int | None = None,
    edge: Entries = (),
    hindrance: Entries = (),
    gear: Entries = (),
    health: int | None = None,
    counters: Counters = (),
    tags: str | Iterable[str] = (),
    id: str | None = None,
    side: str | None = None,
    controller: Seat = GM,
    hidden: bool = False,
    flees_when: str | None = None,
    description: str = "",
    notes: str = "",
) -> Character:
    """Make an NPC, from a template or from nothing. It has no fortune and no Luck.

    The keywords are those of `create_character`, but attributes run from 1 to 5, and `edge` and
    `hindrance` take any number. Numbers replace the template's, and lists add to it. Without a template,
    an attribute that you leave out is 1. Without `max_health`, a `health` above the usual is the maximum.
    A `hidden` NPC does not exist for the players until it acts on someone, or the GM reveals it.
    `flees_when` is a formula for the point at which it flees or yields, such as `"self.health <= 3"`.
    Its `description` and `notes` are for the GM alone. Its `side` is the players' if one of them is its
    `controller`, and otherwise "npcs".
    """
    instance(rules, Rulebook, "rules")
    if template is None and name is None:
        raise BuildError("An NPC needs a name, a template, or both.")
    model = Npc("npc", "NPC") if template is None else rules.find("npc", text(template, "The template"))
    name = model.name if name is None else name
    own_id = _id(name, id)
    scores = (
        model.tough if tough is None else tough,
        model.quick if quick is None else quick,
        model.smart if smart is None else smart,
    )
    check_build(name, True, scores)
    most = model.max_health or usual_health(scores[0]) if max_health is None else max_health
    if side is None:
        side = NPCS if controller is GM else PLAYERS
    npc = _seated(_bare(own_id, name, True, scores, whole(most, f"{name}'s max_health", 1)), side, controller)
    if flag(hidden, "hidden"):
        if npc.controller is not GM:
            raise BuildError(say("{name} cannot be hidden, since a player controls it.", name=name))
        npc = attrs.evolve(npc, hidden=True)
    if template is not None:
        edges, hindrances = (
            _own(rules, model, "edge", model.edges),
            _own(rules, model, "hindrance", model.hindrances),
        )
        npc = equipped(rules, _of_type(rules, npc, model, template), edge=edges, hindrance=hindrances)
    npc = _finished(rules, _noted(npc, description, notes), edge, hindrance, gear, counters, tags)
    if flees_when is not None:
        npc = _wavering(rules, npc, to_flight_point(flees_when), EVERY_FLAVOR)
    else:
        npc = _wavering(rules, npc, model.flees_when, model.flavor)
    if max_health is None and type(health) is int and health > at_their_best(rules, npc).max_health:
        npc, health = attrs.evolve(npc, health=health, max_health=whole(health, f"{name}'s health")), None
    return _fresh(rules, npc, health)


def rename_character(character: Character, name: str | None = None, *, id: str | None = None) -> Character:
    """A PC or an NPC under another name or id, ready to join a game that has someone with the old one.

    The id comes from the new name, unless `id` is given. A PC who controlled themself still does.
    """
    instance(character, Character, "The character")
    if name is None and id is None:
        raise BadValueError(say("Give {who} a new name, a new id, or both.", who=character.name))
    name = character.name if name is None else name
    return called_anew(character, name, _id(name, id))


def equipped(
    rules: Rulebook, character: Character, *, edge: Entries = (), hindrance: Entries = (), gear: Entries = ()
) -> Character:
    """The character with more traits and gear. A trait is held once, and gear as often as it is given."""

    def traits(kind: Kind, held: tuple[Entry, ...], more: Entries) -> tuple[Entry, ...]:
        by_id = {id_of(entry): entry for entry in (*held, *_entries(rules, kind, more))}
        return short_list(tuple(by_id.values()), f"{character.name}'s list of {kind}s")

    items = tuple(Item(entry, rules.find("gear", entry).uses) for entry in _entries(rules, "gear", gear))
    edges = traits("edge", character.edges, edge)
    held = {id for entry in edges if (found := rules._held("edge", entry)) for id in found._ids}
    for entry in edges[len(character.edges) :]:
        if unmet := rules._lookup.unmet(new := rules.find("edge", entry), held):
            needed = listed(each.name for each in unmet)
            raise BuildError(
                say(
                    "{edge} requires {needed}, which {who} must have first.",
                    edge=new.name,
                    needed=needed,
                    who=character.name,
                )
            )
    return attrs.evolve(
        character,
        edges=edges,
        hindrances=traits("hindrance", character.hindrances, hindrance),
        gear=short_list(character.gear + items, f"{character.name}'s gear"),
    )


def _settled(content: Content) -> Content:
    if names := [variant.name for variant in variants(content)]:
        message = say(
            "{trait} comes with a choice. Name one: {names}.", trait=content.name, names=listed(names, "or")
        )
        raise BuildError(message)
    return content


def _entries(rules: Rulebook, kind: Kind, given: Entries) -> list[Entry]:
    entries: tuple[Entry, ...] = short_list(several(given), f"The list of {kind}")
    found = [_settled(rules.find(kind, entry)).id for entry in entries]
    return [entry if isinstance(entry, Homebrew) else id for entry, id in zip(entries, found, strict=True)]


def _id(name: str, given: str | None) -> str:
    text(name, "A character's name")
    if given is None and not slug(name):
        raise BadValueError(
            say(
                "The name {name!r} has no letter or digit to make an id of. Give an id too.",
                name=clipped(name),
            )
        )
    return to_id(name, "A character's id") if given is None else given_id(given, "A character's id")


def _bare(id: str, name: str, npc: bool, scores: tuple[int, int, int], most: int) -> Character:
    return Character(
        id=id,
        name=name,
        npc=npc,
        type=None,
        tough=scores[0],
        quick=scores[1],
        smart=scores[2],
        health=most,
        max_health=most,
        edges=(),
        hindrances=(),
        gear=(),
        conditions=(),
        counters=(),
        tags=(),
        fortune=Fortune(),
        luck=None,
        side=NPCS,
        controller=GM,
        summoner=None,
        dead=False,
        away=False,
        ignoring_wound=False,
    )


def _fresh(rules: Rulebook, character: Character, health: int | None) -> Character:
    best = at_their_best(rules, character)
    for (id, given), (_, kept) in zip(character.counters, best.counters, strict=True):
        whole(given, f"{best.name}'s {rules.find('counter', id).name}", 0, kept)
    if health is None:
        return best
    return attrs.evolve(best, health=whole(health, f"{best.name}'s health", 0, best.max_health))


def _seated(character: Character, side: str, controller: Seat) -> Character:
    seat = GM if controller is GM else given_id(controller, f"{character.name}'s controller")
    # Nobody has joined yet, so only the very id is taken to mean a player.
    refuse_gm_as_text(controller, [controller] if isinstance(controller, str) else [])
    return attrs.evolve(character, side=to_side(side, f"{character.name}'s side"), controller=seat)


def _noted(who: Character, description: str, notes: str) -> Character:
    description, notes = prose(description, f"{who.name}'s description"), prose(notes, f"{who.name}'s notes")
    return attrs.evolve(who, description=description, notes=notes)


def _wavering(rules: Rulebook, npc: Character, point: Whether | None, flavor: str) -> Character:
    """The ids in the formula are qualified, so that a flavor that joins later does not change its meaning."""
    invented = [entry for _, entry in contents(npc) if isinstance(entry, Homebrew)]

    def qualified(kind: Wanted, name: str) -> str:
        if not rules._lookup.meanings(kind, name, flavor) and any(is_called(e.id, name) for e in invented):
            words = "flees_when cannot name {name!r}, which is invented on the sheet. Declare it as homebrew."
            raise UnknownNameError(say(words, name=name))
        return rules._require(kind, name, flavor)[0].id

    return attrs.evolve(npc, flees_when=point and point.renamed(qualified))


def _own(rules: Rulebook, model: Archetype, kind: Kind, held: Iterable[Entry]) -> list[Entry]:
    """What a type or a template holds, with the qualified ids that its own ids mean."""
    return [rules._require(kind, e, model.flavor)[0].id if isinstance(e, str) else e for e in held]


def _of_type(rules: Rulebook, character: Character, model: Archetype, given: Entry) -> Character:
    counters = dict(model.counters)
    own = dict(zip(map(id_of, _own(rules, model, "counter", counters)), counters.values(), strict=True))
    typed = attrs.evolve(character, type=given if isinstance(given, Homebrew) else model.id)
    return _finished(rules, typed, (), (), _own(rules, model, "gear", model.gear), own, model.tags)


def _finished(
    rules: Rulebook,
    character: Character,
    edge: Entries,
    hindrance: Entries,
    gear: Entries,
    counters: Counters,
    tags: str | Iterable[str],
) -> Character:
    values = dict(character.counters)
    for name, value in to_counters(counters):
        counter = rules.find("counter", name)
        values[counter.id] = whole(
            value, f"{character.name}'s {counter.name}", 0, rules._lookup.ceiling(counter)
        )
    marked = attrs.evolve(
        character, counters=tuple(sorted(values.items())), tags=to_tags([*character.tags, *to_tags(tags)])
    )
    return equipped(rules, marked, edge=edge, hindrance=hindrance, gear=gear)


def _luck(rules: Rulebook, name: str, given: int | Luck) -> Luck:
    luck = given if isinstance(given, Luck) else pick_numbers(Rng(f"luck of {hyphenated(name)}"), given)[0]
    return starting_luck(luck, goal_oriented=rules.house_rules.goal_oriented_luck)
