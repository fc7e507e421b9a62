"""Clones `human`, improves the clone by self-play with PPO, exports it to ONNX, and evaluates what it exported."""

import argparse
import copy
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import generals_rs as gr
from network import FEATURES, Actor, Critic, Exported, Moves, find_moves
from play import DTYPE, load_policy

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
MAX_TURNS, BATCH = 800, 256
CLONING_SHARE, CLONING_TURNS, CLONING_PASSES = 0.25, 256, 2
PPO_TURNS, LAMBDA, CLIP, ENTROPY = 48, 0.93, 0.2, 0.003
# PPO undoes a clone if its critic knows nothing, so the first rounds fit the critic alone.
CRITIC_ROUNDS, ROUNDS_PER_RIVAL = 10, 20


def tensor(array: np.ndarray) -> Tensor:
    return torch.as_tensor(array, device=DEVICE)


def moves_of(observations: gr.Arrays) -> Moves:
    return find_moves(**{name: tensor(array) for name, array in observations.items()})


def pick(rows: Tensor, choices: Tensor) -> Tensor:
    return rows.gather(1, choices[:, None])[:, 0]


def draw(log_chances: Tensor) -> Tensor:
    return torch.multinomial(log_chances.exp(), 1)[:, 0]


def policy_of(actor: Actor) -> gr.Policy:
    @torch.no_grad()
    def policy(observations: gr.Arrays) -> np.ndarray:
        moves = moves_of(observations)
        return pick(moves.actions, draw(actor(moves))).cpu().numpy()

    return policy


def batches(turns: Sequence[tuple[Tensor, ...]], is_used: Tensor) -> Iterator[tuple[Moves, list[Tensor]]]:
    """Shuffles what was kept of each turn: the fields of its moves, and then anything else."""
    columns, rows = [torch.cat(column) for column in zip(*turns, strict=True)], is_used.nonzero()[:, 0]
    for some in torch.split(rows[torch.randperm(len(rows))], BATCH):
        batch = [column[some] for column in columns]
        yield Moves(*batch[:4]), batch[4:]


def rounds(minutes: float) -> Iterator[tuple[int, float]]:
    """Counts rounds until the time is up, each with the share of it that is left. There is at least one."""
    start, number, left = time.monotonic(), 0, 1.0
    while left > 0:
        yield number, left
        number, left = number + 1, 1 - (time.monotonic() - start) / (60 * minutes)


def learn(optimiser: torch.optim.Optimizer, loss: Tensor, rate: float) -> None:
    optimiser.param_groups[0]["lr"] = rate
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
    optimiser.step()


def clone(actor: Actor, games: int, minutes: float) -> None:
    pool = {"expander": 1, "hunter": 1, "raider": 1, "economist": 1}
    env = gr.VecEnv("competition", games, pool, features=FEATURES, dtype=DTYPE, teacher="human", max_turns=MAX_TURNS)
    optimiser = torch.optim.Adam(actor.parameters())
    observations, info = env.reset(seed=1_000_000)
    for number, left in rounds(minutes):
        turns: list[tuple[Tensor, ...]] = []
        for _ in range(CLONING_TURNS):
            moves = moves_of(observations)
            turns.append((*moves, moves.is_legal & (moves.actions == tensor(info["teacher"])[:, None])))
            observations, *_, info = env.step(info["teacher"])
        # The teacher may move a stack that is not among the choices.
        is_offered, agreements = torch.cat([turn[-1].any(1) for turn in turns]), []
        for _ in range(CLONING_PASSES):
            for moves, [is_taught] in batches(turns, is_offered):
                log_chances, taught = actor(moves), is_taught.byte().argmax(1)
                learn(optimiser, functional.nll_loss(log_chances, taught), 4e-3 * max(left, 0.1))
                agreements.append((log_chances.argmax(1) == taught).float().mean().item())
        print(f"Cloning, round {number}: copies {np.mean(agreements):.0%} of the moves on offer", flush=True)


def advantages(rewards: Tensor, values: Tensor, has_ended: Tensor) -> Tensor:
    """By turn and game. `values` and `has_ended` have one more turn than `rewards`."""
    result, later = torch.zeros_like(rewards), torch.zeros_like(rewards[0])
    for turn in reversed(range(len(rewards))):
        goes_on = ~has_ended[turn + 1]
        later = result[turn] = rewards[turn] + goes_on * (values[turn + 1] + LAMBDA * later) - values[turn]
    return result


