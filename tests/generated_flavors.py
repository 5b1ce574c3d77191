"""Random homebrew and scenes, as files hold them. They follow the classes' annotations, so a new type or key
is tried with no change here.
"""

import json
from types import NoneType

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine.flavor.data.vocabulary import (
    FAMILIES,
    TABLES,
    family_of,
    keys_of,
    pairs_in,
    stock,
    type_word,
)
from fortune_engine.flavor.formulas import Number, Whether, Which, Who
from fortune_engine.mechanics.annotations import entry_of, fields_of, options_of, words_of

IDS = {
    "edges": ["knack", "flair", "wile"],
    "powers": ["hex", "bolt"],
    "hindrances": ["flaw"],
    "gear": ["rod", "cloak", "flask"],
    "healing_methods": ["salve"],
    "conditions": ["dazed", "marked", "bound"],
    "counters": ["heat"],
    "npcs": ["imp"],
    "clocks": ["doom"],
    "genre_rules": ["law"],
}
NAMED = {TABLES[table].kind: ids for table, ids in IDS.items()} | {"edge": IDS["edges"] + IDS["powers"]}
NAMED["condition-or-tag"] = NAMED["condition"]
NAMED["possession"] = NAMED["edge"] + NAMED["gear"] + NAMED["condition"]
TAGS = ["attack", "attack", "fire", "quick", "power", "ability", "close"]
FORMULAS = {
    "one": ["self", "self", "target", "each", "actor", "turn", "least({who}, each.health)", "self.summoner"],
    "who": [
        *("self", "target", "target", "targets", "allies", "foes", "everyone", "players", "npcs", "summons"),
        *(
            "fallen",
            "dead",
            "opponent",
            "({who} + {who})",
            "({who} - {one})",
            "where({who}, {test})",
            "{one}",
        ),
    ],
    "which": ["best()", "worst()"],
    "number": [
        *(
            "1",
            "2",
            "3",
            "greens",
            "damage",
            "{one}.health",
            "{one}.tough",
            "{one}.max_health",
            "{one}.armor",
        ),
        *("{one}.counter('heat')", "{one}.fortune.good", "clock('doom')", "count({who})", "1000000"),
        *("count({one}.gear, 'weapon')", "{one}.number('fire')", "{one}.paid('heat')", "{one}.free_hands"),
        *(
            "({number} + {number})",
            "({number} - {number})",
            "({number} * {number})",
            "({number} // {number})",
        ),
        *("min({number}, {number})", "sum({who}, {number})"),
    ],
    "test": [
        *("{number} > {number}", "{one}.hurt", "{one}.has('marked')", "{one}.npc", "in_encounter", "failed"),
        *("'fire' in tags", "not ({test})", "({test} or {test})", "any({who}, {test})", "{one}.acted"),
        *("{one}.words('fire') in tags", "critical"),
    ],
}
SORTS = {Number: "number", Whether: "test", Who: "who", Which: "which"}
# Keys that give an entry something to do, and keys that would mostly get it refused.
LIKELY = {
    "effects": 1,
    "then": 0.95,
    "success": 0.8,
    "aim": 0.6,
    "target": 0.7,
    "add": 0.7,
    "stat": 1,
    "to": 0.5,
}
LIKELY |= {"rating": 0.4, "maximum": 1, "size": 1, "turns": 0.5, "cost": 0.3, "gear": 0.35}
LIKELY |= dict.fromkeys(("id", "name", "description", "requires", "choices", "lacks"), 0)
OFTEN = {
    fl.Effect: [fl.Ability, fl.On, fl.Reaction, fl.Modify] * 8,
    fl.Consequence: [fl.May, fl.Boost, fl.Summon],
}


class Author:
    """Writes at random, with a `random.Random`, and keeps what the reader accepts."""

    def __init__(self, pick):
        self.pick = pick

    def __getitem__(self, sort):
        """So that a formula's own parts are filled in as it is formatted."""
        return self.pick.choice(FORMULAS[sort]).format_map(self)

    def value(self, annotation, names, depth):
        pick = self.pick
        if options := [option for option in options_of(annotation) if option is not NoneType]:
            return self.value(pick.choice([options[0], *options]), names, depth)
        if pairs_in(annotation):
            return {"heat": 1}
        if entry := entry_of(annotation):
            return [self.value(entry, names, depth) for _ in range(pick.choice([1, 1, 2]))]
        if annotation in SORTS or (annotation is fl.Requirement and pick.random() < 0.7):
            return self[SORTS.get(annotation, "test")]
        if annotation in FAMILIES:
            return self.table(
                pick.choice([*stock(annotation).values(), *OFTEN.get(annotation, ())]), depth + 1
            )
        plain = {str: NAMED.get(names, TAGS), int: [1, 1, 1, 2, 2, 3, 5, -1, 0, 150], bool: [True, False]}
        choices = words_of(annotation) or plain.get(annotation)
        return pick.choice(choices) if choices else self.table(annotation, depth + 1)

    def table(self, kind, depth=0):
        names = {field.name: field.metadata.get("names") for field in fields_of(kind)}
        written = {"type": type_word(kind)} if family_of(kind) else {}
        for name, key in keys_of(kind).items():
            if (key.needed and depth) or (depth < 4 and self.pick.random() < LIKELY.get(name, 0.12)):
                written[name] = self.value(key.annotation, names[name], depth)
        return written

    def entry(self, table, id):
        while True:
            entry = self.table(TABLES[table]) | {"name": id.title()}
            if table in ("clocks", "healing_methods"):
                entry.pop("effects")
            if self.pick.random() < 0.15 and table == "edges":
                entry["choices"] = ["tough", "quick"]
                entry["effects"].append({"type": "advantage", "when": "attribute == chosen"})
            try:
                fl.read_flavor(json.dumps({"name": "Trial", table: [entry]}))
            except fe.FortuneError:
                continue
            return entry

    def scene(self):
        """The data of a scene with two PCs, and with homebrew under the same ids as any other's."""
        while True:
            homebrew = {table: [self.entry(table, id) for id in ids] for table, ids in IDS.items()}
            data = {"homebrew": homebrew, "npcs": [{"name": "Orc"}]}
            try:
                rules = read(data).rules
            except fe.SceneError:
                continue
            return data | self._cast(rules)

    def _cast(self, rules):
        pick, traits = self.pick, [entry.id for entry in rules.edges + rules.powers]

        def sheet(name, edges):
            gear = pick.sample([*IDS["gear"], "sword", "rifle"], 2)
            scores = dict(zip(fe.ATTRIBUTES, pick.choice(fe.BUILDS), strict=True))
            return {"name": name, "edge": pick.sample(traits, edges), "gear": gear, **scores}

        rich = {"luck": 45, "fortune": {"good": 3, "bad": 2}}
        return {
            "characters": [sheet("Ann", 1) | rich, sheet("Bob", 1) | rich | {"hindrance": "flaw"}],
            "npcs": [sheet("Orc", 3) | {"max_health": 12}, sheet("Elf", 2) | {"count": pick.choice([1, 2])}],
        }


def read(data):
    return fe.read_scene(json.dumps(data))
