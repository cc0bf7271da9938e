"""Finishes the first lesson by a beam search over snapshots, and saves the run as lesson.qekr."""

import math
from typing import NamedTuple

import qek

BEAM_WIDTH = 12
TICKS_PER_MOVE = 8
MOST_MOVES = 200
MOVES = [
    qek.Command(0, 0, forward=True),
    qek.Command(0, 0, forward=True, jump=True),
    qek.Command(0, -math.pi / 2, forward=True, jump=True, fire=True),
]


class Branch(NamedTuple):
    saved: qek.Snapshot
    runner: qek.Player


def promise(branch: Branch) -> float:
    """The lane runs along -z, and it climbs."""
    return 2 * branch.runner.position.y - branch.runner.position.z


def solve(sim: qek.Sim, me: int) -> qek.Player:
    """Leaves the sim at the finish."""
    beam = [Branch(sim.snapshot(), sim.player(me))]
    for _ in range(MOST_MOVES):
        branches = {}
        for branch in beam:
            for move in MOVES:
                sim.restore(branch.saved)
                for _ in range(TICKS_PER_MOVE):
                    sim.step({me: move})
                runner = sim.player(me)
                if runner.run_phase == "finished":
                    return runner
                branches[runner.position] = Branch(sim.snapshot(), runner)  # one to a place
        beam = sorted(branches.values(), key=promise, reverse=True)[:BEAM_WIDTH]
    raise SystemExit("no way was found")


if __name__ == "__main__":
    lesson = qek.Sim("lesson", record=True)
    winner = solve(lesson, lesson.join("search"))
    lesson.save_recording("lesson.qekr")
    print(f"finished in {winner.run_milliseconds / 1000} s")
