"""Peers' recipes that more than one benchmark runs."""

from pathlib import Path

from gensim.corpora import Dictionary
from gensim.models import KeyedVectors, LogEntropyModel, LsiModel


def gensim_lsa(corpus, output):
    """One chunk that holds the whole corpus is LsiModel's quickest and most exact setting."""
    with Path(corpus).open(encoding="utf-8") as lines:
        texts = [line.split() for line in lines]
    words = Dictionary(texts)
    words.filter_tokens([number for number, count in words.cfs.items() if count < 5])
    bags = [words.doc2bow(text) for text in texts]
    weighted = LogEntropyModel(bags, normalize=False)[bags]
    model = LsiModel(weighted, 100, words, chunksize=len(bags), dtype="float32")
    vectors = KeyedVectors(100)
    rows = model.projection.u * model.projection.s**0.5
    vectors.add_vectors([words[number] for number in range(len(words))], rows)
    vectors.save_word2vec_format(output, binary=True)
