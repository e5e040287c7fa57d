"""A bot for the arena: gamble-chess arena docs/programmers/examples/grabber.py:Grabber random"""

from app.rules import apply, imagine

WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 100}


class Grabber:
    def __init__(self, random):
        self.random = random

    def choose(self, observation):
        guess = self.random.sample(observation.unseen, observation.opponent_hand_size)
        state = imagine(observation, guess)

        def lead_after(action):
            after = apply(state, action)
            white = sum(WORTH.get(piece, 0) - WORTH.get(piece.swapcase(), 0) for piece in after.board)
            return (-white if observation.seat else white) + self.random.random()

        return max(observation.legal, key=lead_after)
