from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import log_expit, log_softmax, softmax

from finite_differences import slopes
from phrasescope import Progress, Space, load, save
from phrasescope.arrays import padded, padded_table
from phrasescope.errors import FileError, PhrasescopeError
from phrasescope.spaces.query import neighbours
from phrasescope.spaces.senses import (
    ContextModel,
    Senses,
    ambiguous_words,
    choose_sense,
    sense_vector,
    senses_of,
)
from phrasescope.training.corpus.encoded import LINE_END, PAUSE
from phrasescope.training.multisense import kernels, model
from phrasescope.training.multisense.alignment import ITERATIONS, Aligner
from phrasescope.training.multisense.mixture import (
    Metric,
    Mixture,
    MultisenseSettings,
    rank_translations,
    stick_breaking,
)
from phrasescope.training.multisense.model import MULTISENSE, read_languages
from phrasescope.training.multisense.uses import sample_uses
from phrasescope.training.run import train
from phrasescope.training.trainer import TrainingData
from planted_senses import planted_bitext, planted_lines

SETTINGS = MultisenseSettings(dimensions=12, epochs=5, subsample=0, threads=1, min_count=1)


def written(folder, *texts):
    paths = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf_8")
    return TrainingData(paths)


def sides():
    return ["\n".join(side) for side in zip(*planted_lines(), strict=True)]


@pytest.mark.parametrize("form", ["bars", "two files", "one language"])
def test_planted_senses_are_found(tmp_path, form):
    texts = {"bars": [planted_bitext()], "two files": sides(), "one language": sides()[:1]}[form]
    save(train(MULTISENSE, written(tmp_path, *texts), SETTINGS), tmp_path / "a.space")
    space = load(tmp_path / "a.space")
    river, money = senses_of(space, "Bank", 5)
    assert (river.name, river.share, money.share) == (
        "bank#1",
        pytest.approx(2 / 3, 0.02),
        pytest.approx(1 / 3, 0.04),
    )
    assert {word[:5] for word, _ in river.neighbours} == {"river"}
    assert {word[:5] for word, _ in money.neighbours} == {"money"}
    assert river.translations + money.translations == ([] if form == "one language" else ["rive", "banque"])
    choice = choose_sense(space, "bank", "money1 bank, zzz money2")
    assert (choice.sense, choice.phrase, choice.unknown) == (1, "money1 bank#2 money2", ["zzz"])
    assert choose_sense(space, "bank", "river3").phrase == "river3 bank#1"
    assert [sense.name for sense in senses_of(space, "river3")] == ["river3"]
    assert [word for word, _ in neighbours(space, "bank#2", 5)] == [word for word, _ in money.neighbours]
    with pytest.raises(PhrasescopeError, match="#1 to #2"):
        neighbours(space, "bank#3")


def test_the_compose_command_takes_a_sense(tmp_path, cli):
    space = train(MULTISENSE, written(tmp_path, planted_bitext()), SETTINGS)
    save(space, tmp_path / "a.space")
    vector = cli("compose", tmp_path / "a.space", "river1 bank#2", "--operator", "additive", "--json").json[
        "vector"
    ]
    assert vector == pytest.approx(
        space.vectors[space.index["river1"]] + sense_vector(space, "bank#2"), abs=1e-5
    )


def test_model_1_gives_nltks_probabilities_and_the_planted_links(tmp_path):
    from nltk.translate import AlignedSent, IBMModel1

    lines = planted_lines(150)
    own, foreign = read_languages(written(tmp_path, "\n".join(map("|||".join, lines))), SETTINGS)
    aligner = Aligner(own, foreign)
    for side in range(2):
        table = IBMModel1(
            [AlignedSent(line[1 - side].split(), line[side].split()) for line in lines], ITERATIONS
        )
        pairs = [(own.words[a], foreign.words[b]) for a, b in zip(*aligner.pairs, strict=True)]
        expected = [table.translation_table[pair[1 - side]][pair[side]] for pair in pairs]
        assert aligner.chances.pairs[:, side] == pytest.approx(expected, abs=1e-6)
    tokens, links = np.concatenate(list(own.blocks())), aligner.links()
    linked = {
        (own.words[a], foreign.words[b]) for a, b in zip(tokens[links >= 0], links[links >= 0], strict=True)
    }
    assert {pair for pair in linked if pair[1] != f"f{pair[0]}"} == {("bank", "rive"), ("bank", "banque")}
    assert np.mean(links[tokens >= 0] >= 0) > 0.95


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{}\t{}"),
        ("", "{},{}"),
        ("en;fr\n", "{};{}"),
        ("My sentences\nid,English,French,source\n", '7,"{},",{},web'),
        ("", '{{"translation": {{"en": "{}", "fr": "{}"}}}}'),
    ],
)
def test_two_columns_are_read_as_bars_are(tmp_path, header, row):
    def read(text):
        languages = read_languages(written(tmp_path, text), SETTINGS)
        return [(side.words, [row for row in side.block(0) if row != PAUSE]) for side in languages]

    assert read(header + "\n".join(row.format(*pair) for pair in planted_lines())) == read(planted_bitext())


