"""Greedy and beam search for the parsers that have no grammar."""

from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Array, Floats, Ints
from phrasescope.numerics.compiled import inlined, kernel
from phrasescope.parsing.networks.composition import compose_node
from phrasescope.parsing.networks.recursive import CONTEXT, NEIGHBOURS
from phrasescope.parsing.trees.candidates import BEGIN, END, LEFT_CHILD, NODE_LABEL, RIGHT_CHILD, Candidates
from phrasescope.progress import Progress

# Between two looks at Cancel, a beam makes about this many joins.
_JOINS_A_CALL = 30_000


class Model(NamedTuple):
    matrices: Floats
    biases: Floats
    tensor: Floats
    scorers: Floats
    labels: Floats  # [label, dimension]
    label_biases: Floats  # [kind of span, label], with -inf where a label is not allowed.
    pairs: Ints
    category_of_label: Ints
    sees_context: bool


class Problem(NamedTuple):
    """One sentence."""

    words: Floats  # The words' nodes, with the edge mark before and after.
    tags: Ints
    kinds: Ints  # [start, end]
    bonuses: Floats  # [start, end]: added to a node's score, as training's margin or a constraint's penalty.


class Slots(NamedTuple):
    """Room for `beam` nodes a span, from row (start * (words + 1) + end) * beam. The last row is scratch."""

    nodes: Ints
    vectors: Floats  # [slot, the node's own vector or the one that is read, dimension]
    totals: Floats  # The score of the subtree. In greedy search, of the node alone.
    beam: int


def search(
    model: Model, problem: Problem, beam: int | None, count: int, progress: Progress
) -> tuple[Candidates, Floats]:
    """Up to `count` trees, best first, and each span's best total. Without a beam, search is greedy."""
    length, width = len(problem.tags), beam or 1
    spans, slots = (length + 1) ** 2, _empty_slots(problem, width, count)
    for words in range(1, length + 1 if beam else 2):
        room, starts = count if words == length else width, length + 1 - words
        step = _JOINS_A_CALL // (words * width * width) + 1
        for first in range(0, starts, step):
            progress.check()
            _fill_spans(model, problem, slots, (first, min(first + step, starts)), words, room)
    roots = np.array([length * width])
    if not beam:
        _merge_greedily(model, problem, slots, np.empty(0, np.float32))
    elif length > 1:
        roots = spans * width + np.arange(count)
    roots = roots[np.argsort(-slots.totals[roots], kind="stable")]
    roots = roots[slots.totals[roots] > -np.inf]
    best = slots.totals[: spans * width].reshape(length + 1, length + 1, width).max(axis=2)
    best[0, length] = slots.totals[roots[0]]
    trees = np.array([_subtree(slots.nodes, root) for root in roots.tolist()])
    nodes, _, rows = _gather(slots.nodes, np.unique(trees))
    return Candidates(nodes, rows[trees]), best


def guided_search(model: Model, problem: Problem) -> tuple[Ints, Floats]:
    """Greedy search held to the gold tree, whose spans are those without a bonus.

    Gives every node that was considered, and for each the number of steps at which it wrongly came first,
    less the number at which it was the best right one and did not.
    """
    slots = _empty_slots(problem, 1, 1)
    errors = np.zeros_like(slots.totals)
    _fill_spans(model, problem, slots, (0, len(problem.tags)), 1, 1)
    _merge_greedily(model, problem, slots, errors)
    nodes, used, _ = _gather(slots.nodes, np.flatnonzero(slots.totals > -np.inf))
    return nodes, errors[used]


def _empty_slots(problem: Problem, beam: int, count: int) -> Slots:
    size = (len(problem.tags) + 1) ** 2 * beam + count + 1
    vectors = np.empty((size, 2, problem.words.shape[1]), np.float32)
    return Slots(np.ones((size, 5), np.int32), vectors, np.full(size, -np.inf, np.float32), beam)


def _subtree(nodes: Ints, root: int) -> list[int]:
    waiting, found = [root], []
    while waiting:
        found.append(waiting.pop())
        if (left := nodes.item(found[-1], LEFT_CHILD)) >= 0:
            waiting += [nodes.item(found[-1], RIGHT_CHILD), left]
    return found


def _gather(nodes: Ints, used: Ints) -> tuple[Ints, Ints, Ints]:
    """Some slots' nodes with children first, the slot of each, and the new row of each slot."""
    used = used[np.argsort(nodes[used, END] - nodes[used, BEGIN], kind="stable")]
    rows = np.empty(len(nodes), np.int32)
    rows[used] = np.arange(len(used))
    kept = nodes[used]
    phrases = kept[:, LEFT_CHILD] >= 0
    kept[phrases, LEFT_CHILD : RIGHT_CHILD + 1] = rows[kept[phrases, LEFT_CHILD : RIGHT_CHILD + 1]]
    return kept, used, rows


@inlined
def _compose(model: Model, matrix: int, left: Array, right: Array, out: Array) -> None:
    compose_node(model.matrices, model.biases, model.tensor, np.int32(matrix), left, right, out)


@kernel
def _surroundings(model: Model, words: Array, start: int, end: int, out: Array) -> None:
    """The word before a span composed with the word after it."""
    if model.sees_context:
        _compose(model, NEIGHBOURS, words[start], words[end + 1], out)


