"""t-SNE (van der Maaten and Hinton), with far points grouped as Barnes and Hut group stars.

The tree is walked once for each small group of points, not once for each point. The walk lists what acts
on the group, and the forces are then one loop over that list, which vectorises.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.numerics.compiled import kernel
from phrasescope.numerics.threads import thread_pool
from phrasescope.progress import Progress
from phrasescope.projection.settling import (
    SettlingSettings,
    calibrated_weights,
    edge_matrix,
    settle,
    thread_ranges,
)
from phrasescope.projection.word_map import Projection, neighbour_graph
from phrasescope.settings import setting
from phrasescope.spaces.space import Space

_EXAGGERATION = 12.0
_MOMENTUM = 0.8
_LONGEST_STEP = 5.0
_GROUP = 32
# A cell counts as one mass when its diagonal is less than this share of its distance.
_OPENING = 0.8
_GRID_BITS = 15

# The columns of the tree's two tables. Nodes are in preorder; AFTER is the node after a whole subtree.
_FIRST, _LAST, _AFTER = range(3)
_X, _Y, _LEFT, _RIGHT, _LOW, _HIGH = range(6)


@dataclass(frozen=True, kw_only=True)
class TsneSettings(SettlingSettings):
    perplexity: float = setting(
        30.0, "About how many neighbours each word attends to.", minimum=2, maximum=100
    )


def tsne_steps(space: Space, start: Floats, settings: TsneSettings, progress: Progress) -> Iterator[Floats]:
    """The positions after each step of gradient descent with momentum and a gain for each coordinate."""
    forces, steps = Forces(*affinities(space, settings.perplexity, progress)), settings.steps
    positions = start * np.float32(1e-4)
    velocity, gains = np.zeros_like(positions), np.ones_like(positions)
    progress.stage("Running t-SNE", steps)
    with thread_pool() as pool:
        for step in range(steps):
            exaggeration = _EXAGGERATION if step < steps // 4 else 1.0
            gradient = forces.gradient(positions, exaggeration, pool)
            gains = np.where(gradient * velocity < 0, gains + 0.2, gains * 0.8 + 0.01)
            velocity = _MOMENTUM * velocity - len(space) / exaggeration * gains * gradient
            velocity /= np.maximum(np.hypot(*velocity.T) / _LONGEST_STEP, 1)[:, None]
            positions = positions + velocity
            yield positions


def affinities(space: Space, perplexity: float, progress: Progress) -> tuple[Ints, Ints, Floats]:
    """The symmetric matrix P, which sums to 1, as row starts, columns and values."""
    perplexity = min(perplexity, (len(space) - 1) / 3)
    rows, distances = neighbour_graph(space, max(int(3 * perplexity), 3), progress)

    def entropy(weights: Floats) -> Floats:
        totals = weights.sum(axis=1)
        nats: Floats = np.log(totals) - np.einsum("ij,ij->i", weights, np.log(weights)) / totals
        return nats

    weights = calibrated_weights(distances, entropy, np.log(perplexity), progress)
    given = edge_matrix(rows, weights / (2 * len(space) * weights.sum(axis=1, keepdims=True)))
    joint = (given + given.T).tocsr()
    return joint.indptr.astype(np.uint32), joint.indices.astype(np.uint32), joint.data


class Forces:
    def __init__(self, starts: Ints, columns: Ints, values: Floats) -> None:
        size = len(starts) - 1
        self._edges = starts, columns, values
        self._shares = thread_ranges(size)
        self._nodes, self._cells = np.empty((2 * size, 3), np.int32), np.empty((2 * size, 6), np.float32)

    def gradient(self, positions: Floats, exaggeration: float, pool: ThreadPoolExecutor) -> Floats:
        """A quarter of the divergence's gradient: Σ (p − w/Z)·w·(yᵢ − yⱼ), with w = 1 / (1 + d²), Z = Σ w."""
        codes = _z_order(positions)
        order = np.argsort(codes << 32 | np.arange(len(codes)))
        x, y = (column.take(order) for column in positions.T)
        count = _build_tree(codes[order], x, y, self._nodes, self._cells)
        pulls, pushes = np.empty_like(positions), np.empty((len(positions), 3), np.float32)

        def work(share: tuple[int, int]) -> None:
            _attract(positions, *self._edges, *share, pulls)
            _repel(x, y, order, self._nodes[:count], self._cells, *share, pushes)

        others = [pool.submit(work, share) for share in self._shares[1:]]
        work(self._shares[0])
        for other in others:
            other.result()
        gradient: Floats = exaggeration * pulls - pushes[:, :2] / pushes[:, 2].sum()
        return gradient


def _z_order(positions: Floats) -> Ints:
    """Each point's place along the Z curve: the bits of its x and its y, interleaved."""
    low = positions.min()
    bits = ((positions - low) / (positions.max() - low + 1e-30) * (2**_GRID_BITS - 1)).astype(np.int32)
    for shift, mask in ((8, 0x00FF00FF), (4, 0x0F0F0F0F), (2, 0x33333333), (1, 0x55555555)):
        bits = (bits | bits << shift) & mask
    return np.asarray(bits[:, 0] | bits[:, 1] << 1, np.int64)


