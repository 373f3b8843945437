"""Two models scored on the same items and the same bootstrap samples, so that a lead can be tested."""

import math
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, permutations, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.errors import PhrasescopeError
from phrasescope.evaluation.comparing import Comparisons, Lead
from phrasescope.evaluation.report import ALL, EvaluationSettings, Row, Score
from phrasescope.evaluation.statistics import interval, resampled_mean
from phrasescope.evaluation.tasks import evaluate
from phrasescope.parsing.assessment import assess
from phrasescope.parsing.parser import Parser
from phrasescope.parsing.sentiment import sentiment_accuracies
from phrasescope.parsing.trees import Tree
from phrasescope.parsing.trees.scoring import Matches
from phrasescope.parsing.trees.treebank import read_treebank
from phrasescope.progress import Progress
from phrasescope.reading.corpora.files import TextSettings, read_files
from phrasescope.reading.lexicons import Relation, read_wordnet
from phrasescope.reading.source import Source
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.search import nearest
from phrasescope.spaces.senses import Senses, sense_probabilities
from phrasescope.spaces.space import Space
from phrasescope.text.word_classes import WordClass, word_class
from phrasescope.training.multisense.mixture import MultisenseSettings
from phrasescope.training.multisense.model import train_multisense
from phrasescope.training.trainer import TrainingData

_RESAMPLES = EvaluationSettings().resamples
_CLASSED_WORDS, _NEIGHBOURS = 1000, 5
_SYNONYM_PLACES = 10
_MERGED_COUNTS = 150, 900
_NEUTRAL = "2"


class Contest(NamedTuple):
    """The method's score and its baseline's. `sign` is −1 where lower is better."""

    measure: str
    own: Score
    baseline: Score
    sign: int = 1

    @property
    def lead(self) -> Lead:
        rows = [Row("", "", {ALL: score}) for score in (self.own, self.baseline)]
        return Comparisons(rows, ALL).lead(*rows[:: self.sign])

    def verdict(self, name: str, baseline: str) -> str:
        """A win is claimed only if the paired bootstrap test finds one."""
        own, other = (
            "no score" if math.isnan(score.value) else f"{score.value:.{3 if abs(score.value) <= 1 else 1}f}"
            for score in (self.own, self.baseline)
        )
        lead = self.lead
        if math.isnan(lead.value):
            judgement = "Vectors that find all pairs equally alike get no score."
        elif math.isnan(lead.p):
            judgement = "The difference could not be tested."
        elif not lead.is_clear:
            judgement = "The difference may be chance."
        else:
            judgement = f"{name} is clearly {'ahead' if lead.value > 0 else 'behind'}."
        return f"{self.measure}: {name} {own}, {baseline} {other}. {judgement}"


def _scores(values: Floats, resampled: Floats) -> list[Score]:
    """Each model has a row of `values` by item, and one of `resampled`: its score, then the samples'."""
    return [
        Score(float(scores[0]), *interval(scores[1:]), np.arange(len(items)), items, scores[1:])
        for items, scores in zip(values, resampled, strict=True)
    ]


def _by_mean(measure: str, values: Sequence[Any]) -> Contest:
    series = np.array(values, float)
    if not series.size:
        raise PhrasescopeError(f"The data is too small to measure this: {measure}.")
    own, baseline = _scores(series, resampled_mean(series, _RESAMPLES, np.random.default_rng(0)))
    return Contest(measure, own, baseline)


def ratings(spaces: Sequence[Space], files: Sequence[Source], progress: Progress) -> Contest:
    """On the items that both cover. Phrases are composed by multiplication."""
    report = evaluate(dict(zip("ab", spaces, strict=True)), files[0], "multiplicative", progress=progress)
    own, baseline = (
        next(row for row in report.rows if row.space == name).scores[report.summary] for name in "ab"
    )
    return Contest(f"{report.measure} on {len(own.items):,} items", own, baseline)


def perplexity(spaces: Sequence[Space], files: Sequence[Source], progress: Progress) -> Contest:
    """Each run measured its own, on the same held-out words."""
    found = np.array([[space.provenance.facts.get("held-out perplexity", np.nan)] for space in spaces], float)
    own, baseline = _scores(found, found)
    return Contest("Held-out perplexity (lower is better)", own, baseline, -1)


def word_classes(spaces: Sequence[Space], files: Sequence[Source], progress: Progress) -> Contest:
    open_classes = WordClass.NOUN, WordClass.VERB, WordClass.ADJECTIVE
    shared = (word for word in spaces[0].words if word in spaces[1] and word_class(word) in open_classes)
    words = list(islice(shared, _CLASSED_WORDS))

    def shares(space: Space) -> list[float]:
        found = nearest(space, space.rows([space.index[word] for word in words]), _NEIGHBOURS + 1)
        return [
            float(np.mean([word_class(each.word) is word_class(word) for each in near if each.word != word]))
            for word, near in zip(words, found, strict=True)
        ]

    return _by_mean("Share of nearest words with the same part of speech", list(map(shares, spaces)))


