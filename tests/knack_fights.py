"""A fight of three heroes against Odd, who has a knack that a test writes, and some thugs."""

import fortune_engine as fe
from fortune_engine import odds
from helpers import after

HERO = 'tough = 2, quick = 3, smart = 1, gear = ["sword", "light-armor"]'
THUGS = '{ name = "Thug", count = 2, quick = 2, max_health = 6, gear = "sword" }'
TALLY = "self.counter('tally')"
COUNT_UP = '{ type = "move-counter", counter = "tally" }'
MARKING = '{ type = "add-condition", condition = "marked", aim = "target" }'
MARK = f'{{ type = "ability", target = "foe", then = [{MARKING}] }}'


def fight(knack, *, odd="", others=THUGS, marked="", tally="", more="", npcs="", health=7):
    """Three heroes, against Odd, whose edge has the effects in `knack`, and some others."""
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", {HERO} }}, {{ name = "Bo", {HERO} }}, {{ name = "Cy", {HERO} }}]
        npcs = [{{ name = "Odd", max_health = {health}, edge = "Knack", {odd or "quick = 1"} }}, {others}]
        [homebrew]
        counters = [{{ name = "Tally", maximum = 6, effects = [{tally}] }}]
        conditions = [{{ name = "Marked", effects = [{marked}] }}]
        edges = [{{ name = "Knack", effects = [{knack}] }}, {more}]
        npcs = [{npcs}]
        gear = [{{ name = "Great Bolt", rating = 8, uses = 1 }}]
    """)
    return after(scene.new_game(seed=1), fe.StartEncounter())


def uses_the_knack(knack, **keys):
    return isinstance(
        odds.sensible_move(fight(knack, odd='quick = 4, gear = "sword"', **keys), "odd"), fe.Use
    )


def first_target(knack, **keys):
    return odds.sensible_move(fight(knack, **keys), "ann").targets[0]


def ability(step, target="nobody"):
    return f'{{ type = "ability", target = "{target}", then = [{step}] }}'


def on(moment, steps, more=""):
    return f'{{ type = "on", moment = "{moment}", then = [{steps}]{more} }}'


def harm(amount, aim):
    return f'{{ type = "deal-harm", amount = "{amount}", aim = "{aim}" }}'
