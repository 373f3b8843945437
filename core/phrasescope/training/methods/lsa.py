"""Latent semantic analysis: the truncated SVD of a matrix of documents by words."""

from dataclasses import dataclass, replace

import numpy as np

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.counting.settings import SvdSettings, power_setting, svd_cost
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class LsaSettings(SvdSettings):
    document: str | None = setting(
        None,
        "What a document is. An article can also be a whole file or a table's row. "
        "Auto takes articles where there are 500 or more.",
        choices=("line", "article"),
    )
    weighting: str = setting(
        "log-entropy", "How words that occur everywhere are played down.", choices=("log-entropy", "tf-idf")
    )
    power: float = power_setting(0.5)


def _cost(size: CorpusSize, settings: LsaSettings) -> Cost:
    cells = 0.7 * size.tokens
    return svd_cost(size, settings, Cost(size.tokens * 7e-8, 32 * cells), cells)


def _train(data: TrainingData, settings: LsaSettings, progress: Progress) -> Space:
    """A is documents by words. A word's or a phrase's column a becomes aᵀ·A·V·Σ^(p−2): V·Σ^p for words."""
    from phrasescope.training.corpus.observed import choose_phrases
    from phrasescope.training.counting.documents import count_documents, weight_terms
    from phrasescope.training.counting.reduced import decompose
    from phrasescope.training.counting.svd import gram_product

    corpus = data.corpus(settings, progress)
    phrases = choose_phrases(corpus, settings, progress)
    words = len(corpus.words)
    terms = count_documents(corpus, phrases, settings.document, progress)
    weight_terms(terms, settings.weighting, progress)

    factors, facts = decompose(
        terms[:, :words] if phrases else terms, corpus, settings, settings.power, progress
    )
    progress.stage("Projecting", terms.nnz)
    projection = np.pad(factors.scaled(settings.power - 2), ((0, len(phrases)), (0, 0)))
    vectors = gram_product(terms, projection, settings.threads, progress)
    space = corpus.space(vectors[:words], facts | {"documents": terms.shape[0]})
    return replace(space, phrases=phrases.space(vectors[words:]))


LSA = Trainer(
    name="lsa",
    title="Latent semantic analysis",
    summary="Words that occur in the same documents come together. It finds topics more than synonyms.",
    settings=LsaSettings,
    train=_train,
    cost=_cost,
)
