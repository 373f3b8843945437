import numpy as np
import pytest

from phrasescope.parsing.networks.composition import Composition, backward, forest, forward

# Three inputs; node 3 is shared by nodes 4 and 5.
NODES = forest(np.array([0, 3, 2, 4]), np.array([1, 2, 3, 5]), np.array([0, 1, 0, 0]))


def noise(rng, like):
    return rng.normal(0, 0.3, like.shape).astype(np.float32)


@pytest.fixture(params=[False, True], ids=["plain", "tensor"])
def weights(request):
    rng = np.random.default_rng(0)
    return Composition(*(noise(rng, array) for array in Composition.initial(5, rng, 2, request.param)))


def test_a_node_is_the_formula(weights):
    inputs = noise(np.random.default_rng(1), np.empty((3, 5)))
    joined = inputs[:2].ravel()
    inside = weights.matrices[0] @ joined + weights.biases[0]
    if len(weights.tensor):
        inside += weights.tensor @ joined @ joined
    np.testing.assert_allclose(forward(weights, inputs, NODES)[3], np.tanh(inside), atol=1e-5)


def test_gradients_match_finite_differences(weights):
    rng = np.random.default_rng(2)
    inputs, errors = noise(rng, np.empty((3, 5))), noise(rng, np.empty((7, 5)))
    gradient = weights.zeros()
    input_gradient = backward(weights, NODES, forward(weights, inputs, NODES), errors, gradient)
    for array, derivative in zip([*weights, inputs], [*gradient, input_gradient], strict=True):
        step = noise(rng, array) * 0.01
        array += step
        above = (forward(weights, inputs, NODES) * errors).sum()
        array -= 2 * step
        below = (forward(weights, inputs, NODES) * errors).sum()
        array += step
        assert (above - below) / 2 == pytest.approx((derivative * step).sum(), rel=0.01, abs=1e-6)
