"""The example web app. Every response is checked against the app's own OpenAPI document."""

import json
import re
import runpy
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.openapi.models import OpenAPI
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator

import fortune_engine as fe
from fortune_engine import odds

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PARTY = """
[[characters]]
name = "Ann"
tough = 2
quick = 3
smart = 1
luck = 100
gear = "sword"

[[characters]]
name = "Bo"
tough = 2
quick = 2
smart = 2
"""
OGRE = '[[npcs]]\nname = "Ogre"\nmax_health = 77\n'
LURKER = '[[npcs]]\nname = "Lurker"\nhidden = true\n'
# With this seed Ann's first attack succeeds, so she is asked whether to add a degree.
SEED = 1
JSON = {"Content-Type": "application/json"}
ATTACK = {"type": "attack", "who": "ann", "targets": ["ogre"]}
BURN, ACCEPT = {"type": "add-degree", "burn": True}, {"type": "accept"}


class Host:
    """The app's file, run afresh as a new process would run it."""

    def __init__(self):
        self.client = TestClient(runpy.run_path(str(EXAMPLES / "web_app.py"))["app"])
        self.document = self.client.get("/openapi.json").json()

    def call(self, token, method, url, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = self.client.request(method, url, content=body and json.dumps(body), headers=JSON | headers)
        path = re.sub("^/sheets/.*", "/sheets/{who}", url.partition("?")[0])
        operation = self.document["paths"][path][method]
        self.check(operation["responses"][str(response.status_code)], response.json())
        if body and response.is_success:
            self.check(operation["requestBody"], body)
        return response

    def check(self, declared, value):
        schema = declared["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": self.document["components"]}).validate(value)

    def get(self, token, url):
        return self.call(token, "get", url).json()

    def post(self, token, url, **body):
        return self.call(token, "post", url, body).raise_for_status().json()

    def change(self, token, url, **body):
        return self.post(token, url, revision=self.get(token, "/view")["view"]["revision"], **body)

    def open(self, scene=PARTY + OGRE + LURKER, seats=("ann", "bo", None)):
        gm = self.post(None, "/campaigns", scene=scene)["token"]
        return gm, *(self.post(gm, "/seats", who=who)["token"] for who in seats)


@pytest.fixture
def database(tmp_path, monkeypatch):
    """All that it holds."""
    new_game = fe.Scene.new_game
    monkeypatch.setattr(fe.Scene, "new_game", lambda scene: new_game(scene, seed=SEED))
    monkeypatch.setenv("FORTUNE_DATABASE", str(tmp_path / "campaigns.db"))
    with closing(sqlite3.connect(tmp_path / "campaigns.db")) as db:
        yield lambda: list(db.iterdump())


@pytest.fixture
def host(database):
    return Host()


def test_the_document_names_every_shape_and_has_no_loose_end(host):
    OpenAPI.model_validate(host.document)
    schemas = host.document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(host.document))) <= schemas.keys()
    assert schemas["Play"]["properties"]["move"] == {"$ref": "#/components/schemas/Move"}
    assert schemas["Move"]["discriminator"]["mapping"]["attack"].endswith("/AttackMove")
    assert schemas["Event"]["discriminator"]["mapping"]["hurt"].endswith("/HurtEvent")
    assert "pending" in schemas["View"]["properties"]
    assert "gear" in schemas["Sheet"]["properties"]
    assert not [name for name, each in schemas.items() if each.get("additionalProperties") is True]
    assert host.document["paths"]["/moves"]["post"]["operationId"] == "play"


