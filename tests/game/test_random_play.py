"""Random legal moves under random house rules, and what must hold after each."""

import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import duel, leaves, npc, plugin

SECRET = "Hidden"
CONTENT = (
    fl.Counter("grit", "Grit", maximum=3, effects=fl.Reaction(redraw=True, cost=fl.Price(counter="grit"))),
    fl.Condition("stunned", "Stunned", helpless=True),
    fl.Condition(
        "maimed", "Maimed", wound=True, effects=[fl.Disadvantage(), fl.On("turn-end", fl.DealHarm())]
    ),
    fl.Npc("wolf", "Wolf", quick=3, counters={"grit": 1}),
    fl.Edge(
        "leader", "Leader", effects=[fl.Advantage(), fl.BonusGreens(reach="allies"), fl.Reaction(soak=1)]
    ),
    fl.Power(
        "magic",
        "Magic",
        effects=[
            fl.Ability("Call", then=fl.Summon("wolf", limit=2)),
            fl.Ability(
                "Hex",
                attribute="smart",
                then=fl.CallCheck(
                    "tough",
                    aim="foes",
                    beat_greens=True,
                    failure=fl.AddCondition("stunned", turns=1, aim="target"),
                ),
                otherwise=fl.ChangeFortune(good=-1, bad=1),
            ),
        ],
    ),
    fl.Gear(
        "gun",
        "Gun",
        rating=2,
        ranged=True,
        uses=2,
        effects=[
            fl.Ability("Reload", cost=fl.Price(), then=fl.Refill()),
            fl.On("hit-dealt", [fl.AddCondition("maimed", aim="target"), fl.MoveCounter("grit")]),
        ],
    ),
    fl.Hindrance("doomed", "Doomed", effects=[fl.Disadvantage(situation="attack"), fl.On("down", fl.Slay())]),
    fl.Gear(
        "horn",
        "Horn",
        effects=[
            fl.Ability(
                "Blare",
                recharge="rest",
                uses=2,
                then=fl.OneOf(
                    [
                        fl.May(fl.Pick("foes", fl.MakeAttack(), times=2, optional=True), name="Charge"),
                        fl.May(fl.Boost("quick", add=1, aim="allies", until="hit"), name="Rally"),
                        fl.May(fl.Summon("wolf", until="rest"), name="Howl"),
                    ]
                ),
            ),
            fl.Reaction("Jeer", to="draw", whose="foe", redraw=True, greens=-1, recharge="turn-start"),
            fl.On("hurt", fl.May(fl.RestoreHealth(aim="target"), recharge="encounter"), whose="allies"),
            fl.On("rest", fl.AddCondition("stunned", until="hurt")),
        ],
    ),
    fl.Gear("hidden-plate", f"{SECRET} Plate", armor=1),
    fl.Edge(
        "hidden-knack",
        f"{SECRET} Knack",
        effects=[
            fl.BonusGreens(),
            fl.Damage(),
            fl.Disadvantage(reach="opponent"),
            fl.On("turn-start", fl.RestoreHealth()),
            fl.On("hit-taken", fl.May(fl.Boost("advantage", add=-1, aim="target", until="check"))),
            fl.On("hit-dealt", fl.May(cost=fl.Price(good=1), otherwise=fl.DealHarm(), aim="target")),
        ],
    ),
)
SWITCHES = [field.name for field in attrs.fields(fe.HouseRules) if field.type is bool]
HOUSE_RULES = st.fixed_dictionaries(
    dict.fromkeys(SWITCHES, st.booleans()), optional={"deck": st.just([-2, -2, -1, 1, 2, 2])}
)
PC = st.fixed_dictionaries(
    {
        "luck": st.sampled_from([42, 100, 12, 0, None]),
        "fortune": st.builds(fe.Fortune, st.integers(0, 2), st.integers(0, 2)),
    }
)
PLAYERS = ("ann", "bob")
PLACE = st.integers(0, 10_000)
RENAMED = fe.load_rules(
    plugins=[
        plugin(
            "test",
            *(attrs.evolve(entry, id=f"new-{entry.id}") for entry in CONTENT),
            renamed={entry.id: f"new-{entry.id}" for entry in CONTENT},
        )
    ]
)