@pytest.mark.parametrize("row", ["1\t{}", "{0},{0}", "Ann Lee,{}", "http://a.org/b/c/{1},{0}"])
def test_columns_of_one_language_are_no_translation(tmp_path, row):
    text = "\n".join(row.format(own, number) for number, (own, _) in enumerate(planted_lines()))
    assert read_languages(written(tmp_path, text), SETTINGS)[1] is None


@pytest.mark.parametrize("row", ["{} - {}", "{}\n{}"])
def test_two_languages_with_no_sure_border_are_refused(tmp_path, row):
    text = "\n".join(row.format(*pair) for pair in planted_lines())
    data = written(tmp_path, text.translate(str.maketrans("0123456789", "abcdefghij")))
    with pytest.raises(FileError, match="no separator was found"):
        read_languages(data, SETTINGS)
    assert "rive" in read_languages(data, SETTINGS.updated({"parallel": False}))[0].words


def test_a_stray_comma_or_a_third_language_is_named(tmp_path):
    with pytest.raises(FileError, match="line 1201: this row has 3 cells"):
        read_languages(written(tmp_path, planted_bitext().replace(" ||| ", ",") + "a, b,c"), SETTINGS)
    with pytest.raises(FileError, match=r"which column is the text\? It could be 1, 2, 3"):
        read_languages(written(tmp_path, "\n".join(f"{a},{b},{b}" for a, b in planted_lines())), SETTINGS)


def test_faults_of_parallel_text(tmp_path):
    with pytest.raises(FileError, match=r"0\.txt, line 3: a line needs \|\|\| once"):
        read_languages(written(tmp_path, "a ||| b\n\nc d\ne ||| f\n"), SETTINGS)
    own, foreign = sides()
    with pytest.raises(FileError, match=r"1\.txt: this has 1,199 lines and 0\.txt has 1,200"):
        read_languages(written(tmp_path, own, foreign.partition("\n")[2]), SETTINGS)
    assert read_languages(written(tmp_path, own + "\n\n\n", foreign), SETTINGS)[1] is not None
    assert read_languages(written(tmp_path, own, own), SETTINGS)[1] is None


@given(
    st.lists(st.tuples(*[st.text("ab 中.\x0c\x1e\x85\u2028", max_size=6)] * 2), min_size=1),
    st.text("a|\n", max_size=5),
)
def test_the_two_languages_keep_in_step(tmp_path_factory, lines, stray):
    text = "".join(f"{own} x ||| y {foreign}\n" for own, foreign in lines) + stray
    with suppress(PhrasescopeError):
        read = read_languages(written(tmp_path_factory.getbasetemp(), text), SETTINGS)
        assert len({sum((block == LINE_END).sum() for block in side.blocks()) for side in read if side}) == 1


def test_the_prior_is_that_of_sampled_sticks():
    sticks = np.random.default_rng(0).beta([1 + 7, 1 + 2, 1], [0.5 + 2, 0.5, 0.5], (200_000, 3))
    shares = sticks * np.cumprod(np.insert(1 - sticks[:, :2], 0, 1, axis=1), axis=1)
    expected = np.log(shares).mean(axis=0)[[1, 2, 0]]
    assert stick_breaking(np.array([[2.0, 0, 7]]), 0.5)[0] == pytest.approx(expected, abs=0.03)


def test_small_passes_and_threads_find_the_same_senses(tmp_path, monkeypatch):
    monkeypatch.setattr(model, "_PASS_BYTES", 200_000)
    monkeypatch.setattr(model, "_BATCH_NUMBERS", 10_000)
    space = train(MULTISENSE, written(tmp_path, planted_bitext()), SETTINGS.updated({"threads": 2}))
    assert [sense.translations for sense in senses_of(space, "bank")] == [["rive"], ["banque"]]
    assert [word for word, _ in ambiguous_words(space, 5)] == ["bank"]


@pytest.mark.parametrize(("batches", "note"), [(0, "before it looked"), (1, "rarer words")])
def test_stop_keeps_the_senses_of_the_commonest_words(tmp_path, monkeypatch, batches, note):
    class Stopped(Progress):
        left = None

        def stage(self, label, total=None):
            self.left = batches if label == "Finding the senses" else None

        def advance(self, amount=1):
            if self.left == 0:
                self.stop()
            self.left = self.left and self.left - 1

    monkeypatch.setattr(model, "_BATCH_NUMBERS", 10_000)
    text = planted_bitext() + "".join(f"{a} ||| {b}\n" for a, b in planted_lines() if "bank" in a) * 3
    space = train(MULTISENSE, written(tmp_path, text), SETTINGS, Stopped())
    assert note in space.notes[-1]
    assert len(senses_of(space, "bank")) == 2 if batches else not space.attachment(Senses)


