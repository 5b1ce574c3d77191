"""Fills each `{{ name }}` in the pages on odds and encounters with a figure that the engine works out."""

import itertools
import re
from fractions import Fraction
from statistics import mean
from typing import Any

import encounter_figures
from mkdocs.structure.pages import Page

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.charts import Tone, bars, grid, shares

PAGE = "odds-of-the-game.md"

Chances = dict[str, Fraction]
Build = tuple[int, ...]
BUILDS: list[Build] = sorted(fe.BUILDS)
EVEN = (2, 2, 2)
QUICK = {1: (3, 1, 2), 2: EVEN, 3: (2, 3, 1)}

CORE = fe.load_rules()
TIES_SUCCEED = fe.load_rules(house_rules=fe.HouseRules(ties_succeed=True))
ATTRIBUTE_BONUS = fe.load_rules(house_rules=fe.HouseRules(attribute_bonus=True))

NOTHING, REDRAW, SOAK = fe.Spend(), fe.Spend(redraw=True), fe.Spend(soak=True)
REROLL = fe.Spend(luck_points=True)
EDGE, HINDRANCE = fe.Homebrew("Deft", "quick"), fe.Homebrew("Clumsy", "quick")
ONE_GOOD, ONE_POINT = fe.Fortune(good=1), fe.Luck(40, points=1)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.src_uri == PAGE:
        figures = _attribute_figures() | _worth_figures() | _campaign_figures() | _build_figures()
    elif page.file.src_uri == encounter_figures.PAGE:
        figures = encounter_figures.figures()
    else:
        return markdown
    return re.sub(r"\{\{ (\w+) \}\}", lambda found: figures[found[1]], markdown)


def _pc(rules: fe.Rulebook, build: Build, name: str = "Hero", **sheet: Any) -> fe.Character:
    tough, quick, smart = build
    return fe.create_character(rules, name, tough=tough, quick=quick, smart=smart, gear="sword", **sheet)


def _success(rules: fe.Rulebook, attribute: int, policy: fe.Spend = NOTHING, **sheet: Any) -> Fraction:
    game = fe.new_game(rules, [_pc(rules, QUICK[attribute], **sheet)], seed=0)
    endings = odds.move(game, fe.Check("hero", "quick"), policy=policy)
    return endings.chance(lambda after: after.results[0].succeeded)


def _fight(rules: fe.Rulebook, *fighters: fe.Character, policy: fe.Spend = NOTHING) -> odds.FightOdds:
    game = fe.new_game(rules, fighters, seed=0)
    return odds.fight(game, tactics=odds.random_foe, policy=policy, tolerance=1e-5)


def _attribute_figures() -> dict[str, str]:
    nets = {attribute: odds.draw(attribute) for attribute in QUICK}
    outcomes: dict[str, dict[Tone, Fraction]] = {
        f"Attribute {attribute}": {
            "success": net.at_least(1),
            "tie": net.get(0, Fraction()),
            "failure": net.at_most(-1),
        }
        for attribute, net in nets.items()
    }
    tables = {"As written": CORE, "ties_succeed": TIES_SUCCEED, "attribute_bonus": ATTRIBUTE_BONUS}
    figures = {
        "outcomes_chart": shares(outcomes),
        "house_rules_chart": bars(
            {title: {f"Attribute {n}": _success(rules, n) for n in QUICK} for title, rules in tables.items()}
        ),
    }
    for attribute, net in nets.items():
        figures[f"success_{attribute}"] = str(net.at_least(1))
        figures[f"tie_{attribute}"] = str(net.get(0, 0))
        figures[f"greens_{attribute}"] = f"{float(net.map(lambda total: max(total, 0)).mean()):.2f}"
    return figures