def gm_moves(game, who):
    return [
        fe.Harm(who, 4, direct=False),
        fe.Kill(who, may_cheat=True),
        fe.StartEncounter(surprised=who),
        fe.SetCondition(who, "stunned", turns=2),
        fe.SetCondition(who, "maimed"),
        fe.ClearCondition(who, "maimed"),
        fe.Give(who, gear="gun"),
        fe.Take(who, gear="gun"),
        fe.Correct(who, "bad-fortune", 2),
        fe.Correct(who, "health", 1),
        fe.Correct(who, "luck-points", 0),
        fe.AwardLuck(who, "a plan"),
        fe.EnterEncounter(who),
        fe.Withdraw(who),
        fe.Join(npc(game.rules, "Coward", flees_when="self.hurt or count(allies) < 2")),
        fe.Join(npc(game.rules, "Imp", quick=4)),
        fe.Join(npc(game.rules, "Imp", id="imp-2")),
        *(fe.Join(fe.rename_character(c, id="guest")) for c in game if c.id == who and not c.npc),
        fe.Leave(who),
        fe.Reseed(5),
        fe.Rest(),
        fe.NewSession(),
        fe.EndEncounter(),
        fe.Cancel(),
    ]


def other_moves(who):
    return [
        fe.BurnLuck(who, 7, "a wish"),
        fe.ChangeStory(who, "a rope"),
        fe.D100Test(who, 50),
        fe.LuckTest(who),
        fe.Attack(who, ["orc", "elf"]),
        fe.Use(who, "hex"),
        fe.Heal(who, who),
        fe.EndTurn(),
        fe.Accept(),
        fe.Redraw(),
        fe.Redraw(payer=who),
        fe.Soak(payer=who),
        fe.Reroll(),
        fe.AddDegree(burn=True),
        fe.NegateCritical(),
        fe.IgnoreWound(),
        fe.CheatDeath(),
        fe.PermitCheatDeath(),
        fe.React("grit"),
        fe.BringIn("doomed"),
        fe.Choose("howl"),
        fe.Choose(who),
        fe.HandOver(who, "bob", "horn"),
        fe.Drew([1, 1]),
    ]


def books(game):
    entries = Counter()
    for c in game:
        entries.update({(c.id, "good-fortune"): c.fortune.good, (c.id, "bad-fortune"): c.fortune.bad})
        if c.luck:
            entries.update({(c.id, "luck-points"): c.luck.points, (c.id, "luck"): c.luck.score})
    return entries


def entries_of(event):
    if isinstance(event, ev.FortuneChanged):
        return {(event.who.id, f"{event.pool}-fortune"): event.change}
    if isinstance(event, ev.LuckChanged):
        return {(event.who.id, "luck-points"): event.change, (event.who.id, "luck"): -event.burned}
    if isinstance(event, ev.Corrected):
        return {(event.who.id, event.number): event.value - event.before}
    return {}


def snapshot(game):
    return repr((game.characters, game.revision, game.round, game.turn, game.order, game.pending))