def test_the_adventure_is_played_on_the_apps_own_advice(host):
    first, *later = (path.read_text() for path in sorted(EXAMPLES.glob("adventure/*.toml")))
    party = ["berrin", "ilsa", "brother-odo"]
    gm, watcher, *players = host.open(first, [None, *party])
    for scene in (None, *later):
        if scene:
            host.change(gm, "/scenes", scene=scene)
        start = next(each["move"] for each in host.get(gm, "/moves") if each["label"] == "Start encounter")
        host.change(gm, "/moves", move=start)
        for _ in range(2):
            view = host.change(gm, "/autoplay")["view"]
            if (who := view["pending"]["who"] if view["pending"] else view["turn"]) in party:
                token = players[party.index(who)]
                host.change(token, "/moves", move=host.get(token, "/advice")[0]["move"])
        if host.get(gm, "/view")["view"]["pending"]:
            host.change(gm, "/moves", move={"type": "cancel"})
    story = "\n".join(host.get(watcher, "/view?since=0")["story"])
    assert "surprised: Berrin, Brother Odo and Ilsa" in story
    assert story.index("The Crypt") < story.index("Sexton is revealed") == story.index("Sexton")
    assert "Bell Clapper" in [each["name"] for each in host.get(gm, "/sheets/Toll Troll")["gear"]]


def test_secrets_change_nothing_that_a_player_or_a_watcher_gets(host):
    def evening(npcs):
        gm, ann, _, watcher = host.open(PARTY + npcs)
        host.change(gm, "/moves", move={"type": "start-encounter"})
        urls = ["/view?since=0", "/moves", "/advice", "/sheets/ogre", "/sheets/lurker", "/sheets/lurkr"]
        aimed = {"revision": 1, "move": ATTACK | {"targets": ["lurker"]}}
        got = [host.get(token, url) for token in (ann, watcher) for url in urls]
        return got, host.call(ann, "post", "/moves", aimed).json()

    assert evening(OGRE) == evening(OGRE.replace("77", "3") + 'gear = "heavy-armor"\n' + LURKER)


def test_only_the_gm_learns_an_npcs_health(host):
    gm, ann, *_ = host.open()
    host.change(ann, "/moves", move=ATTACK)
    told = host.change(ann, "/moves", move=ACCEPT)
    (hurt,) = (event for event in told["events"] if event["type"] == "hurt")
    assert hurt["health"] is None
    assert f"(health {77 - hurt['damage']})" in host.get(gm, "/view?since=1")["story"][-1]
    assert host.get(ann, "/view?since=1") == told


def test_a_player_whose_pc_has_left_only_watches(host):
    gm, _, bo, watcher = host.open()
    host.change(gm, "/moves", move={"type": "leave", "who": "bo"})
    assert host.get(bo, "/view?since=0") == host.get(watcher, "/view?since=0")


def test_what_is_refused_has_a_code_and_changes_nothing(host, database):
    gm, ann, bo, watcher = host.open()
    before, now = database(), {"revision": 0}
    for token, url, body, status, code in [
        (None, "/moves", now | {"move": ATTACK}, 401, "no-seat"),
        ("guess", "/moves", now | {"move": ATTACK}, 401, "no-seat"),
        (bo, "/moves", now | {"move": ATTACK}, 403, "wrong-seat"),
        (watcher, "/moves", now | {"move": ATTACK}, 403, "wrong-seat"),
        (ann, "/moves", now | {"move": {"type": "reseed"}}, 403, "wrong-seat"),
        (ann, "/seats", {"who": "bo"}, 403, "wrong-seat"),
        (ann, "/scenes", now | {"scene": OGRE}, 403, "wrong-seat"),
        (ann, "/autoplay", now, 403, "wrong-seat"),
        (ann, "/rewind", now | {"to": 0}, 403, "wrong-seat"),
        (ann, "/moves", {"revision": 7, "move": ATTACK}, 409, "stale"),
        (ann, "/moves", {"move": ATTACK}, 422, "bad-request"),
        (ann, "/moves", now | {"move": ATTACK, "\ud800": 1}, 422, "bad-request"),
        (ann, "/moves", now | {"move": {"type": "dance"}}, 422, "bad-save"),
        (ann, "/moves", now | {"move": ATTACK | {"targets": ["\ud800"]}}, 422, "bad-save"),
        (ann, "/moves", now | {"move": ATTACK | {"far": True}}, 422, "out-of-reach"),
        (ann, "/moves", now | {"move": ACCEPT}, 422, "nothing-pending"),
        (gm, "/seats", {"who": "ogre"}, 422, "bad-value"),
        (gm, "/seats", {"who": "nobody"}, 422, "unknown-name"),
        (gm, "/rewind", now | {"to": 5}, 422, "bad-value"),
        (gm, "/rewind", now | {"to": 10**30}, 422, "bad-request"),
        (gm, "/scenes", now | {"scene": '[[npcs]]\nname = "Ann"'}, 422, "bad-scene"),
        (None, "/campaigns", {"scene": f'flavors = ["./mine.toml"]\n{OGRE}'}, 422, "bad-scene"),
    ]:
        response = host.call(token, "post", url, body)
        assert (response.status_code, response.json()["code"]) == (status, code), body
    assert database() == before


