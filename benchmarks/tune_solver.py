"""Tunes the solver, on deals from 300,000 up.

`runs`, `single` (for that run limit) and `suit` (for building by suit) better a network in
solver/weights.json: they win deals with a beam that it guides, and fit a new one to pick, in each
layer, the position on the winning line from among others. `quick` evolves the network and the
order of moves of one quick pass, for the least work on the deals that the passes before it leave.
`passes` compares settings for the quick passes of solver/config.py.
"""

import argparse
import json
from dataclasses import replace
from itertools import count, islice, product

import numpy as np
from numba import cfunc, types

from freecell_engine.core.deals import deal
from freecell_engine.core.goal import WIN
from freecell_engine.core.rules import Rules, RunLimit
from freecell_engine.core.variant import BAKERS, EIGHT_OFF, FREECELL, SEAHAVEN
from freecell_engine.solver import strategy
from freecell_engine.solver.backend import Workspace, encode
from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.features import describe
from freecell_engine.solver.kernels.jit import POINTER, at

MOVE_COSTS, CUTOFF_GAINS = (9, 12, 15, 19, 22), (1, 12, 40)
STANDARD = strategy.Task(FREECELL, Rules(), WIN.targets[0])
TRIALS, TRIAL_DEALS, LINEAR_STEP, OUTPUT_STEP, ORDER_STEP = 24, 100, 6, 25, 10
# In positions looked at: what a failed pass costs, a move of the win, and a list of moves.
FAILURE_WORK, MOVE_WORTH, NODE_WORK = 1200, 2, 3
RIVALS = 23
EASY_EVERY = 8
BATCH, EPOCHS, RATE, DECAY = 64, 10, 0.012, 0.01
# Hidden units are kept in 128ths and scores in 16ths of a unit of log-odds.
LEVEL_SCALE, SCORE_SCALE = 128, 16


@cfunc(types.void(POINTER, POINTER, types.int64, POINTER))
def describe_nodes(space, nodes, node_count, features):
    """Write the features of each node to `features`."""
    words = layout.FEATURE_COUNT // 4
    for index in range(node_count):
        describe(space, at(space, nodes[index]))
        for word in range(words):
            features[index * words + word] = space[layout.FEATURES + word]


def features_of(space, nodes):
    """The features of nodes, given by their offsets in the workspace."""
    features = np.zeros((*nodes.shape, layout.FEATURE_COUNT), np.int16)
    pointer = describe_nodes.ctypes.argtypes[0]
    words, offsets, out = (
        array.ctypes.data_as(pointer) for array in (np.asarray(space.words), nodes, features)
    )
    describe_nodes.ctypes(words, offsets, nodes.size, out)
    return features


def choices(space, noise):
    """The features of a won beam, by layer: the node on the winning line, then random rivals."""
    words = np.asarray(space.words)
    start, end = words[layout.NODES_START], words[layout.NODES_END]
    depths = words[start + layout.DEPTH : end : layout.NODE_WORDS]
    firsts = np.searchsorted(depths, np.arange(depths[-1] + 2))
    # A win leaves PARENT pointing down its line, from a node of the first layer.
    node = next(n for n in range(start, end, layout.NODE_WORDS) if words[n + layout.PARENT])
    layers = []
    while node < end:
        first, last = firsts[words[node + layout.DEPTH] :][:2]
        if last - first > RIVALS and words[node + layout.DEPTH] < depths[-1]:
            layers.append([node, *start + layout.NODE_WORDS * noise.integers(first, last, RIVALS)])
        node = words[node + layout.PARENT]
    return features_of(space, np.array(layers, np.int64).reshape(-1, 1 + RIVALS))


def play(search_passes, numbers, noise):
    """The `choices` of every deal that one of these passes wins, each in turn."""
    space, found, lengths = Workspace(256 << 20), [], []
    for number in numbers:
        search_pass = search_passes[number % len(search_passes)]
        space.begin(
            encode(deal(number, number % EASY_EVERY == 0, search_pass.variant)), search_pass
        )
        if space.advance(10**9) == layout.WON:
            found.append(choices(space, noise))
            lengths.append(len(space.line()))
    print(f"won {len(lengths)} of {len(numbers)} deals, in {np.mean(lengths):.2f} moves")
    return np.concatenate(found)