def worth_on_a_check(attribute: int) -> Chances:
    return {
        "A hindrance": _success(CORE, attribute, hindrance=HINDRANCE),
        "Nothing": _success(CORE, attribute),
        "1 Luck Point": _success(CORE, attribute, REROLL, luck=ONE_POINT),
        "1 good fortune": _success(CORE, attribute, REDRAW, fortune=ONE_GOOD),
        "An edge": _success(CORE, attribute, edge=EDGE),
    }


def worth_in_a_duel() -> dict[str, Chances]:
    twin = fe.create_npc(CORE, "Twin", tough=2, quick=2, smart=2, gear="sword")

    def wins(policy: fe.Spend = NOTHING, **sheet: Any) -> Fraction:
        return _fight(CORE, _pc(CORE, EVEN, **sheet), twin, policy=policy).players

    def fortune(policy: fe.Spend) -> Chances:
        return {"Start with 0": wins(policy), "Start with 1": wins(policy, fortune=ONE_GOOD)}

    return {
        "No fortune spent": {
            "A hindrance": wins(hindrance=HINDRANCE),
            "Nothing": wins(),
            "1 Luck Point": wins(REROLL, luck=ONE_POINT),
            "An edge": wins(edge=EDGE),
        },
        "Good fortune spent on redraws": fortune(REDRAW),
        "Good fortune spent on soaks": fortune(SOAK),
    }


def _worth_figures() -> dict[str, str]:
    duel = worth_in_a_duel()
    return {
        "check_chart": bars({f"Attribute {n}": worth_on_a_check(n) for n in QUICK}),
        "duel_chart": bars(duel),
        "first_strike": f"{float(duel['No fortune spent']['Nothing']):.1%}",
    }


def campaigns() -> dict[str, odds.Flow]:
    game = fe.new_game(CORE, [_pc(CORE, QUICK[3], luck=40)], seed=0)
    spenders = {
        "Saver": NOTHING,
        "Thrifty": fe.Spend(redraw=True, luck_points=True),
        "Free": fe.Spend(redraw=True, luck_points=True, burn=True),
    }
    return {
        name: odds.evenings(game, checks=12, sessions=12, policy=policy, runs=60, seed=1).pcs[0]
        for name, policy in spenders.items()
    }


def _campaign_figures() -> dict[str, str]:
    flows = campaigns()
    rows = {
        "": list(flows),
        "---": ["--:" for _ in flows],
        "Checks that succeed": [f"{each.success:.0%}" for each in flows.values()],
        "Good fortune earned in a session": [f"{each.good_earned:.1f}" for each in flows.values()],
        "Bad fortune earned in a session": [f"{each.bad_earned:.1f}" for each in flows.values()],
        "Sessions that end with no Luck Points": [f"{each.out_of_points:.0%}" for each in flows.values()],
        "Sessions that the Luck score lasts": [str(each.luck_lasts or "all") for each in flows.values()],
    }
    return {"campaign_table": "\n".join(f"| {' | '.join([label, *row])} |" for label, row in rows.items())}


def duels(rules: fe.Rulebook) -> dict[str, Chances]:
    """How often each build beats each other. Each joins first half the time, which settles ties on Quick."""
    fights = {
        (first, second): _fight(rules, _pc(rules, first), _pc(rules, second, "Rival", side="rivals"))
        for first, second in itertools.product(BUILDS, repeat=2)
    }
    names = {build: "-".join(map(str, build)) for build in BUILDS}
    return {
        names[a]: {names[b]: (fights[a, b].players + fights[b, a].npcs) / 2 for b in BUILDS} for a in BUILDS
    }


def ranking(table: dict[str, Chances]) -> Chances:
    """Each build's average against the other six, best first."""
    averages = {a: mean(chance for b, chance in row.items() if b != a) for a, row in table.items()}
    return dict(sorted(averages.items(), key=lambda pair: -pair[1]))


def _build_figures() -> dict[str, str]:
    written = duels(CORE)
    rankings = {"As written": ranking(written), "attribute_bonus": ranking(duels(ATTRIBUTE_BONUS))}
    return {"builds_grid": grid(written), "builds_chart": bars(rankings)}
