"""Every hand-written gradient of the counting and network methods, against finite differences."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from finite_differences import slopes
from phrasescope.training.counting.glove import Cells, fit_cells, new_table
from phrasescope.training.networks import nnlm, ranking
from phrasescope.training.networks.descent import Descent, Examples, Gradient
from phrasescope.training.networks.nnlm import NnlmSettings
from phrasescope.training.networks.ranking import RankingSettings
from phrasescope.training.sentiment import Problem

WORDS = 7


@pytest.fixture
def random():
    return np.random.default_rng(0)


def assert_gradients_match(outcome_of, weights):
    summed = {name: np.zeros_like(matrix) for name, matrix in weights.items()}
    for name, values, rows in outcome_of().gradients:
        rows = np.arange(len(values)) if rows is None else rows.ravel()
        np.add.at(summed[name], rows, values.reshape(len(rows), -1))
    for name, matrix in weights.items():
        assert summed[name].any()
        np.testing.assert_allclose(summed[name], slopes(lambda: outcome_of().loss, matrix), atol=1e-5)


def scrambled(weights, random):
    return {name: random.normal(0, 0.5, matrix.shape) for name, matrix in weights.items()}


@pytest.fixture(params=[True, False], ids=["direct", "hidden only"])
def language_model(request, random):
    settings = NnlmSettings(dimensions=3, window=2, hidden=4, direct=request.param)
    weights = scrambled(nnlm.new_weights(np.ones(WORDS), settings), random)
    return weights, Examples(random.integers(0, WORDS, 5), random.integers(0, WORDS + 1, (5, 2)), None, None)


def test_nnlm(language_model, random):
    weights, batch = language_model
    negatives, log_expected = np.array([0, 1, 1, batch.centres[0]]), random.normal(size=4)
    kept = random.choice([0, 1.25], (5, 10), p=[0.2, 0.8])
    assert_gradients_match(lambda: nnlm.sampled_loss(weights, batch, negatives, log_expected, kept), weights)


def test_the_sampled_softmax_and_the_perplexity_are_bengios_formula(language_model):
    weights, batch = language_model
    x = weights["words"][batch.contexts].reshape(5, -1)
    hidden = np.tanh(weights["hidden"][-1] + x @ weights["hidden"][:-1])
    direct, from_hidden, bias = np.split(weights["outputs"], [-5, -1], axis=1)
    scores = np.exp(bias.T + hidden @ from_hidden.T + (x @ direct.T if direct.size else 0))
    loss = -np.log(scores[range(5), batch.centres] / scores.sum(axis=1)).sum()
    every_word = nnlm.sampled_loss(weights, batch, np.arange(WORDS), np.zeros(WORDS), np.ones((5, 10)))
    assert every_word.loss == pytest.approx(loss)
    assert nnlm.perplexity(weights, batch) == pytest.approx(np.exp(loss / 5))


@pytest.mark.parametrize("shares", [[1.0], [0.3, 0.7]], ids=["ranking", "sswe"])
def test_ranking(random, shares):
    settings = RankingSettings(dimensions=3, window=1, hidden=4)
    weights = scrambled(ranking.new_weights(WORDS, len(shares), settings), random)
    contexts, centres = random.integers(0, WORDS, (6, 2)), random.integers(0, WORDS, (3, 6))
    signs = np.column_stack([np.ones(6), [1, -1, 0, 1, -1, 1]])[:, : len(shares)]

    def outcome():
        return ranking.ranking_loss(weights, contexts, centres, signs, np.array(shares))

    def score(window, centre):
        around = np.append(weights["words"][contexts[window]], 1) @ weights["context"]
        return weights["outputs"] @ np.clip(around + weights["words"][centre] @ weights["centre"], -1, 1)

    hinges = [
        np.maximum(0, 1 - sign * score(window, centres[0, window]) + sign * score(window, wrong)) * abs(sign)
        for window, sign in enumerate(signs)
        for wrong in centres[1:, window]
    ]
    assert outcome().loss == pytest.approx(np.sum(hinges @ np.array(shares)))

    def with_decay():
        words = np.sum(weights["words"][np.append(contexts, centres)] ** 2)
        layers = sum(np.sum(matrix**2) for name, matrix in weights.items() if name != "words")
        decay = (ranking.WORD_DECAY * words + ranking.LAYER_DECAY * len(contexts) * layers) / 2
        return outcome()._replace(loss=outcome().loss + decay)

    assert_gradients_match(with_decay, weights)


def test_descent_is_adagrad_by_rows():
    table = np.zeros((3, 2), np.float32)
    gradient = Gradient("table", np.array([[1, 1], [1, -1], [30, 30]], np.float32), np.array([1, 1, 2]))
    Descent({"table": table}, {"table": 0.1}, accumulator_scale=4).apply([gradient], remaining=0.5)
    two_steps, clipped = np.array([1, 1]) / np.sqrt(1.25) + np.array([1, -1]) / np.sqrt(1.5), [1, 1]
    np.testing.assert_allclose(table, -0.05 * np.array([[0, 0], two_steps, clipped]), rtol=1e-5)


def test_glove(random):
    counts = csr_array(random.integers(0, 9, (WORDS, WORDS)).astype(np.float32))
    cells = Cells(counts.indptr, counts.indices, np.log(counts.data), np.log(5.0))
    tables = [new_table(WORDS, 3, random) for _ in range(2)]
    for table in tables:
        table.extras[:, 0] = random.normal(size=WORDS)
        # With sums of squares this large, AdaGrad is plain descent at a thousandth of the rate.
        table.extras[:, 1:] = 1e6

    def unknowns():
        return np.array(
            [np.column_stack([table.vectors[:, :3], table.extras[:, 0]]) for table in tables], float
        )

    before, x = unknowns(), counts.toarray().astype(float)

    def loss():
        w, c = before
        errors = w[:, :3] @ c[:, :3].T + w[:, 3:] + c[:, 3] - np.log(np.maximum(x, 1))
        return 0.5 * (np.minimum(1, (x / 5) ** 0.75) * errors**2).sum()

    pieces = [fit_cells(cells, *tables, piece, 2, 0.2) for piece in range(2)]
    assert np.sum(pieces, axis=0) == pytest.approx([loss(), counts.nnz], rel=5e-3)
    np.testing.assert_allclose((before - unknowns()) / 2e-4, slopes(loss, before), atol=0.02, rtol=0.01)


def test_reembed(random):
    counts, old, labels = random.integers(0, 3, (9, WORDS)), random.normal(size=(WORDS, 3)), [1, -1, 1] * 3
    problem = Problem(csr_array(counts.astype(float)), old, np.array(labels), 0.7, 0.3)
    unknowns = random.normal(0, 0.5, 4 + WORDS)
    w, b, a = problem.split(unknowns)
    new = old + np.outer(a, w)
    logistic = np.log1p(np.exp(-np.multiply(labels, counts @ new @ w + b))).sum()
    loss, gradient = problem.loss(unknowns)
    assert loss == pytest.approx(logistic + 0.7 * ((new - old) ** 2).sum() + 0.3 * w @ w)
    np.testing.assert_allclose(gradient, slopes(lambda: problem.loss(unknowns)[0], unknowns), atol=1e-5)
