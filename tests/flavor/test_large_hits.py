import fortune_engine as fe
from helpers import after, npc, pc


def test_the_largest_rating_is_no_fault_of_the_flavors():
    rules = fe.load_rules("teen-adventure")
    ann = pc(rules, "Ann", gear=fe.Homebrew("Doom", rating=1_000_000))
    game = fe.new_game(rules, [ann, npc(rules, "Guard", template="night-watchman")])
    assert after(game, fe.Attack("ann", "guard"), [2, 1])["guard"].health == 5 - 2
