"""Scoring beside gensim, and the scores of our own spaces and operators."""

import tempfile
from itertools import combinations, product

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.harness import SCRATCH, command, in_new_process, report, timed, unpacked
from phrasescope import Progress, Space, load
from phrasescope.evaluation.comparing import Comparisons, verdict, wrong_answers
from phrasescope.evaluation.predictions import held_out_phrases
from phrasescope.evaluation.report import EvaluationSettings, Row, Score
from phrasescope.evaluation.statistics import MEASURES, resampled_correlation
from phrasescope.evaluation.tasks import evaluate
from real_data import DATA

GLOVE = "vectors/glove-100k-50d.txt.xz"
QUESTIONS = DATA / "ratings/questions-words.txt"
PHRASES = DATA / "ratings/mitchell-lapata-2010.txt"


def as_gensim(space):
    peer = KeyedVectors(space.dimensions)
    peer.add_vectors(list(space.words), space.vectors)
    peer.fill_norms()
    return peer


def compare_analogies(job, space, questions):
    """Ours includes reading the file, 3CosMul and the intervals. gensim does 3CosAdd alone."""
    peer = as_gensim(space)
    ours, scored = timed(lambda: evaluate(space, questions), 3)
    theirs, (accuracy, sections) = timed(lambda: peer.evaluate_word_analogies(questions))
    wrong = wrong_answers(scored.data, scored.rows[0], scored.rows[0].scores["all"])
    differing = {tuple(map(str.upper, question.texts)) for question, _ in wrong} ^ set(
        sections[-1]["incorrect"]
    )
    report(
        job, ours, theirs, "gensim", accuracy=scored.score, gensim_accuracy=accuracy, differing=len(differing)
    )


def bench_analogies():
    compare_analogies("analogies, 100,000 x 50", load(unpacked(GLOVE)), QUESTIONS)


def bench_analogies_large():
    """GloVe's words among random ones, in more dimensions. Every tenth question, to spare gensim's time."""
    glove, rng = load(unpacked(GLOVE)), np.random.default_rng(0)
    vectors = rng.standard_normal((300_000, 300), np.float32)
    vectors[: len(glove)] += glove.vectors @ rng.standard_normal((50, 300), np.float32)
    space = Space([*glove.words, *(f"word{row}" for row in range(len(glove), 300_000))], vectors)
    lines = QUESTIONS.read_text().splitlines()
    with tempfile.NamedTemporaryFile("w") as some:
        some.write("\n".join(line for at, line in enumerate(lines) if at % 10 == 0 or line.startswith(":")))
        some.flush()
        compare_analogies("a tenth of the analogies, 300,000 x 300", space, some.name)
    report("all the analogies, 300,000 x 300", timed(lambda: evaluate(space, QUESTIONS))[0])


def bench_words():
    glove, ratings = load(unpacked(GLOVE)), DATA / "ratings/men-3k.txt"
    peer = as_gensim(glove)
    ours, scored = timed(lambda: evaluate(glove, ratings, settings=EvaluationSettings(resamples=0)), 5)
    theirs, (_, rho, _) = timed(lambda: peer.evaluate_word_pairs(ratings), 5)
    report("MEN", ours, theirs, "gensim", rho=scored.score, gensim_rho=rho.statistic)
    report("the same with an interval", timed(lambda: evaluate(glove, ratings), 5)[0])


def bench_commands():
    """A new process on each side, from GloVe's text file to the score."""
    for call, path in (("word_pairs", DATA / "ratings/men-3k.txt"), ("word_analogies", QUESTIONS)):
        script = (
            "import sys; from gensim.models import KeyedVectors as K;"
            f"K.load_word2vec_format(sys.argv[1], no_header=True).evaluate_{call}(sys.argv[2])"
        )
        ours, megabytes, _ = command("evaluate", unpacked(GLOVE), path)
        theirs, their_megabytes, _ = in_new_process("-c", script, unpacked(GLOVE), path)
        report(path.name, ours, theirs, "gensim", MB=megabytes, gensim_MB=their_megabytes)


def print_scores(scored):
    for row in scored.ranked():
        scores = (row.scores[column] for column in scored.columns if column in row.scores)
        print(row.method, *(f"{s.value:.3f} ({s.low:.3f} to {s.high:.3f})" for s in scores), sep=" | ")
    print(verdict(scored))


def bench_starter():
    """Each is run twice: the first run fits the operators, unless they are in the cache."""
    starter = load("starter")
    for name, data in (("Mitchell & Lapata", PHRASES), ("held-out phrases", held_out_phrases(starter))):
        first, _ = timed(lambda data=data: evaluate(starter, data))
        again, scored = timed(lambda data=data: evaluate(starter, data))
        report(f"all operators, {name}", again, first_seconds=first)
        print_scores(scored)


def trained(name, *arguments):
    """A space made by `phrasescope train`, kept between runs."""
    path = SCRATCH / f"evaluate-{name}.space"
    if not path.exists():
        SCRATCH.mkdir(exist_ok=True)
        command("train", *arguments, "-o", path)
    return path


def bench_mitchell_lapata():
    """Every space is trained with default settings."""
    corpus = [DATA / f"corpora/enwiki-{part}.txt.xz" for part in range(1, 5)]
    plain = trained("skipgram", "skipgram", *corpus, "--set", "threads=1")
    centred = trained("centred", "centre", "--from", plain, "--set=weighting=0")
    retrofitted = trained("retrofitted", "retrofit", DATA / "lexicons/synonyms.txt.xz", "--from", centred)
    for path in (unpacked(GLOVE), trained("ratio", "ratio", *corpus), centred, retrofitted):
        print(path.name)
        print_scores(evaluate(load(path), PHRASES))


def bench_false_alarms():
    """How often any difference is called clear among rows that are equally good."""
    rng = np.random.default_rng(1)
    for measure, items, count in product(MEASURES, (15, 30, 100), (2, 6)):
        alarms = 0
        for _ in range(400):
            people = rng.normal(size=items)
            values = people + 0.7 * rng.normal(size=items) + 0.7 * rng.normal(size=(count, items))
            samples = resampled_correlation(people[:, None].tolist(), values, 400, rng, Progress(), measure)
            rows = [Row("", "", {"": Score(each[0], 0, 0, range(items), [], each[1:])}) for each in samples]
            tests = Comparisons(rows, "")
            alarms += any(tests.lead(*pair).is_clear for pair in combinations(rows, 2))
        print(f"{measure}, {items} items, {count} rows: {alarms / 400:.1%}")
