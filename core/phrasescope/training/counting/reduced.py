"""Dense spaces from the truncated SVD of a count matrix: words by contexts, or words by documents."""

import numpy as np
from scipy.sparse import csr_array

from phrasescope.errors import PhrasescopeError
from phrasescope.progress import Progress
from phrasescope.settings import Value
from phrasescope.spaces.space import Space
from phrasescope.training.corpus.encoded import EncodedCorpus
from phrasescope.training.counting.settings import SvdSettings
from phrasescope.training.counting.svd import Factors, factorise
from phrasescope.training.epochs import run_rounds


def decompose(
    matrix: csr_array, corpus: EncodedCorpus, settings: SvdSettings, power: float, progress: Progress
) -> tuple[Factors, dict[str, Value]]:
    """The factors of a matrix with a column for each word, and facts for the provenance.

    Snapshots show V·Σ^power, which costs nothing. Of a nearly symmetric matrix, V has the neighbours of U.
    """

    def preview(factors: Factors) -> Space:
        return corpus.space(factors.scaled(power))

    if not matrix.data.any():
        raise PhrasescopeError("No word's contexts set it apart from the others in this corpus. Add text.")
    progress.stage("Factorising", settings.epochs * matrix.nnz)
    passes = ((found, found.error) for found in factorise(matrix, settings.dimensions, settings, progress))
    factors, facts = run_rounds(passes, settings.epochs, preview, progress)
    rank = int(np.count_nonzero(factors.values))
    if rank < settings.dimensions:
        progress.note(f"This corpus fills only {rank:,} of the {settings.dimensions:,} dimensions.")
    return factors, facts