def improve(actor: Actor, games: int, minutes: float) -> None:
    critic, rival = Critic().to(DEVICE), copy.deepcopy(actor)
    pool = {policy_of(rival): 2, "expander": 1, "hunter": 1}
    env = gr.VecEnv("competition", games, pool, features=FEATURES, dtype=DTYPE, shaping=1.0, max_turns=MAX_TURNS)
    optimiser, critic_optimiser = torch.optim.Adam(actor.parameters()), torch.optim.Adam(critic.parameters())
    (observations, info), ended = env.reset(seed=2_000_000), np.zeros(games, np.bool_)
    scores: list[float] = []
    for number, left in rounds(minutes):
        turns, rewards, values, has_ended = [], [], [], []
        with torch.no_grad():
            for turn in range(PPO_TURNS + 1):
                moves, win_chance = moves_of(observations), tensor(info["win_chance"])
                values.append(critic(moves, win_chance))
                has_ended.append(tensor(ended))
                if turn < PPO_TURNS:
                    choices = draw(log_chances := actor(moves))
                    turns.append((*moves, win_chance, choices, pick(log_chances, choices)))
                    observations, reward, won_or_lost, capped, info = env.step(pick(moves.actions, choices).cpu())
                    rewards.append(tensor(reward).float())
                    if (ended := won_or_lost | capped).any():
                        scores += info["scores"][ended & (info["opponent"] > 0), 0].tolist()

        gains = advantages(torch.stack(rewards), torch.stack(values), torch.stack(has_ended))
        kept = [
            (*turn, gain / gains.std(), gain + value) for turn, gain, value in zip(turns, gains, values, strict=False)
        ]
        # The step after a game's end ignores its action.
        for moves, [win_chance, choices, old, gain, target] in batches(kept, ~torch.cat(has_ended[:-1])):
            learn(critic_optimiser, functional.mse_loss(critic(moves, win_chance), target), 1e-3)
            if number >= CRITIC_ROUNDS:
                ratio = (pick(log_chances := actor(moves), choices) - old).exp()
                gain = gain - gain.mean()
                earned = torch.minimum(ratio * gain, ratio.clamp(1 - CLIP, 1 + CLIP) * gain)
                entropy = -(log_chances.exp() * log_chances).sum(1)
                learn(optimiser, -(earned + ENTROPY * entropy).mean(), 5e-4 * left)
        if (number + 1) % ROUNDS_PER_RIVAL == 0:
            rival.load_state_dict(actor.state_dict())
            print(f"PPO, round {number}: won {scores.count(1)} of {len(scores)} against built-in players", flush=True)
            scores.clear()


def export(actor: Actor, path: Path) -> None:
    """The file takes batches and boards of any size."""
    observations, _ = gr.VecEnv(num_envs=2, opponent="passive", features=FEATURES, dtype=DTYPE).reset(seed=0)
    torch.onnx.export(
        Exported(actor.cpu()).eval(),
        tuple(map(torch.as_tensor, observations.values())),
        path,
        input_names=list(observations),
        dynamic_shapes=[dict.fromkeys(axes, torch.export.Dim.DYNAMIC) for axes in ([0, 2, 3], [0], [0, 1])],
        external_data=False,
        verbose=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("policy.onnx"), help="a new file for the policy")
    parser.add_argument("--minutes", type=float, default=10, help="the time to train")
    parser.add_argument("--batch", type=int, default=128, help="the games to step at once")
    parser.add_argument("--games", type=int, default=200, help="the games to play against each opponent at the end")
    arguments = parser.parse_args()
    if arguments.out.exists() or not arguments.out.parent.is_dir():
        parser.error(f"{arguments.out} must be a new file in a folder that exists")
    if not (arguments.minutes > 0 and arguments.games > 0 and arguments.games % 2 == 0):
        parser.error("--minutes must be above 0, and --games even and above 0")

    torch.manual_seed(0)
    actor = Actor().to(DEVICE)
    clone(actor, arguments.batch, CLONING_SHARE * arguments.minutes)
    improve(actor, arguments.batch, (1 - CLONING_SHARE) * arguments.minutes)
    export(actor, arguments.out)
    for opponent in ("expander", "hunter", "human"):
        result = gr.evaluate(load_policy(str(arguments.out)), opponent, arguments.games, features=FEATURES, dtype=DTYPE)
        print(f"Against {opponent}: {result}", flush=True)


if __name__ == "__main__":
    main()