def polarity(models: Sequence[Space | Parser], files: Sequence[Source], progress: Progress) -> Contest:
    """`files` are sentiment trees to learn from and to test on. A space needs a classifier on its means."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    taught, tested = (
        [tree for tree in read_treebank(file.path, progress) if tree.label != _NEUTRAL] for file in files
    )

    def means(space: Space, trees: Sequence[Tree]) -> Floats:
        found = ([find_word(space, word) for word in tree.words()] for tree in progress.checking(trees))
        known = ([row for row in rows if row is not None] for rows in found)
        return np.array([space.rows(rows).sum(axis=0) / max(len(rows), 1) for rows in known])

    def hits(model: Any) -> Any:
        if isinstance(model, Parser):
            found = (sentiment_accuracies(model, [tree], progress) for tree in tested)  # type: ignore[arg-type]
            return [each["binary root accuracy"] / 100 for each in found]
        classifier = make_pipeline(StandardScaler(), LogisticRegression(C=0.01, max_iter=1000))
        classifier.fit(means(model, taught), [tree.label > _NEUTRAL for tree in taught])
        return classifier.predict(means(model, tested)) == [tree.label > _NEUTRAL for tree in tested]

    return _by_mean("Accuracy of positive or negative on unseen sentences", list(map(hits, models)))


def phrase_synonyms(spaces: Sequence[Space], files: Sequence[Source], progress: Progress) -> Contest:
    """The first space's observed phrases against sums of the second's words. WordNet is the judge."""
    placed, plain = spaces
    phrases, synonyms = placed.phrases, defaultdict(set)
    assert phrases
    for relation, word, related in progress.checking(read_wordnet(files[0].path)):
        for pair in product([word], related) if relation is Relation.SYNONYM else ():
            for phrase, synonym in permutations(each.lower().replace("_", " ") for each in pair):
                if phrase in phrases and synonym in plain and synonym not in phrase.split():
                    synonyms[phrase].add(synonym)

    def is_found(phrase: str, vector: Floats) -> bool:
        # A sum is always nearest to its own words, which would take its places.
        (near,) = nearest(plain, vector[None], _SYNONYM_PLACES, exclude=phrase.split())
        return any(each.word in synonyms[phrase] for each in near)

    found = [
        (
            is_found(phrase, phrases.rows([phrases.index[phrase]])[0]),
            is_found(phrase, plain.rows([plain.index[word] for word in phrase.split()]).sum(axis=0)),
        )
        for phrase in progress.checking(synonyms)
    ]
    return _by_mean(
        "Share of phrases with a WordNet synonym among their ten nearest words", [*zip(*found, strict=True)]
    )


def brackets(parsers: Sequence[Parser], files: Sequence[Source], progress: Progress) -> Contest:
    trees = read_treebank(files[0].path, progress)
    counts = np.array([[each.matches for each in assess(p, trees, progress).sentences] for p in parsers])
    size = counts.shape[1]
    weights = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), 1 + _RESAMPLES)
    weights[0] = 1
    resampled = np.array([[Matches(*total).f1 for total in weights @ each] for each in counts])
    own, baseline = _scores(counts, resampled)
    return Contest(f"F1 on {size:,} unseen sentences", own, baseline)


def merged_nouns(spaces: Sequence[Space], files: Sequence[Source], progress: Progress) -> Contest:
    """Senses have no answer key, so both runs are repeated on a copy with pairs of nouns made one word."""
    text = "".join(
        read_files(files, TextSettings(), progress, progress.note, lambda file: file.passages)
    ).lower()
    lines = [(own.split(), tail) for own, _, tail in (line.partition(" ||| ") for line in text.split("\n"))]
    merged = pseudo_words([words for words, _ in lines], *_MERGED_COUNTS)
    runs = (MultisenseSettings().updated(space.provenance.settings) for space in spaces)
    indices = [pseudo_word_indices(lines, merged, settings, progress) for settings in runs]
    return _by_mean("Telling merged nouns apart (adjusted Rand index; one vector a word has 0)", indices)


def pseudo_words(sentences: Sequence[Sequence[str]], least: int, most: int, half: int = 1) -> dict[str, str]:
    """Nouns of like frequency, in random pairs. The nouns of `half` 0 chose the method's settings."""
    counts = Counter(word for sentence in sentences for word in sentence)
    nouns = [
        word
        for word, count in counts.most_common()
        if least <= count <= most and word.isalpha() and word_class(word) is WordClass.NOUN
    ][half::2]
    random = np.random.default_rng(0)
    groups = (random.permutation(nouns[at : at + 10])[:6] for at in range(0, len(nouns) - 9, 10))
    return {str(word): f"{a}x{b}" for group in groups for a, b in group.reshape(3, 2) for word in (a, b)}


def pseudo_word_indices(
    lines: Sequence[tuple[Sequence[str], str]],
    merged: dict[str, str],
    settings: MultisenseSettings,
    progress: Progress,
) -> list[float]:
    """Train on six lines in seven, each with any translation, and pick senses in the others by context."""
    from sklearn.metrics import adjusted_rand_score

    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder) / "merged.txt").open("w", encoding="utf-8") as file:
            for words, tail in (line for number, line in enumerate(lines) if number % 7):
                print(*(merged.get(word, word) for word in words), *["|||", tail] * bool(tail), file=file)
        space = train_multisense(TrainingData([path]), settings, progress)
    picks = defaultdict(list)
    for words, _ in progress.checking(lines[::7]):
        known = [word for word in words if merged.get(word, word) in space]
        rows = [space.index[merged.get(word, word)] for word in known]
        for place, word in enumerate(known):
            if word in merged:
                has_senses = Senses.KEY in space.attachments
                sense = sense_probabilities(space, rows, place).argmax() if has_senses else 0
                picks[merged[word]].append((word, sense))
    return [adjusted_rand_score(*zip(*found, strict=True)) for found in picks.values()]