@kernel
def _join(model: Model, slots: Slots, left: int, right: int, around: Array, slot: int) -> float:
    """Compose two slots into a third, and give its score w·p."""
    matrices, biases, tensor, scorers, _, _, pairs, category_of_label, sees_context = model
    nodes, vectors, _, _ = slots
    first, second = nodes[left, NODE_LABEL], nodes[right, NODE_LABEL]
    first = category_of_label[first] if first else nodes[left, RIGHT_CHILD]
    second = category_of_label[second] if second else nodes[right, RIGHT_CHILD]
    matrix = pairs[first, second]
    compose_node(matrices, biases, tensor, matrix, vectors[left, 0], vectors[right, 0], vectors[slot, 0])
    if sees_context:
        compose_node(matrices, biases, tensor, np.int32(CONTEXT), vectors[slot, 0], around, vectors[slot, 1])
    nodes[slot, BEGIN], nodes[slot, END] = nodes[left, BEGIN], nodes[right, END]
    nodes[slot, LEFT_CHILD], nodes[slot, RIGHT_CHILD] = left, right
    score, read = np.float32(0), vectors[slot, 1 if sees_context else 0]
    for column in range(len(read)):
        score += scorers[matrix, column] * read[column]
    return float(score)


@kernel
def _choose_label(model: Model, slots: Slots, kinds: Array, slot: int) -> None:
    """The label with the highest logit, among those that the span's kind allows."""
    labels, label_biases, nodes = model.labels, model.label_biases, slots.nodes
    read = slots.vectors[slot, 1 if model.sees_context else 0]
    kind, best = kinds[nodes[slot, BEGIN], nodes[slot, END]], -np.inf
    for label in range(len(labels)):
        logit = label_biases[kind, label]
        for column in range(len(read)):
            logit += labels[label, column] * read[column]
        if logit > best:
            nodes[slot, NODE_LABEL], best = label, logit


@kernel
def _fill_spans(
    model: Model, problem: Problem, slots: Slots, starts: tuple[int, int], width: int, room: int
) -> None:
    """Keep the `room` best subtrees of each span of `width` words that starts within the range `starts`.

    A subtree's total is those of its children plus w·p. The whole sentence's slots follow all others.
    """
    words, tags, kinds, bonuses = problem
    nodes, vectors, totals, beam = slots
    stride, scratch = len(tags) + 1, len(totals) - 1
    around = np.empty(words.shape[1], np.float32)
    for start in range(starts[0], starts[1]):
        end = start + width
        first = (stride * stride if width == len(tags) > 1 else start * stride + end) * beam
        _surroundings(model, words, start, end, around)
        if width == 1:
            nodes[first, BEGIN], nodes[first, END] = start, end
            nodes[first, LEFT_CHILD], nodes[first, RIGHT_CHILD], totals[first] = -1, tags[start], 0
            for column in range(len(around)):
                vectors[first, 0, column] = words[end, column]
            if model.sees_context:
                _compose(model, CONTEXT, words[end], around, vectors[first, 1])
            _choose_label(model, slots, kinds, first)
            continue
        for split in range(start + 1, end):
            for choice in range(beam * beam):
                left = (start * stride + split) * beam + choice // beam
                right = (split * stride + end) * beam + choice % beam
                total = totals[left] + totals[right] + bonuses[start, end]
                if total == -np.inf:
                    continue
                total += _join(model, slots, left, right, around, scratch)
                worst = first
                for slot in range(first, first + room):
                    worst = slot if totals[slot] < totals[worst] else worst
                if total > totals[worst]:
                    totals[worst] = total
                    for column in range(NODE_LABEL):
                        nodes[worst, column] = nodes[scratch, column]
                    for column in range(len(around)):
                        vectors[worst, 0, column] = vectors[scratch, 0, column]
                        vectors[worst, 1, column] = vectors[scratch, 1, column]
        for slot in range(first, first + room):
            if totals[slot] > -np.inf:
                _choose_label(model, slots, kinds, slot)


@kernel
def _merge_greedily(model: Model, problem: Problem, slots: Slots, errors: Array) -> None:
    """Merge the best-scoring neighbours until one node is left. Given room for `errors`, be guided."""
    words, tags, kinds, bonuses = problem
    totals, length = slots.totals, len(tags)
    stride = length + 1
    end_of = np.arange(1, stride + 1)  # Where the node that starts at each word ends.
    around = np.empty(words.shape[1], np.float32)
    while end_of[0] < length:
        start, best, best_right = 0, -1, -1
        while end_of[start] < length:
            split = end_of[start]
            end = end_of[split]
            slot = start * stride + end
            if totals[slot] == -np.inf:
                _surroundings(model, words, start, end, around)
                score = _join(model, slots, start * stride + split, split * stride + end, around, slot)
                totals[slot] = score + bonuses[start, end]
            if best < 0 or totals[slot] > totals[best]:
                best = slot
            if bonuses[start, end] == 0 and (best_right < 0 or totals[slot] > totals[best_right]):
                best_right = slot
            start = split
        if len(errors):
            errors[best] += 1
            errors[best_right] -= 1
            best = best_right
        _choose_label(model, slots, kinds, best)
        end_of[best // stride] = best % stride
