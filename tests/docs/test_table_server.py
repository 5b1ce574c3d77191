"""The example host: seats, buttons, policies and undo, and real processes that race and die."""

import runpy
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import fortune_engine as fe

PROGRAM = Path(__file__).parents[2] / "docs" / "examples" / "table_server.py"
Server = runpy.run_path(str(PROGRAM))["Server"]

SCENE = """
[[characters]]
name = "Ann"
tough = 2
quick = 3
smart = 1
luck = 100
gear = ["sword"]

[[characters]]
name = "Bo"
tough = 2
quick = 2
smart = 2

[[npcs]]
name = "Ogre @everyone"
id = "ogre"
max_health = 77
"""
# With this seed Ann's first attack succeeds, so she is asked whether to add a degree.
SEED = 1
ACCEPT, BURN_FOR_A_DEGREE = 1, 3


@pytest.fixture
def server(tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE)
    server = Server(str(tmp_path / "tables.db"), fe.read_scene(SCENE), seed=SEED)
    for table in ("red", "blue"):
        for text in ("open", "seat amy ann", "seat ben bo"):
            server.handle(table, "gil", text)
    with closing(server.db):
        yield server


@pytest.fixture
def start(server, tmp_path):
    """Start a process on the same database, and wait until it answers."""
    with ExitStack() as stack:

        def start():
            command = [sys.executable, "-X", "utf8", PROGRAM, tmp_path / "tables.db", tmp_path / "scene.toml"]
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            assert ask(process, "red gil look")
            return process

        yield start


def send(process, line):
    process.stdin.write(line + "\n")
    process.stdin.flush()


def receive(process):
    lines = []
    while line := process.stdout.readline().strip():
        lines.append(line)
    return "\n".join(lines)


def ask(process, line):
    send(process, line)
    return receive(process)


def race(processes, line):
    for process in processes:
        send(process, line)
    return [receive(process) for process in processes]


def said(server, user, text, table="red"):
    return "\n".join(server.handle(table, user, text)[user])


def test_tables_keep_their_own_games_and_seats(server):
    before = server.game("blue")
    server.handle("red", "amy", "attack ann ogre")
    assert server.game("red").revision == 1
    assert server.game("blue") == before

    server.handle("green", "amy", "open")
    assert "77/77" in said(server, "amy", "look", "green")
    assert "no seat" in said(server, "gil", "look", "green")
    assert "no seat" in said(server, "eve", "open", "green")


def test_only_the_gm_sees_an_npcs_health_and_nobody_is_pinged(server):
    server.handle("red", "amy", "attack ann ogre")
    replies = server.handle("red", "amy", f"press 1 {ACCEPT}")
    health = str(server.game("red")["ogre"].health)
    assert health != "77"
    assert {user for user, lines in replies.items() if health in "".join(lines)} == {"gil"}
    for lines in replies.values():
        assert "Ogre" in "".join(lines)
        assert "@everyone" not in "".join(lines)


def test_buttons_go_to_the_player_and_the_gm(server):
    replies = server.handle("red", "amy", "attack ann ogre")
    assert {user for user, lines in replies.items() if "`press 1 1`" in "".join(lines)} == {"amy", "gil"}
    assert "not Bo" in said(server, "ben", f"press 1 {BURN_FOR_A_DEGREE}")
    server.handle("red", "gil", f"press 1 {ACCEPT}")
    assert server.game("red").pending is None


@pytest.mark.parametrize(
    "text",
    [
        *("attack ann ogre", "attack ogre ann", "start", "reseed", "undo", "seat eve ann", "open"),
        *("", "dance", "policy wild", "attack bo nobody", "press 0 1", "press x 1", f"press {'9' * 5000} 1"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refused_message_changes_nothing_and_only_its_sender_hears(server, text):
    before = list(server.db.iterdump())
    assert list(server.handle("red", "ben", text)) == ["ben"]
    assert list(server.db.iterdump()) == before


def test_a_second_click_is_refused_as_stale(server):
    server.handle("red", "amy", "attack ann ogre")
    server.handle("red", "amy", f"press 1 {BURN_FOR_A_DEGREE}")
    assert "meant for revision 1" in said(server, "amy", f"press 1 {BURN_FOR_A_DEGREE}")
    server.handle("red", "amy", f"press 2 {ACCEPT}")
    assert "meant for revision 1" in said(server, "amy", f"press 1 {BURN_FOR_A_DEGREE}")
    assert server.game("red")["ann"].luck.score == 99


def test_a_policy_answers_for_its_own_seat_and_table(server):
    server.handle("red", "amy", "policy hoard")
    server.handle("blue", "ben", "policy hoard")
    for table in ("red", "blue"):
        server.handle(table, "amy", "attack ann ogre")
    assert server.game("red").pending is None
    assert server.game("red")["ogre"].health < 77
    assert server.game("blue").pending.who == "ann"


def test_undo_goes_back_a_move_at_a_time_and_old_buttons_stay_stale(server):
    server.handle("red", "amy", "attack ann ogre")
    server.handle("red", "amy", f"press 1 {BURN_FOR_A_DEGREE}")
    server.handle("red", "gil", "undo")
    assert "meant for revision 1" in said(server, "amy", f"press 1 {BURN_FOR_A_DEGREE}")
    assert server.game("red")["ann"].luck.score == 100
    assert server.game("red").pending.who == "ann"

    server.handle("red", "gil", "undo")
    assert server.game("red").pending is None
    assert "nothing to undo" in said(server, "gil", "undo")


def test_two_processes_that_press_each_button_at_once_pay_once(server, start):
    server.handle("red", "amy", "attack ann ogre")
    processes = [start(), start()]
    for revision in range(1, 31):
        replies = race(processes, f"red amy press {revision} {BURN_FOR_A_DEGREE}")
        assert sorted("meant for revision" in reply for reply in replies) == [False, True]
    assert server.game("red")["ann"].luck.score == 100 - 30


def test_two_processes_that_move_at_once_lose_no_move(server, start):
    server.handle("red", "ben", "policy hoard")
    expected, processes = server.game("red"), [start(), start()]
    for _ in range(30):
        race(processes, "red ben check bo smart")
    for _ in range(60):
        expected, _ = fe.play(expected, fe.Check("bo", "smart"), policy=fe.Spend())
    assert server.game("red") == expected


def test_a_process_killed_in_mid_decision_is_resumed_by_the_next(server, start):
    expected = server.game("red")
    for move in (fe.Attack("ann", "ogre"), fe.AddDegree(burn=True), fe.Accept()):
        expected, _ = fe.play(expected, move)

    first = start()
    shown = ask(first, "red amy attack ann ogre")
    first.kill()
    first.wait()

    second = start()
    resumed = ask(second, "red amy look")
    assert f"`press 1 {BURN_FOR_A_DEGREE}`" in resumed
    assert resumed in shown
    ask(second, f"red amy press 1 {BURN_FOR_A_DEGREE}")
    ask(second, f"red amy press 2 {ACCEPT}")
    assert server.game("red") == expected
