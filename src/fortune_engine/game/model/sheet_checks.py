"""Whether a sheet that comes from outside, by hand or from a save, makes sense."""

from fortune_engine.errors import BadValueError, BuildError
from fortune_engine.game.model.character import GM, Character, all_spent
from fortune_engine.mechanics.attributes import check_build, usual_health
from fortune_engine.mechanics.field_checks import check_each_field
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.names import check_id
from fortune_engine.mechanics.validation import instance, text, whole


def check_sheet(character: Character) -> None:
    name = text(instance(character, Character, "A character").name, "A character's name")
    try:
        check_each_field(character, name)
    except BadValueError as error:
        raise BadValueError(f"{error} Make a character with create_character or create_npc.") from None
    for word in (character.id, character.side, character.own_side, *character.tags):
        check_id(word, f"{name}'s id, side and tags")
    check_build(name, character.npc, (character.tough, character.quick, character.smart))
    whole(character.health, f"{name}'s health", 0, whole(character.max_health, f"{name}'s max_health", 1))
    conditions = [character.conditions, *(item.conditions for item in character.gear)]
    numbers = [
        character.temporary_health,
        *(each.until for each in all_spent(character) if isinstance(each.until, int)),
        *(item.uses for item in character.gear),
        *(status.turns for statuses in conditions for status in statuses),
        *(status.level for statuses in conditions for status in statuses),
        *(value for _, value in character.counters),
    ]
    for number in numbers:
        whole(number or 0, f"Each count of uses, turns or a counter on {name}'s sheet")
    ids = [[status.id for status in statuses] for statuses in conditions] + [
        [c for c, _ in character.counters]
    ]
    states = [character.health > 0, character.dead, character.away, character.ignoring_wound]
    faults = {
        "has a condition or a counter twice": any(len(set(each)) < len(each) for each in ids),
        "can be only one of: above 0 health, dead, away, ignoring a wound": sum(states) > 1,
        "is an NPC, and so has no fortune and no Luck": character.npc
        and (character.luck is not None or character.fortune != Fortune()),
        "is a PC, whose maximum health is Tough + 3": not character.npc
        and character.own_max_health != usual_health(character.tough),
        "can be hidden only as an NPC of the GM's": character.hidden
        and not (character.npc and character.controller is GM),
        "has an invented condition under another's id": any(
            status.homebrew and status.homebrew.id != status.id for each in conditions for status in each
        ),
        "is controlled, but lacks the condition for that": character.thrall
        and character.thrall.condition not in ids[0],
        "is a PC, and cannot have been summoned": not character.npc and character.summoned,
        "is a PC, whose player decides when they flee": not character.npc and character.flees_when,
        "cannot both have fled and have fallen": character.fled
        and not (character.health or character.ignoring_wound),
        "needs Luck to ignore a wound or cheat death": character.luck is None
        and (character.away or character.ignoring_wound),
    }
    for fault, found in faults.items():
        if found:
            raise BuildError(f"{name} {fault}.")