def fit(groups, noise):
    """A network fitted by Adam to the softmax of each group.

    One unit is linear, and is stored as a mirrored pair.
    """
    sample = groups[:: max(1, len(groups) // 5000)]
    mean, spread = sample.mean((0, 1), np.float32), sample.std((0, 1), np.float32) + 0.2
    shapes = (
        (layout.FEATURE_COUNT, layout.UNITS - 2),
        layout.UNITS - 2,
        layout.UNITS - 2,
        layout.FEATURE_COUNT,
    )
    model = [noise.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in model]
    steps, losses = EPOCHS * len(groups) // BATCH, []
    for step in range(steps):
        batch = groups[noise.integers(len(groups), size=BATCH)].reshape(-1, layout.FEATURE_COUNT)
        loss, slopes = gradient(model, (batch - mean) / spread)
        losses.append(loss)
        for part, slope, (drift, size) in zip(model, slopes, moments, strict=True):
            drift += 0.1 * (slope - drift)
            size += 0.01 * (slope * slope - size)
            part -= RATE * (1 - step / steps) * (drift / (np.sqrt(size) + 1e-6) + DECAY * part)
    print(f"fitted {len(groups)} choices, loss {np.mean(losses[-steps // EPOCHS :]):.3f}")
    return quantise(model, mean, spread)


def gradient(model, inputs):
    """The loss of a batch, and its slope for each part of the model."""
    hidden, bias, output, linear = model
    levels = np.maximum(inputs @ hidden + bias, 0)
    scores = (levels @ output + inputs @ linear).reshape(BATCH, -1)
    odds = np.exp(scores.min(1, keepdims=True) - scores)
    odds /= odds.sum(1, keepdims=True)
    loss = -np.log(odds[:, 0] + 1e-9).mean()
    odds[:, 0] -= 1
    slope = -odds.reshape(-1) / BATCH
    inner = np.outer(slope, output) * (levels > 0)
    return loss, (inputs.T @ inner, inner.sum(0), slope @ levels, slope @ inputs)


def quantise(model, mean, spread):
    """The model as the rows of whole numbers that weights.json holds."""
    hidden, bias, output, linear = model
    inner = np.rint(np.column_stack([hidden, linear, -linear]) / spread[:, None] * LEVEL_SCALE)
    bias = np.r_[bias, 0, 0] * LEVEL_SCALE - mean @ inner
    output = np.r_[output, 1, -1] * (SCORE_SCALE << layout.SCORE_SHIFT) / LEVEL_SCALE
    return np.rint(np.vstack([inner, bias, output])).astype(int).tolist()


def save(name, rows):
    """Replace one entry in weights.json."""
    networks = json.loads(strategy.WEIGHTS_PATH.read_bytes()) | {name: rows}
    text = json.dumps(networks, separators=(",", ":")).replace("],", "],\n").replace(":[", ":[\n")
    strategy.WEIGHTS_PATH.write_text(text + "\n")


def train(name, width, numbers):
    """Play deals with a network, and save one that is fitted to its wins."""
    run_limit = RunLimit.SINGLE if name == "single" else RunLimit.DOUBLING
    noise = np.random.default_rng(numbers[0])
    games = (BAKERS, EIGHT_OFF, SEAHAVEN) if name == "suit" else (FREECELL,)
    tasks = [strategy.Task(game, Rules(run_limit), WIN.targets[0]) for game in games]
    save(name, fit(play([strategy.beam(task, width, 0) for task in tasks], numbers, noise), noise))


def left_by(passes, space, first_deal):
    """The encoded deals that none of these quick passes wins."""

    def wins(board, search_pass, most_work):
        space.begin(board, search_pass)
        return space.advance(most_work) == layout.WON

    boards = (encode(deal(number)) for number in count(first_deal))
    return (board for board in boards if not any(wins(board, *each) for each in passes))


def evolve(nth, first_deal, rounds):
    """Save a quick pass's order, linear unit and outputs after an evolution strategy."""
    space, noise = Workspace(16 << 20), np.random.default_rng(first_deal)
    *earlier, (search_pass, most_work) = strategy.quick(STANDARD)[:nth]
    left = left_by(earlier, space, first_deal)
    rows = np.frombuffer(search_pass.weights, np.int16).reshape(-1, layout.UNITS).astype(float)

    order = np.array(search_pass.order, float)

    def changed(steps):
        linear, outputs, terms = np.split(steps, [layout.FEATURE_COUNT, -len(order)])
        other = rows.copy()
        other[: layout.FEATURE_COUNT, -2:] += np.outer(linear, (1, -1)) * LINEAR_STEP
        other[-1, :-2] += outputs * OUTPUT_STEP
        return other, order + terms * ORDER_STEP

    def cost(steps, boards):
        weights, terms = (np.rint(each).astype(np.int16) for each in changed(steps))
        trial = replace(search_pass, weights=weights.tobytes(), order=tuple(terms.tolist()))
        total = 0
        for board in boards:
            space.begin(board, trial)
            won = space.advance(most_work) == layout.WON
            total += space.work + NODE_WORK * space.distinct_positions
            total += MOVE_WORTH * space.words[layout.LINE_LENGTH] if won else nth * FAILURE_WORK
        return total / len(boards)

    for done in range(rounds):
        boards = list(islice(left, TRIAL_DEALS))
        steps = noise.normal(size=(TRIALS, layout.FEATURE_COUNT + layout.UNITS - 2 + len(order)))
        costs = np.array([(cost(step, boards), cost(-step, boards)) for step in steps])
        gains = (costs[:, 1] - costs[:, 0]) / costs.std()
        rows, order = changed(gains @ steps / TRIALS * (1 - done / rounds))
        print(f"round {done}: cost {costs.mean():.0f}", flush=True)
    save(f"quick {nth}", np.rint(rows).astype(int).tolist())
    save(f"order {nth}", np.rint(order).astype(int).reshape(-1, layout.ORDER_ROW).tolist())


def compare_passes(numbers):
    """Print each quick pass's work for a win, by setting, on the deals still unsolved."""
    space, boards = Workspace(64 << 20), [encode(deal(number)) for number in numbers]

    def attempt(search_pass, most_work):
        work, lengths, unsolved = 0, [], []
        for board in boards:
            space.begin(board, search_pass)
            if space.advance(most_work) == layout.WON:
                lengths.append(len(space.line()))
            else:
                unsolved.append(board)
            work += space.work
        return work // max(1, len(lengths)), np.mean(lengths or [0]), unsolved

    for search_pass, most_work in strategy.quick(STANDARD):
        print(f"{len(boards)} deals, at most {most_work} positions each")
        for cost, cutoff_gain in product(MOVE_COSTS, CUTOFF_GAINS):
            work, length, unsolved = attempt(
                replace(search_pass, move_cost=cost, cutoff_gain=cutoff_gain), most_work
            )
            print(
                f"  {cost=}, {cutoff_gain=}: {work} a win, {length:.1f} moves, {len(unsolved)} left"
            )
        boards = attempt(search_pass, most_work)[2]


def main():
    """Run the job that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["runs", "single", "suit", "quick", "passes"])
    parser.add_argument("--deals", type=int, default=3500)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--nth", type=int, default=1, help="the quick pass to evolve")
    parser.add_argument("--width", type=int, default=128)
    parser.add_argument("--first-deal", type=int, default=300_000)
    args = parser.parse_args()
    numbers = range(args.first_deal, args.first_deal + args.deals)
    if args.job == "passes":
        compare_passes(numbers)
    elif args.job == "quick":
        evolve(args.nth, args.first_deal, args.rounds)
    else:
        train(args.job, args.width, numbers)


if __name__ == "__main__":
    main()