def test_a_sample_has_each_use_with_its_window_and_its_link(tmp_path):
    corpus = read_languages(written(tmp_path, "a b, c\nb a a\n"), SETTINGS)[0]
    tokens = corpus.block(0)
    uses = sample_uses(corpus, np.arange(len(tokens)), np.array([0, 1, 0]), 1, 0, Progress())
    assert uses.windows.tolist() == [[0, 1, 2], [LINE_END, 1, 0]]
    assert uses.links.tolist() == np.flatnonzero(tokens == 1).tolist()


def test_translations_are_ranked_within_their_word():
    foreign, ranks = rank_translations(np.array([0, 0, 0, 0, 1, 2]), np.array([4, 9, -1, 9, -1, 4]))
    assert ranks.tolist() == [1, 0, 2, 0, 2, 0]
    assert (foreign[0, :2].tolist(), foreign[2, 0]) == ([9, 4], 4)


def test_topics_of_one_sense_merge_though_they_are_further_apart_than_two_senses():
    """All words vary much along the first axes, as topics make them. Only word 0 has two senses."""
    random, size = np.random.default_rng(0), 64
    owners, is_second = np.arange(6000) // 600, np.arange(6000) < 200
    contexts = random.normal(0, 0.1, (6000, size)).astype(np.float32)
    contexts[:, :2] += random.choice([-0.6, 0.6], (6000, 2))
    contexts[np.arange(6000), 3 + owners - is_second] += 0.6
    foreign, ranks = rank_translations(owners, np.full(6000, -1))
    batch = kernels.Batch(owners, contexts, ranks)
    mixture = Mixture(batch, foreign, Metric.of(contexts, size), MultisenseSettings(dimensions=size))
    assert np.count_nonzero(mixture.sums.uses, axis=1).tolist() == [2] + [1] * 9
    picked = mixture.expect(batch)[1][:600].argmax(axis=1)
    assert np.mean((picked == picked[0]) == is_second[:600]) > 0.95


class TestOneUse:
    """Word 0, with two senses, near the start of a line."""

    random = np.random.default_rng(0)
    line = (1, 2, 0, 3, 0, 1, 2)
    windows = np.array([[1, LINE_END, *line]], np.int32)
    space = Space(list("abcd"), random.normal(size=(4, 5)))
    model = ContextModel(np.zeros(5), np.eye(5), random.normal(size=5) / 9, np.float32([1, 0.5, 0.8, 0.3]), 4)
    context = model.context(space, line, 2)
    batch = kernels.Batch(np.zeros(1, int), padded(context).reshape(1, -1), np.ones(1, int))
    posterior = np.float32([[0.3, 0.7]])

    def test_training_reads_the_context_that_a_query_does(self):
        terms = kernels.Terms(padded(self.model.directions(self.space, np.arange(4))), self.model.weights)
        kernels.read_contexts(self.windows, terms, parts := padded_table(3, 5))
        assert parts[:, :5] == pytest.approx(self.context, abs=1e-5)

    def test_posterior(self):
        means, found = self.random.normal(size=(6, 5)), np.empty((1, 2), np.float32)
        translations = np.float32([[[9, -1], [0, 0.5]]])
        scores = kernels.Tallies(padded(means).reshape(2, -1), np.float32([[0.1, -0.4]]), translations)
        sums = kernels.Tallies(*map(np.zeros_like, scores))
        kernels.expect(self.batch, scores, sums, found)
        expected = softmax(means.reshape(2, -1) @ self.context.ravel() + [-0.9, 0.1])
        assert found[0] == pytest.approx(expected, abs=1e-5)
        assert sums.contexts == pytest.approx((found * (found > 0.01)).T @ self.batch.contexts, abs=1e-5)

    def test_gradient_of_the_pickers(self):
        weights, biases = self.random.normal(size=(6, 5)), np.float32([[0.2, -0.1]])
        pickers = padded(weights)

        def loss():
            return -self.posterior[0] @ log_softmax(weights.reshape(2, -1) @ self.context.ravel() + biases[0])

        kernels.learn_pickers(self.batch, self.posterior, pickers.reshape(2, -1), biases, 1.0)
        assert weights - pickers[:, :5] == pytest.approx(slopes(loss, weights), abs=1e-4)

    def test_gradient_of_the_vectors(self):
        vectors, outputs = self.random.normal(size=(2, 5)), self.random.normal(size=(4, 5))
        tables = kernels.SkipGram(padded(vectors), padded(outputs), self.model.weights, 2)
        near = [1, 2, 3, 0]
        weights = tables.keeps[near] * [0.5, 1, 1, 0.5]

        def loss():
            noise = log_expit(-vectors @ outputs[[2, 1]].T).sum(axis=1, keepdims=True)
            return -self.posterior[0] @ (log_expit(vectors @ outputs[near].T) + noise) @ weights

        kernels.learn_vectors(
            self.windows, self.batch.owners, self.posterior, tables, np.int32([[2, 1]]), 1.0
        )
        assert vectors - tables.vectors[:, :5] == pytest.approx(slopes(loss, vectors), abs=1e-4)
