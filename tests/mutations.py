"""Damaging plain data, and using whatever still loads. The property tests and the fuzzer share it."""

import contextlib
import copy

import fortune_engine as fe

ODDITIES = [
    *(None, True, False, 0, 1, 2, -1, 3, 99, 10**6, 2**62, -(2**62), 10**30, 1.5, float("nan")),
    *(
        "",
        " ",
        "3",
        "pc-1",
        "npc-1",
        "<gm>",
        "core:sword",
        "horror:dread",
        "x:y",
        "\ud800",
        "\x00",
        "a" * 3_000,
    ),
    *([], [[]], [1, 2], ["pc-1"], ["pc-1", "npc-1"], {}, {"name": "x"}, {"type": "hand"}),
]


def places(node):
    """Every (container, key) within some data."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    return [place for key in keys for place in ((node, key), *places(node[key]))]


def mutated(data, choose):
    """The data with one to three entries replaced, removed, doubled or swapped for another part of it."""
    data = copy.deepcopy(data)
    for _ in range(choose([1, 1, 2, 3])):
        everywhere = places(data)
        if not everywhere:
            break
        # A pending action is a small part of a save, and the part most worth damaging.
        pending = places(data["game"].get("stack")) if isinstance(data.get("game"), dict) else []
        container, key = choose(choose([everywhere, pending or everywhere]))
        how = choose(["replace", "replace", "alike", "alike", "remove", "double"])
        if how == "replace":
            container[key] = copy.deepcopy(choose(ODDITIES))
        elif how == "alike":
            alike = [other[at] for other, at in everywhere if type(other[at]) is type(container[key])]
            container[key] = copy.deepcopy(choose(alike))
        elif how == "double" and isinstance(container, list):
            container.append(copy.deepcopy(container[key]))
        else:
            del container[key]
    return data


def use(value, game):
    """Do with a loaded value what a tool would. Only a `FortuneError` may come of it."""
    fe.markdown(value)
    hash(value)
    fe.dumps(value)
    if isinstance(value, fe.Move):
        fe.play(game, value)
    elif isinstance(value, fe.Character):
        fe.play(game, fe.Join(value))
    elif isinstance(value, fe.Game):
        fe.dumps(fe.view(value, fe.GM))
        moves = fe.legal_moves(value, fe.GM)
        for move in (*moves[:4], *moves[-4:]):
            with contextlib.suppress(fe.FortuneError):
                after, events = fe.play(value, move, policy=fe.Spend(soak=True))
                list(map(str, events))
                fe.legal_moves(after, fe.GM)
