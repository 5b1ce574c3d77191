"""Builders and shorthand that the tests share."""

from functools import partial
from types import ModuleType

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.testing import script

HOOKS = {
    fl.CharacterType: "fortune_character_types",
    fl.Edge: "fortune_edges",
    fl.Power: "fortune_powers",
    fl.Hindrance: "fortune_hindrances",
    fl.Gear: "fortune_gear",
    fl.HealingMethod: "fortune_healing_methods",
    fl.Condition: "fortune_conditions",
    fl.Counter: "fortune_counters",
    fl.Npc: "fortune_npcs",
    fl.Clock: "fortune_clocks",
    fl.GenreRule: "fortune_genre_rules",
}
# The keywords for plain play, which an independent calculation can follow.
PLAIN = {"tactics": odds.random_foe, "policy": fe.Spend()}
EVEN = {"tough": 2, "quick": 2, "smart": 2}


def pc(rules, name, **kw):
    """A PC with 2 in each attribute, and so 5 health, unless the keywords say otherwise."""
    return fe.create_character(rules, name, **EVEN | kw)


def npc(rules, name, **kw):
    """An NPC with 2 in each attribute, unless it has a template or the keywords say otherwise."""
    return fe.create_npc(rules, name, **(kw if "template" in kw else EVEN | kw))


def hook(answer):
    return fl.hookimpl(lambda: answer)


def plugin(id, *content, **flavor_keywords):
    """A flavor module for `load_rules(plugins=...)`, with each entry under its proper hook."""
    module = ModuleType(id)
    module.fortune_flavor = hook(fl.Flavor(id, **{"name": id.title()} | flavor_keywords))
    for kind in dict.fromkeys(map(type, content)):
        setattr(module, HOOKS[kind], hook([entry for entry in content if type(entry) is kind]))
    return module


def rules_with(*content, **house_rules):
    """The core, and this content as the flavor `test`."""
    plugins = [plugin("test", *content)] if content else []
    return fe.load_rules(plugins=plugins, house_rules=fe.HouseRules(**house_rules))


def duel(*content, ann=(), orc=(), bob=None, elf=None, manual=False, **house_rules):
    """The PC Ann and the NPC Orc, each made with a dict of keywords. The PC Bob and the NPC Elf may join."""
    rules = rules_with(*content, **house_rules)
    cast = [(pc, "Ann", ann), (npc, "Orc", orc), (pc, "Bob", bob), (npc, "Elf", elf)]
    everyone = [make(rules, name, **dict(kw)) for make, name, kw in cast if kw is not None]
    return fe.new_game(rules, everyone, seed=1, manual=manual)


def scene_of(homebrew, ann="", orc="", more=""):
    """A game from a scene file: the PCs Ann and Bob against the NPCs Orc and Elf, who have 9 health.

    `homebrew` has the tables of a flavor file. `ann` and `orc` are more keys, and `more` is more tables.
    """
    even = "tough = 2\nquick = 2\nsmart = 2"
    text = f"""
        [[characters]]\nname = "Ann"\n{even}\n{ann}
        [[characters]]\nname = "Bob"\n{even}
        [[npcs]]\nname = "Orc"\n{even}\nmax_health = 9\n{orc}
        [[npcs]]\nname = "Elf"\n{even}\nmax_health = 9
        {more}
        {homebrew.replace("[[", "[[homebrew.")}
    """
    return fe.read_scene(text).new_game(seed=1)


def labels(game):
    return [str(option) for option in game.pending.options]


def after(game, *steps):
    """The game once a script is over."""
    return script(game, *steps)[0]


def waiting(game, *steps):
    """The game as it waits after a script's last step."""
    return script(game, *steps, finish=False)[0]


def told(kind, game, *steps):
    """A script's events of one kind."""
    return [event for event in script(game, *steps)[1] if isinstance(event, kind)]


def offered(game):
    """The pending options besides `Accept`."""
    return [option.move for option in game.pending.options[1:]] if game.pending else []


def refusal(game, move, match=None, **kw):
    """The code with which `play` refuses a move. `why_not` must say the same."""
    with pytest.raises(fe.FortuneError, match=match) as caught:
        fe.play(game, move, **kw)
    assert str(fe.why_not(game, move, **kw)) == str(caught.value)
    return caught.value.code


def leaves(value):
    """Everything that can be reached from a value."""
    yield value
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple):
        for part in value:
            yield from leaves(part)


def install(folder, flavor_id, source, module=None):
    """Lay out a package as pip would, for a folder that is on `sys.path`."""
    module = module or f"fake_flavor_{flavor_id.replace('-', '_')}"
    (folder / f"{module}.py").write_text(source)
    info = folder / f"{module}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[fortune_engine]\n{flavor_id} = {module}\n")


def flavor_source(flavor_id, **flavor_keywords):
    """The source of a flavor with no content."""
    return (
        "from fortune_engine.flavor import Flavor, hookimpl\n"
        f"fortune_flavor = hookimpl(lambda: Flavor({flavor_id!r}, 'Fake', **{flavor_keywords!r}))\n"
    )


def reloaded(game):
    """The game after a save and a load, which must change nothing."""
    again = fe.loads(fe.dumps(game), game.rules)
    assert (again, again.pending) == (game, game.pending)
    return again


plain_fight, plain_simulation = partial(odds.fight, **PLAIN), partial(odds.simulate, **PLAIN)


def chances(game, move, value, **kw):
    """The exact chance of each value that a move can leave."""
    return dict(odds.move(game, move, **kw).map(value).items())


def words(game, *steps):
    """A script's events as one text."""
    return " ".join(map(str, script(game, *steps)[1]))