def test_a_refusal_comes_in_parts_for_translating(host):
    _, ann, *_ = host.open()
    problem = host.call(
        ann, "post", "/moves", {"revision": 0, "move": ATTACK | {"weapon": "sword", "far": True}}
    ).json()
    assert "Sword" in problem["fields"].values()
    assert problem["template"].format_map(problem["fields"]) == problem["message"]


def test_campaigns_keep_their_own_games(host):
    (_, ann, *_), (other, *_) = host.open(), host.open()
    before = host.get(other, "/view?since=0")
    host.change(ann, "/moves", move=ATTACK)
    assert host.get(other, "/view?since=0") == before


def test_a_rewind_takes_moves_back_and_old_revisions_stay_stale(host):
    gm, ann, *_ = host.open()
    asked = host.change(ann, "/moves", move=ATTACK)["view"]
    host.change(ann, "/moves", move=BURN)
    host.change(gm, "/rewind", to=1)
    since = host.get(ann, "/view?since=1")
    assert since["view"] == asked | {"revision": 3}
    assert [event["type"] for event in since["events"]] == ["luck-changed", "rewound"]
    assert host.change(gm, "/rewind", to=2)["view"]["characters"][0]["luck"]["score"] == 99
    assert host.call(ann, "post", "/moves", {"revision": 1, "move": BURN}).status_code == 409


def test_a_huge_body_is_refused_before_it_is_read(host):
    def chunks():
        raise AssertionError("The body was read.")
        yield

    assert host.call(None, "post", "/campaigns", {"scene": "#" * 2_000_001}).json()["code"] == "too-large"
    assert host.client.post("/campaigns", content=chunks()).status_code == 413


def test_a_request_that_is_at_work_holds_up_no_other(host, monkeypatch):
    (gm, *_), (other, ann, *_), autoplay, answers = host.open(), host.open(), odds.autoplay, []

    def slow(*arguments):
        answers.extend([Host().get(other, "/view"), Host().change(ann, "/moves", move=ATTACK)])
        return autoplay(*arguments)

    monkeypatch.setattr(odds, "autoplay", slow)
    host.change(gm, "/autoplay")
    assert [each["view"]["revision"] for each in answers] == [0, 1]


def test_two_hosts_on_one_database_take_each_revision_once(host):
    _, ann, *_ = host.open()
    host.change(ann, "/moves", move=ATTACK)
    # Both start in mid-decision, and share nothing but the file.
    hosts = [Host(), Host()]
    with ThreadPoolExecutor() as pool:
        for revision in range(1, 11):
            body = {"revision": revision, "move": BURN}
            sent = [pool.submit(each.call, ann, "post", "/moves", body) for each in hosts]
            assert sorted(each.result().status_code for each in sent) == [200, 409]
    assert host.get(ann, "/sheets/ann")["luck"]["score"] == 100 - 10
