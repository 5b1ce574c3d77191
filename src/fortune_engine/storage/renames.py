"""Following a flavor's renames in the action that a save left waiting."""

from collections.abc import Iterator, Mapping

import attrs

from fortune_engine.flavor.abilities import Ability, Reaction
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.homebrew import HOMEBREW, Entry
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.reactions import Reacting
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import Character, Status, contents
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.plain_checks import Task
from fortune_engine.game.rules.choosing import Chosen
from fortune_engine.game.rules.damage import Blow
from fortune_engine.game.rules.hands import Drawing, Hand
from fortune_engine.game.rules.rolls import Roll, Rolling
from fortune_engine.game.stack.rewriting import rewritten
from fortune_engine.game.stack.table import Frame
from fortune_engine.mechanics.names import bare, hyphenated


def _saved_id(entry: Entry) -> str:
    """In format 1, an id that was made from a name may keep the marks that `slug` leaves out."""
    return entry if isinstance(entry, str) else f"{HOMEBREW}:{hyphenated(entry.name)}"


@attrs.frozen
class Renames:
    """Updates the ids that frames only compare. An id that is looked up follows a rename by itself.

    Attributes:
        sheets: The characters as they were saved, with the old ids.
    """

    rules: Rulebook
    sheets: Mapping[str, Character]

    def _held(self, who: str) -> Iterator[tuple[str, Content]]:
        """Each id on someone's saved sheet, with the content that it stands for in these rules."""
        for kind, entry in contents(self.sheets[who]) if who in self.sheets else ():
            if content := self.rules._held(kind, entry):
                yield _saved_id(entry), content

    def _offers(self, who: str, kind: type[Ability] | type[Reaction]) -> dict[str, str]:
        """The old and the new ids of someone's abilities, or of their reactions."""
        found = {}
        for old, content in self._held(who):
            for effect in content.effects:
                if isinstance(effect, Ability | Reaction) and isinstance(effect, kind):
                    was = f"{old.partition(':')[0]}:{hyphenated(effect.name)}" if effect.name else old
                    found[was] = offer_ref(content, effect).id
        return found

    def paid(self, paid: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
        traits = {
            (who, old): content.id
            for who in {who for who, _ in paid}
            for old, content in self._held(who)
            if content.kind in ("edge", "hindrance")
        }
        return tuple(sorted({(who, traits.get((who, old), old)) for who, old in paid}))

    def within(self, stack: tuple[Frame, ...]) -> tuple[Frame, ...]:
        """The stack with every renamed id updated."""
        renamed: tuple[Frame, ...] = rewritten(stack, self._renamed)
        return renamed

    def _renamed(self, part: object) -> object:
        if isinstance(part, Status) and (condition := self.rules._held("condition", part.id)):
            return attrs.evolve(part, id=condition.id)
        if isinstance(part, Occasion):
            return attrs.evolve(part, tags=part.tags + self._new_tags(part))
        if isinstance(part, Drawing | Hand | Blow) and part.used:
            reactions = self._offers(part.about, Reaction)
            return attrs.evolve(part, used=tuple(sorted({reactions.get(old, old) for old in part.used})))
        if isinstance(part, Reacting) and part.who and part.reaction:
            return attrs.evolve(
                part, reaction=self._offers(part.who, Reaction).get(part.reaction, part.reaction)
            )
        if isinstance(part, Chosen):
            return attrs.evolve(part, source=self._today(part.who, part.source))
        if isinstance(part, Origin):
            source = attrs.evolve(part.source, id=self._today(part.who, part.source.id))
            return attrs.evolve(
                part, source=source, holding=part.holding and self._today(part.who, part.holding)
            )
        if isinstance(part, Task | Rolling | Roll) and (clock := self.rules._held("clock", part.clock or "")):
            return attrs.evolve(part, clock=clock.id)
        return part

    def _today(self, who: str, old: str) -> str:
        """The id of something that they hold. It stays in its flavor, which gives meaning to other ids."""
        new = next((content.id for held, content in self._held(who) if held == old), old)
        return new if new.partition(":")[0] == old.partition(":")[0] else old

    def _new_tags(self, occasion: Occasion) -> tuple[str, ...]:
        """The id of the item, ability or method in use is a tag. The old word stays, for its other uses."""
        ids = self._offers(occasion.who, Ability) if "ability" in occasion.tags else {}
        if "healing" in occasion.tags:
            methods = {old: self.rules._held("healing", old) for old in self.rules._lookup.renamed}
            ids |= {old: method.id for old, method in methods.items() if method}
        gear = self.sheets[occasion.who].gear if occasion.who in self.sheets else ()
        for item in gear[occasion.slot :][:1] if occasion.slot is not None else ():
            if content := self.rules._held("gear", item.gear):
                ids[_saved_id(item.gear)] = content.id
        meant = dict.fromkeys(bare(new) for old, new in ids.items() if bare(old) in occasion.tags)
        return tuple(tag for tag in meant if tag not in occasion.tags)
