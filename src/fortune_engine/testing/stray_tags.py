"""Tags that a flavor looks for and nothing supplies. They are notes, since a GM or a scene may give any."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine.flavor.formulas import Read
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.flavor.reads import bounds_of, reads_of, tags_read
from fortune_engine.flavor.references import POSSESSIONS, parts
from fortune_engine.game.rules.damage import SOAK_TAGS
from fortune_engine.mechanics.names import bare, match_key, suggestion
from fortune_engine.testing.findings import Code, Finding
from fortune_engine.testing.tag_words import RULES_TAGS, rules_word_for, slip_of
from fortune_engine.testing.visible_facts import ON_A_HIT, ON_BEING_HIT, vantage

_Note = tuple[Code, str]

# Where the only tag is the id of some content.
_ID_OF = {
    "counter-rose": "counter",
    "counter-fell": "counter",
    "before-counter-rises": "counter",
    "before-counter-falls": "counter",
    "clock-filled": "clock",
}


def stray_tags(rules: fe.Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    supply = _Supply(rules)
    for entry in own:
        holders = (entry,) if isinstance(entry, f.HealingMethod) else entry.effects
        for holder in (*holders, *(boost._modifier for boost in parts(entry, f.Boost))):
            for tag, note in supply.notes(holder):
                if note:
                    yield Finding(note[0], entry.id, f"It looks for the tag {tag!r}, {note[1]}")


def _set_by(entry: f.Content) -> Iterator[str]:
    """The tags that it can add to a situation."""
    if isinstance(entry, f.Gear | f.HealingMethod):
        yield from entry._tags if isinstance(entry, f.Gear) else (bare(entry.id), *entry.tags)
    for part in parts(entry, object):
        if isinstance(part, f.Ability):
            yield from (bare(offer_ref(entry, part).id), *part.tags)
        elif isinstance(part, f.CountsAs):
            yield from part.what
        elif isinstance(part, f.DealHarm | f.CallCheck | f.MakeAttack):
            yield from part.tags if isinstance(part, f.DealHarm) else part.situation


def _near_miss(meant: str, why: str) -> _Note:
    return "near-miss", f"{why}. Did you mean {meant}?"


class _Supply:
    def __init__(self, rules: fe.Rulebook) -> None:
        self.rules = rules
        self.of_situations = {*RULES_TAGS, *(tag for entry in rules.content for tag in _set_by(entry))}
        self.of_people = {tag for each in (*rules.character_types, *rules.npcs) for tag in each.tags}
        self.of_items = {tag for each in rules.gear for tag in each._tags}
        self.held = {bare(entry.id) for entry in rules.content if entry.kind in POSSESSIONS}
        self.sought = Counter(tag for entry in rules.content for tag in entry.situations)

    def notes(self, holder: f.Effect | f.HealingMethod) -> Iterator[tuple[str, _Note | None]]:
        situation: tuple[str, ...] = getattr(holder, "situation", ())
        bounds = [
            read for each in holder.when for read in bounds_of(each) if read.fact == "tags" and not read.of
        ]
        asked = sorted(tags_read(holder.when))
        needed = set(asked) - {read.name for read in bounds if not read.least}
        closed = self._closed(holder, bounds) if isinstance(holder, f.Effect) else None
        for tag in (*situation, *asked):
            if closed:
                yield tag, _outside(tag, *closed)
            elif tag not in self.of_situations:
                yield tag, self._unset(tag, holder, situation, needed=tag in needed)
        borne = {
            (str(r.name), r.of == "item") for r in reads_of(holder) if r.fact == "tags" and r.of and r.name
        }
        for name, of_item in sorted(borne):
            yield name, self._unborne(name, of_item=of_item)

    def _closed(self, effect: f.Effect, bounds: list[Read]) -> tuple[Collection[str], str] | None:
        """If no move can name a tag where the effect is consulted: the tags that there are, and why."""
        channel = effect._channel
        if not vantage(effect).tags:
            return (), f"{channel} has no tags"
        if channel in ("immunity", "before-condition", "condition-gained", "condition-given"):
            given = [tag for each in self.rules.conditions for tag in (bare(each.id), *each.tags)]
            return [
                *given,
                "power",
            ], f"the tags of {channel} are those of the condition, and none here has that one"
        if channel == "d100":
            return ["luck"], "the only tag of a d100 test is 'luck', for a Luck test"
        if channel in ("uses", "recharge"):
            named = {tag for each in self.rules.content for tag in (*map(bare, each._ids), *_set_by(each))}
            return {*named, *RULES_TAGS}, f"{channel} sees only the ids and tags of an item or an ability"
        if kind := _ID_OF.get(channel):
            ids = [bare(each.id) for each in self.rules.content if each.kind == kind]
            return ids, f"the only tag of {channel} is the {kind}'s id, and no {kind} here has that one"
        if getattr(effect, "situation", ()) == ("soak",) or Read("tags", None, "soak", 1) in bounds:
            return SOAK_TAGS, "a soak has only the tags 'soak' and 'tough', and none of the attack's"
        return None

    def _unset(self, tag: str, holder: object, beside: Collection[str], *, needed: bool) -> _Note | None:
        """Any other is taken for a situation of the story, which the GM names."""
        why = "which no rule or content sets"
        if meant := rules_word_for(tag) or slip_of(tag, self.of_situations):
            return None if meant in beside else _near_miss(repr(meant), why)
        if isinstance(holder, f.Effect) and holder._channel in ON_A_HIT:
            if isinstance(holder, f.Immunity) and tag in (bare(each.id) for each in self.rules.conditions):
                return _near_miss(f"conditions={tag!r}", why)
            if tag in self.of_people:
                return _near_miss(f"Is({tag!r}, of='target') in its when=", why)
        # A move's situation is matched whatever its hyphens.
        commoner = (
            each
            for each, count in self.sought.items()
            if (count, len(each), each) > (self.sought[tag], len(tag), tag)
            and match_key(each) != match_key(tag)
            and each not in beside
        )
        if meant := slip_of(tag, commoner, surely=True):
            return _near_miss(f"{meant!r}, which another effect looks for", why)
        # A kind of damage comes from a weapon, where any other situation comes from the story.
        of_damage = isinstance(holder, f.Modifier) and holder._channel in ON_BEING_HIT
        if needed or (of_damage and self.of_situations.isdisjoint(beside)):
            return "unsupplied-tag", f"{why}. It is there only when a move names it."
        return None

    def _unborne(self, tag: str, *, of_item: bool) -> _Note | None:
        known = self.of_items if of_item else self.of_people
        if tag in known:
            return None
        why = f"which no {'gear' if of_item else 'character type or NPC'} here has among its tags"
        if meant := slip_of(tag, known):
            return _near_miss(repr(meant), why)
        if tag in self.held:
            return _near_miss(f"Has({tag!r}), which asks for an id", why)
        if (meant := rules_word_for(tag) or tag) in self.of_situations:
            return _near_miss(f"Tagged({meant!r}), which asks about the situation", why)
        choices = f" {suggestion(tag, sorted(known))}" if known else ""
        return "unsupplied-tag", f"{why}. Only a scene or another flavor could give it.{choices}"


def _outside(tag: str, known: Collection[str], why: str) -> _Note | None:
    if tag in known:
        return None
    meant = slip_of(tag, known)
    return _near_miss(repr(meant), f"but {why}") if meant else ("unsupplied-tag", f"but {why}.")