@kernel
def _build_tree(codes: Ints, x: Floats, y: Floats, nodes: Ints, cells: Floats) -> int:
    """Split runs of sorted Z codes at their highest differing bit. Gives the number of nodes."""
    waiting = np.empty((64, 2), np.int64)
    waiting[0, 0], waiting[0, 1] = 0, len(codes)
    depth, count = 1, 0
    while depth:
        depth -= 1
        first, last = waiting[depth, 0], waiting[depth, 1]
        nodes[count, _FIRST], nodes[count, _LAST] = first, last
        count += 1
        if last - first > _GROUP:
            differing = codes[first] ^ codes[last - 1]
            middle = first if differing else (first + last) // 2
            # A code is in the upper half when it is nearer to the last code than to the first.
            while codes[middle] ^ codes[first] < codes[middle] ^ codes[last - 1]:
                middle += 1
            waiting[depth, 0], waiting[depth, 1] = middle, last
            waiting[depth + 1, 0], waiting[depth + 1, 1] = first, middle
            depth += 2
    for node in range(count - 1, -1, -1):
        first, last = nodes[node, _FIRST], nodes[node, _LAST]
        nodes[node, _AFTER] = node + 1 if last - first <= _GROUP else nodes[nodes[node + 1, _AFTER], _AFTER]
        sum_x = sum_y = 0.0
        left, right, low, high = x[first], x[first], y[first], y[first]
        for i in range(np.uint32(first), np.uint32(last)):
            sum_x, sum_y = sum_x + x[i], sum_y + y[i]
            left, right, low, high = min(left, x[i]), max(right, x[i]), min(low, y[i]), max(high, y[i])
        cells[node, _X], cells[node, _Y] = sum_x / (last - first), sum_y / (last - first)
        cells[node, _LEFT], cells[node, _RIGHT], cells[node, _LOW], cells[node, _HIGH] = (
            left,
            right,
            low,
            high,
        )
    return count


@kernel
def _attract(
    positions: Floats, starts: Ints, columns: Ints, values: Floats, first: int, last: int, pulls: Floats
) -> None:
    """Σ p·w·(yᵢ − yⱼ) over each point's neighbours."""
    flat = positions.reshape(-1)
    for i in range(first, last):
        pull_x = pull_y = np.float32(0)
        for edge in range(starts[i], starts[i + 1]):
            j = np.uint32(2) * columns[edge]
            dx, dy = positions[i, 0] - flat[j], positions[i, 1] - flat[j + np.uint32(1)]
            strength = values[edge] / (np.float32(1) + dx * dx + dy * dy)
            pull_x, pull_y = pull_x + strength * dx, pull_y + strength * dy
        pulls[i, 0], pulls[i, 1] = pull_x, pull_y


@kernel
def _repel(
    x: Floats, y: Floats, order: Ints, nodes: Ints, cells: Floats, first: int, last: int, pushes: Floats
) -> None:
    """Σ w²·(yᵢ − yⱼ) and Σ w over all other points, for the groups that start from `first` up to `last`."""
    mass_x, mass_y, mass = (
        np.empty(len(x), np.float32),
        np.empty(len(x), np.float32),
        np.empty(len(x), np.float32),
    )
    for group in range(len(nodes)):
        if nodes[group, _AFTER] != group + 1 or not first <= nodes[group, _FIRST] < last:
            continue
        node = listed = 0
        while node < len(nodes):
            across = max(cells[group, _LEFT] - cells[node, _X], cells[node, _X] - cells[group, _RIGHT], 0.0)
            up = max(cells[group, _LOW] - cells[node, _Y], cells[node, _Y] - cells[group, _HIGH], 0.0)
            width, height = cells[node, _RIGHT] - cells[node, _LEFT], cells[node, _HIGH] - cells[node, _LOW]
            # w is smooth within a distance of 1, so a cell much smaller than that is one mass even close by.
            if width * width + height * height < _OPENING**2 * (across * across + up * up + 0.01):
                mass_x[listed], mass_y[listed] = cells[node, _X], cells[node, _Y]
                mass[listed] = nodes[node, _LAST] - nodes[node, _FIRST]
                listed += 1
                node = nodes[node, _AFTER]
                continue
            if nodes[node, _AFTER] == node + 1:
                for j in range(nodes[node, _FIRST], nodes[node, _LAST]):
                    mass_x[listed], mass_y[listed], mass[listed] = x[j], y[j], 1
                    listed += 1
            node += 1
        for i in range(nodes[group, _FIRST], nodes[group, _LAST]):
            push_x = push_y = total = np.float32(0)
            for j in range(listed):
                dx, dy = x[i] - mass_x[j], y[i] - mass_y[j]
                w = np.float32(1) / (np.float32(1) + dx * dx + dy * dy)
                total += mass[j] * w
                push_x, push_y = push_x + mass[j] * w * w * dx, push_y + mass[j] * w * w * dy
            pushes[order[i], 0], pushes[order[i], 1], pushes[order[i], 2] = push_x, push_y, total - 1


TSNE = Projection(
    name="tsne",
    title="t-SNE",
    summary="Keeps close neighbours together. The sizes of clusters and the gaps between them mean little.",
    settings=TsneSettings,
    project=partial(settle, tsne_steps),
    settles=True,
)
