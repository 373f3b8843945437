"""The matrix of latent semantic analysis: a row for each document, a column for each word and phrase."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from phrasescope.arrays import Ints
from phrasescope.errors import SettingError
from phrasescope.progress import Progress
from phrasescope.training.corpus.encoded import DOCUMENT_END, LINE_END, EncodedCorpus
from phrasescope.training.corpus.observed import ObservedPhrases
from phrasescope.training.counting.weighting import row_slices

# With fewer articles than this, the automatic choice takes lines for documents.
_FEWEST_ARTICLES = 500


def count_documents(
    corpus: EncodedCorpus, phrases: ObservedPhrases, document: str | None, progress: Progress
) -> csr_array:
    """`document` is "line", "article" or None. Documents with no word of the vocabulary are left out."""
    if document is None:
        articles = sum(np.count_nonzero(block == DOCUMENT_END) for block in corpus.blocks())
        document = "article" if articles >= _FEWEST_ARTICLES else "line"
    end = LINE_END if document == "line" else DOCUMENT_END
    width = len(corpus.words) + len(phrases)
    progress.stage("Counting words in documents", len(corpus.block_sizes))
    lengths: list[Ints] = []
    columns: list[Ints] = []
    values: list[Ints] = []
    # The counts of the document that is still open at the end of a block.
    carried = np.zeros(width, np.int64)

    def add_rows(documents: Ints, terms: Ints, counts: Ints) -> None:
        sizes = np.bincount(documents)
        lengths.append(sizes[sizes > 0])
        columns.append(terms.astype(np.int32))
        values.append(counts.astype(np.float32))

    def close_document() -> None:
        terms = np.flatnonzero(carried)
        add_rows(np.zeros_like(terms), terms, carried[terms])
        carried[terms] = 0

    for block in corpus.blocks():
        numbers, found, is_word = np.cumsum(block == end), phrases.find(block), block >= 0
        documents = np.concatenate([numbers[is_word], numbers[found.starts]])
        terms = np.concatenate([block[is_word], len(corpus.words) + found.rows])
        np.add.at(carried, terms[documents == 0], 1)
        if numbers[-1]:
            close_document()
            whole = (documents > 0) & (documents < numbers[-1])
            keys, counts = np.unique(documents[whole] * width + terms[whole], return_counts=True)
            add_rows(*np.divmod(keys, width), counts)
            np.add.at(carried, terms[documents == numbers[-1]], 1)
        progress.advance()
    close_document()

    bounds = np.cumsum(np.concatenate([[0], *lengths]))
    if len(bounds) <= 2:
        advice = "Set document to line, or give" if document == "article" else "Break it into lines, or give"
        raise SettingError("document", f"LSA compares documents, and this text is one. {advice} more files.")
    bounds = bounds.astype(np.int32 if bounds[-1] < 2**31 else np.int64)
    return csr_array((np.concatenate(values), np.concatenate(columns), bounds), (len(bounds) - 1, width))


def weight_terms(matrix: csr_array, weighting: str, progress: Progress) -> None:
    """In place. Of a term with count n in a document and N in all D documents, d of which hold it:

    log-entropy is log(1 + n)·(1 + Σ (n/N)·log(n/N) / log D), and tf-idf is n·log(D/d).
    """
    documents, width = matrix.shape
    totals, spread, holders = np.zeros((3, width))
    for rows in row_slices(matrix, progress):
        totals += np.bincount(rows.columns, rows.values, width)
        spread += np.bincount(rows.columns, xlogy(rows.values, rows.values), width)
        holders += np.bincount(rows.columns, minlength=width)
    if weighting == "tf-idf":
        weights = np.log(documents / holders)
    else:
        weights = 1 + (spread / totals - np.log(totals)) / np.log(documents)
    for rows in row_slices(matrix, progress):
        local = rows.values if weighting == "tf-idf" else np.log1p(rows.values)
        rows.values[:] = local * weights.take(rows.columns)
