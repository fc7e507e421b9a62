"""A free-for-all bot that defends, expands, and once a round marches on the weakest opponent."""

import generals_rs as gr


class Bot:
    def __init__(self) -> None:
        self.tracker = gr.Tracker()
        self.march: list[gr.Action] = []

    def observe(self, seen: gr.Observation) -> None:
        self.tracker.observe(seen)

    def act(self, seen: gr.Observation) -> gr.Action:
        plan, action = self.decide(self.tracker.remembered())
        if seen.explanation:
            seen.explanation.choose(plan)
            seen.explanation.draw("march", self.march)
            for seat in seen.opponents:
                seen.explanation.layer("generals", self.tracker.heat(seat))
        return action

    def decide(self, board: gr.Observation) -> tuple[str, gr.Action]:
        if board.turn < 50:
            return "open", gr.plan_opening(board, effort="fast").action
        if (defence := gr.defence(board)) and defence.slack == 0:
            self.march = []
            return "defend", defence.action
        if board.turn >= 150 and board.turn % 50 == 0:
            prey = min(board.opponents, key=lambda seat: board.arrays()["army"][seat])
            if target := self.tracker.guess(prey):
                self.march = gr.gather(board, target, turns=35).moves
        if self.march:
            return "attack", self.march.pop(0)
        return "expand", gr.plan_round(board).action


if __name__ == "__main__":
    gr.run(Bot())