class Table(RuleBasedStateMachine):
    @initialize(house=HOUSE_RULES, ann=PC, bob=PC, seed=PLACE, fighting=st.booleans())
    def sit_down(self, house, ann, bob, seed, fighting):
        cast = duel(
            *CONTENT,
            ann=ann | {"edge": "magic", "gear": ["grenade", "horn"]},
            bob=bob | {"edge": "leader", "hindrance": "doomed", "gear": "gun", "counters": {"grit": 2}},
            orc={"edge": "hidden-knack", "gear": ["hidden-plate", "sword"]},
            elf={"edge": "magic", "gear": ["gun", "horn"]},
            **house,
        )
        self.deal = lambda: fe.new_game(cast.rules, cast, seed=seed)
        self.game, self.past, self.log = self.deal(), [], []
        if fighting:
            self.play(fe.StartEncounter(), fe.GM)

    def play(self, move, seat):
        before, seen = self.game, snapshot(self.game)
        self.game, told = fe.play(before, move, by=seat, revision=before.revision)
        events = self.game.latest.events
        self.log.append(self.game.latest)
        assert told == self.game.latest.seen_by(seat)
        self.past.append((before, seen, move, events))
        cast = [*before, move.character] if isinstance(move, fe.Join) else before
        old, new, expected = books(cast), books(self.game), books(cast)
        for event in events:
            expected.update(entries_of(event))
        assert new == Counter({key: expected[key] for key in new}), "every point shows in the events"
        assert all(new[key] <= old[key] for key in new if key[1] == "luck"), "Luck never rises"
        self.check_control(before)
        if seat is not fe.GM:
            self.check_player(seat, before, move, events)
        for player in filter(self.game.__contains__, PLAYERS):
            self.check_secrets(player, fe.view(self.game, player), self.game.latest.seen_by(player))

    def check_player(self, player, before, move, events):
        assert not any(type(move) is type(each) for each in gm_moves(before, player))
        assert not isinstance(move, fe.PermitCheatDeath)
        for event in events:
            for (who, number), change in entries_of(event).items():
                if change < 0 and event.reason != "an effect":
                    assert (who, number != "bad-fortune") == (player, True), "nobody spends what is another's"

    def check_control(self, before):
        seats = {c.id: c.controller for c in before}
        for c in self.game:
            if c.id in seats and not c.summoner:
                assert c.controller in (seats[c.id], fe.GM), "no seat gains another's character"
            elif not c.npc:
                assert c.controller == c.id, "a PC who joins is their own"

    def check_secrets(self, player, *shown):
        for leaf in leaves(shown):
            assert not isinstance(leaf, fe.Rng | bytes | fe.Game)
            assert not (isinstance(leaf, str) and SECRET.lower() in leaf.lower())
            if isinstance(leaf, fe.Character):
                assert not leaf.npc or leaf.controller == player
            if isinstance(leaf, ev.Hurt | ev.Healed) and leaf.who.id == "orc":
                assert leaf.health is None

    def seats(self):
        return [*filter(self.game.__contains__, PLAYERS), fe.GM]

    @rule(places=st.lists(PLACE, min_size=3, max_size=3))
    def make_legal_moves(self, places):
        for place in places:
            moves = [(move, seat) for seat in self.seats() for move in fe.legal_moves(self.game, seat)]
            self.play(*moves[place % len(moves)])

    @precondition(lambda self: self.game.pending)
    @rule(place=PLACE)
    def take_an_option(self, place):
        pending = self.game.pending
        self.play(pending.options[place % len(pending.options)].move, pending.who)

    @precondition(lambda self: self.game.characters)
    @rule(about=PLACE, place=PLACE)
    def try_any_move_from_every_seat(self, about, place):
        game, seen = self.game, snapshot(self.game)
        who = game.characters[about % len(game.characters)].id
        moves = gm_moves(game, who) + other_moves(who)
        move = moves[place % len(moves)]
        for seat in self.seats():
            foretold = fe.why_not(game, move, by=seat)
            if foretold is None:
                return self.play(move, seat)
            with pytest.raises(type(foretold)):
                fe.play(game, move, by=seat)
            assert snapshot(game) == seen, "a refused move changes nothing"
            assert seat is fe.GM or SECRET not in str(foretold)
        return None

    @invariant()
    def health_and_pools_stay_in_range(self):
        for c in self.game:
            assert 0 <= c.health <= c.max_health
            assert min(c.fortune.good, c.fortune.bad) >= 0
            assert not c.npc or (c.fortune, c.luck) == (fe.Fortune(), None)
            assert c.luck is None or 0 <= c.luck.points <= c.luck.score // 10
            assert 0 <= c.counter("grit") <= 3
            assert all(item.uses in (None, 0, 1, 2) for item in c.gear)
            assert all(who in (None, fe.GM) or who in self.game for who in (c.summoner, c.controller))

    @invariant()
    def every_option_works(self):
        if pending := self.game.pending:
            assert pending.options[0].move == fe.Accept()
            assert len(pending.options) > 1
            for option in pending.options:
                assert fe.play(self.game, option.move, by=pending.who)[0].revision == self.game.revision + 1
        elif self.game.turn:
            assert self.game[self.game.turn].standing

    @invariant()
    def labels_offered_together_differ(self):
        for seat in self.seats():
            labels = [fe.label(self.game, move) for move in fe.legal_moves(self.game, seat)]
            assert len(set(labels)) == len(labels)

    @invariant()
    def a_save_plays_on_the_same_under_renamed_content(self):
        if not self.game.pending:
            return
        games = [self.game, fe.loads(fe.dumps(self.game), RENAMED)]
        while games[0].pending:
            old, new = (list(map(str, game.pending.options)) for game in games)
            assert new == old
            played = [fe.play(game, game.pending.options[game.revision % len(old)].move) for game in games]
            games, (told, retold) = zip(*played, strict=True)
            assert list(map(str, retold)) == list(map(str, told))
        assert games[1].characters == fe.loads(fe.dumps(games[0]), RENAMED).characters

    def teardown(self):
        if not hasattr(self, "game"):
            return
        replay = self.deal()
        for game, seen, move, events in self.past:
            assert snapshot(game) == seen, "an old game never changes"
            assert (replay, hash(replay)) == (game, hash(game)), "one seed gives one game"
            replay, again = fe.play(replay, move)
            assert again == events
        assert fe.replay(self.deal(), self.log) == self.game
        copy = pickle.loads(pickle.dumps(self.game))
        assert (copy, hash(copy)) == (replay, hash(replay))


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=50, stateful_step_count=30)
