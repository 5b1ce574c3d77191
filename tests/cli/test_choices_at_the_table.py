"""A flavor's choice at the table."""

HEX = """
[[homebrew.edges]]
name = "Hex"
effects = [{ type = "ability", then = [{ type = "one-of", options = [
    { name = "Burn", then = [{ type = "deal-harm", amount = 4, aim = "foes" }] },
    { name = "Guard", then = [{ type = "boost", stat = "armor", add = 1, until = "hit" }] },
] }] }]
"""


def test_the_player_is_asked_even_when_the_first_option_is_the_best(table):
    game, out = table("hex|2|q", ann='edge = "Hex"', orc=HEX)
    assert "Ann has a choice from Hex." in out
    assert "Guard: you get +1 armor through the next hit that you take - Ann gets Hex\n" in out
    assert "gets Hex through the next hit that they take" in out
    assert game["orc"].health == 5
