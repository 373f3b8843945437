"""The tanh composition, and backpropagation through structure, for every parser.

A node's vector is p = tanh(W x + b), where x = [left; right]. Matrix 0 may add the tensor term xᵀ V x.
Everything is C-contiguous float32 or int32, so that each kernel compiles once.
"""

from typing import NamedTuple, Self

import numpy as np

from phrasescope.arrays import Array, Floats, Ints
from phrasescope.numerics.compiled import kernel


class Composition(NamedTuple):
    """The weights, or a gradient of the same shape."""

    matrices: Floats  # matrices x d x 2d
    biases: Floats  # matrices x d
    tensor: Floats  # d x 2d x 2d, or 0 x 2d x 2d without the tensor term

    @classmethod
    def initial(cls, dimensions: int, rng: np.random.Generator, count: int = 1, tensor: bool = False) -> Self:
        """Near 0.5 [I I], so that a node starts as the mean of its children."""
        joined = 2 * dimensions
        matrices = 0.5 * np.tile(np.eye(dimensions), 2) + rng.normal(0, 1e-3, (count, dimensions, joined))
        return cls(
            matrices.astype(np.float32),
            np.zeros((count, dimensions), np.float32),
            np.zeros((dimensions if tensor else 0, joined, joined), np.float32),
        )

    def zeros(self) -> Self:
        return type(self)(*(np.zeros_like(array) for array in self))


def forest(left: Ints, right: Ints, matrix: Ints | int = 0) -> Ints:
    """Nodes to compose, a row each: the rows of its two children, and the matrix that joins them.

    Rows count the inputs first and then the nodes. Children come before parents, and may be shared.
    """
    nodes = np.empty((len(left), 3), np.int32)
    nodes[:, 0], nodes[:, 1], nodes[:, 2] = left, right, matrix
    return nodes


def forward(weights: Composition, inputs: Floats, nodes: Ints) -> Floats:
    """The inputs, followed by the vector of each node of a `forest`."""
    vectors = np.empty((len(inputs) + len(nodes), inputs.shape[1]), np.float32)
    vectors[: len(inputs)] = inputs
    _forward(*weights, nodes, vectors)
    return vectors


def backward(
    weights: Composition, nodes: Ints, vectors: Floats, errors: Floats, gradient: Composition
) -> Floats:
    """Add the weights' gradient to `gradient`, and return that of the inputs.

    `vectors` is the result of `forward`, and `errors` the loss's direct derivative by each of its rows.
    """
    errors = np.array(errors, np.float32, order="C")
    _backward(weights.matrices, weights.tensor, nodes, vectors, errors, *gradient)
    return errors[: len(vectors) - len(nodes)]


@kernel
def compose_node(
    matrices: Array, biases: Array, tensor: Array, matrix: np.int32, left: Array, right: Array, out: Array
) -> None:
    """out = tanh(W [left; right] + b), plus the tensor term inside the tanh for matrix 0."""
    size = len(out)
    for row in range(size):
        total = biases[matrix, row]
        on_left, on_right = matrices[matrix, row, :size], matrices[matrix, row, size:]
        for column in range(size):
            total += on_left[column] * left[column] + on_right[column] * right[column]
        out[row] = total
    for row in range(len(tensor) if matrix == 0 else 0):
        for first in range(2 * size):
            total = np.float32(0)
            on_left, on_right = tensor[row, first, :size], tensor[row, first, size:]
            for column in range(size):
                total += on_left[column] * left[column] + on_right[column] * right[column]
            out[row] += total * (left[first] if first < size else right[first - size])
    for row in range(size):
        # Several times as fast as the C library's tanh.
        out[row] = np.float32(1) - np.float32(2) / (np.exp(out[row] + out[row]) + np.float32(1))


@kernel
def _forward(matrices: Array, biases: Array, tensor: Array, nodes: Array, vectors: Array) -> None:
    first = len(vectors) - len(nodes)
    for node in range(len(nodes)):
        left, right, matrix = nodes[node, 0], nodes[node, 1], nodes[node, 2]
        compose_node(matrices, biases, tensor, matrix, vectors[left], vectors[right], vectors[first + node])


@kernel
def _backward(
    matrices: Array,
    tensor: Array,
    nodes: Array,
    vectors: Array,
    errors: Array,
    matrix_gradient: Array,
    bias_gradient: Array,
    tensor_gradient: Array,
) -> None:
    """Parents first: δ = error · (1 − p²); W gains δ xᵀ, and the children's errors gain Wᵀ δ."""
    size = vectors.shape[1]
    first = len(vectors) - len(nodes)
    joined = np.empty(2 * size, np.float32)
    passed = np.empty(2 * size, np.float32)
    for node in range(len(nodes) - 1, -1, -1):
        left, right, matrix = nodes[node, 0], nodes[node, 1], nodes[node, 2]
        for column in range(size):
            joined[column], joined[size + column] = vectors[left, column], vectors[right, column]
            passed[column], passed[size + column] = 0, 0
        for row in range(size):
            value = vectors[first + node, row]
            delta = errors[first + node, row] * (np.float32(1) - value * value)
            if delta == 0:
                continue
            bias_gradient[matrix, row] += delta
            for column in range(2 * size):
                matrix_gradient[matrix, row, column] += delta * joined[column]
                passed[column] += delta * matrices[matrix, row, column]
            for other in range(2 * size if matrix == 0 and len(tensor) else 0):
                scaled, total = delta * joined[other], np.float32(0)
                for column in range(2 * size):
                    tensor_gradient[row, other, column] += scaled * joined[column]
                    passed[column] += scaled * tensor[row, other, column]
                    total += tensor[row, other, column] * joined[column]
                passed[other] += delta * total
        for column in range(size):
            errors[left, column] += passed[column]
            errors[right, column] += passed[size + column]
