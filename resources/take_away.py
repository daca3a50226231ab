"""A game of your own: take one, two or three sticks; whoever takes the last one loses.

Try it with `treeviz --game take_away.py`.
"""

title = "Take-away"
players = ("Ann", "Bob")  # MAX, then MIN
initial = (6, "Ann")  # any hashable value: here the sticks left, and who moves


def to_move(state):
    return state[1]


def moves(state):
    sticks, player = state
    other = "Bob" if player == "Ann" else "Ann"
    return [(f"take {n}", (sticks - n, other)) for n in (1, 2, 3) if n <= sticks]


def utility(state):
    return 1 if state[1] == "Ann" else -1  # the other player took the last stick


# The rest is optional.
weights = {"trap": 1}


def features(state):
    trapped = state[0] % 4 == 1
    return {"trap": (-1 if state[1] == "Ann" else 1) * trapped}


def picture(state):
    return f"{state[0]} left"


def parse(text):
    return int(text), "Ann"
