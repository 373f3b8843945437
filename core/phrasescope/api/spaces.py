"""Spaces as users hold them: loading one, querying it, and composing its words."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from phrasescope.api import FileName, as_sources, is_frame, settings_in, watching
from phrasescope.api.commands import loaded_from
from phrasescope.arrays import Floats, dense
from phrasescope.composition.comparison import Composed, composed_neighbours
from phrasescope.composition.comparison import compose as apply_composer
from phrasescope.composition.composer import make_composer
from phrasescope.composition.operators import OPERATORS
from phrasescope.composition.phrases import Fold, read_phrase
from phrasescope.composition.phrases import fold as fold_phrase
from phrasescope.display import html_table
from phrasescope.errors import PhrasescopeError, SettingError, UnknownWordError
from phrasescope.limits import require_memory
from phrasescope.progress import Progress
from phrasescope.projection.word_map import leading
from phrasescope.reading.source import Question, Source
from phrasescope.reading.vectors import load as read_space
from phrasescope.reading.vectors.collector import Collector
from phrasescope.settings import Value, spell
from phrasescope.spaces.expressions import bracketed
from phrasescope.spaces.lookup import is_pattern, suggestions
from phrasescope.spaces.query import Scoring, entry_vector, query_notes, read_query
from phrasescope.spaces.query import neighbours as answer_query
from phrasescope.spaces.search import Among, Neighbour, nearest
from phrasescope.spaces.space import Space as BareSpace
from phrasescope.spaces.unseen import with_typed_words

COLUMNS_NOTE = "Columns: "


class Neighbours(list[Neighbour]):
    """Pairs of `word` and `similarity`, nearest first. `query` is what was asked, as it was understood."""

    def __init__(self, found: Iterable[Neighbour] = (), query: str = "", notes: Iterable[str] = ()) -> None:
        super().__init__(found)
        self.query, self.notes = query, list(notes)

    def rows(self) -> list[tuple[str, str]]:
        return [(word, f"{similarity:.4f}") for word, similarity in self]

    def _repr_html_(self) -> str:
        return html_table([("word", "similarity"), *self.rows()], self.query, self.notes)


class _MissingWordError(UnknownWordError, KeyError):
    __str__ = Exception.__str__


class Space(BareSpace):
    """Distinct words, most frequent first where that is known, and a float32 vector for each. Immutable.

    `space[word]` is the vector of a word or an observed phrase, spelled as the space spells it.
    `word in space`, `len(space)` and `for word in space` go over the words.

    Args:
        words: The words, kept as a tuple. Each argument is an attribute too.
        vectors: A row for each word: a NumPy array, or a SciPy `csr_array` in a count space.
        counts: How often each word occurred, or None.
        phrases: The observed phrases, as a second space in the same dimensions, or None.
        provenance: The method, settings and sources that made it.
        notes: What was odd about its file or its corpus, and which columns were read.

    Example:
        space = ps.Space(["cat", "dog", "car"], np.array([[1, 0.1], [1, 0.2], [0, 1]]))
        space["cat"], "dog" in space, len(space)
    """

    def __getitem__(self, word: str) -> Floats:
        if not isinstance(word, str):
            raise TypeError("Index a space by one word. For rows by number, index space.vectors.")
        try:
            return entry_vector(self, word)
        except UnknownWordError:
            raise _MissingWordError(word, suggestions(self, word)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def neighbours(
        self,
        query: str | Floats,
        k: int = 10,
        among: Among = "words",
        *,
        scoring: Scoring = "3cosadd",
        keep_own: bool = False,
        operator: str = "additive",
        progress: Progress | None = None,
        **settings: object,
    ) -> Neighbours:
        """The nearest words by cosine, as a list of pairs of `word` and `similarity`.

        Args:
            query: A word, a phrase, an expression such as `king - man + woman`, or a vector.
            k: How many to list.
            among: `words`, the observed `phrases`, or `both`.
            scoring: `3cosadd` or `3cosmul`, for an analogy.
            keep_own: Whether the query's own words may be listed.
            operator: The operator that composes a phrase.
            **settings: The operator's settings.

        Example:
            ps.load("starter").neighbours("berlin - germany + france", k=3)
        """
        notes = ["This space has no observed phrases."] * (among == "phrases" and not self.phrases)
        if not isinstance(query, str):
            vector = np.asarray(query, np.float32)
            if vector.shape != (self.dimensions,) or not np.isfinite(vector).all() or not vector.any():
                raise PhrasescopeError(f"A query is text, or {self.dimensions:,} finite numbers, not all 0.")
            return Neighbours(nearest(self, vector[None], k, among)[0], notes=notes)
        if is_pattern(self, query):
            raise PhrasescopeError(
                f"“{query}” is a pattern, which has no neighbours. For the words that fit it, use "
                "fnmatch.filter(space.words, pattern)."
            )
        composer = None
        if operator != "additive" or settings:
            if not OPERATORS[operator].in_word_space:
                raise PhrasescopeError(
                    f"{operator} gives vectors unlike any word's. Use `phrasescope compose`."
                )
            with watching(progress) as progress:
                composer = make_composer(self, operator, settings_in(settings), progress=progress)
        understood = read_query(self, query, composer.vector if composer else None)
        found = answer_query(self, understood, k, among, scoring=scoring, keep_own=keep_own)
        return Neighbours(found, str(understood), query_notes(self, understood) + notes)

    def to_dict(self) -> dict[str, Floats]:
        """Each word with a copy of its vector.

        Example:
            ps.load("starter").to_dict()["music"]
        """
        return dict(zip(self.words, self._dense_copy(), strict=True))

    def to_pandas(self) -> Any:
        """A DataFrame with the words as its index. It needs pandas.

        Example:
            ps.load("starter").to_pandas().loc["music"]
        """
        import pandas

        return pandas.DataFrame(self._dense_copy(), pandas.Index(self.words, name="word"), copy=False)

    def to_gensim(self) -> Any:
        """The words, vectors and counts as `KeyedVectors`. It needs gensim.

        Example:
            ps.load("starter").to_gensim().most_similar("music")
        """
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dimensions)
        keyed.add_vectors(list(self.words), self._dense_copy())
        if self.counts is not None:
            keyed.expandos["count"] = self.counts.copy()
        return keyed

    def _dense_copy(self) -> Floats:
        size = 4 * len(self) * self.dimensions
        require_memory(size, "A dense copy of this space", "Use space.vectors as it is.")
        return dense(self.vectors) if self.is_sparse else np.array(self.vectors)

    def _repr_html_(self) -> str:
        phrases = f" and {len(self.phrases):,} phrases" if self.phrases else ""
        leading_values = dense(self.vectors[:5, :6]).tolist()
        more = ["…"] * (self.dimensions > 6)
        header = ["word", *map(str, range(min(self.dimensions, 6))), *more]
        rows = [[w, *(f"{v:.3f}" for v in row), *more] for w, row in zip(self, leading_values, strict=False)]
        title = f"{len(self):,} words{phrases} in {self.dimensions:,} dimensions"
        return html_table([header, *rows], title, self.notes)


def load(
    path: Any,
    progress: Progress | None = None,
    *,
    limit: int | None = None,
    member: str | None = None,
    words: FileName | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Space:
    """A space from a vector file of any format, or from vectors in memory.

    Args:
        path: A file; a bundled space, such as `starter`; gensim's `KeyedVectors` or a model that has some;
            a dict of words and vectors; or a DataFrame with the words as its index or in a column.
        limit: Keep only this many of the first words.
        member: The file to read in a zip archive.
        words: The word list of a file that holds only numbers.
        encoding: The encoding of a text file, if it is not the one found.
        columns: For a table, the columns that have each role: `{"word": "lemma", "vector": "d1..d300"}`.
        sheet: The sheet to read in a workbook.
        header: Whether a table's first row names its columns.
        decimal: The decimal mark of a table's numbers.

    Example:
        space = ps.load("starter")
        small = ps.load({"cat": [1, 0.1], "dog": [1, 0.2], "car": [0, 1]})
    """
    if isinstance(path, BareSpace):
        return _public(leading(path, limit or len(path)))
    reading = {"limit": limit, "member": member, "words": words and os.fspath(words), "encoding": encoding}
    reading |= {"sheet": sheet, "header": header, "decimal": decimal}
    # Named columns may hold counts or labels beside the vectors, and the reader of tables tells them apart.
    is_table = is_frame(path) and (columns or path.columns.dtype.kind != "i" or path.index.dtype.kind in "iu")
    if not (is_table or isinstance(path, str | os.PathLike | Source)):
        return _public(_in_memory(path, limit))
    if is_table and path.index.dtype.kind not in "iu":
        path = path.reset_index(names=path.index.name or "word")
    if isinstance(path, str) and path.startswith(f".{os.sep}"):
        # A `Path` drops the dot, which tells a file `./starter` from the bundled space.
        path = Path(path).absolute()
    with watching(progress) as progress, as_sources([path], {**reading, "columns": columns}) as (source,):
        space = _public(read_space(source, progress))
        if not is_table:
            loaded_from[space] = source
        used = [note for note in space.notes if note.startswith(COLUMNS_NOTE)]
        for note in used:
            progress.note(note)
        if source.columns and not used:
            progress.note(f"--column has no effect, since {source.name} is not read as a table.")
    return space


def as_space(given: Any, progress: Progress) -> BareSpace:
    """A space as it is, with what is cached for it. Anything else is loaded."""
    if isinstance(given, BareSpace):
        return given
    try:
        return load(given, progress)
    except Question as question:
        if isinstance(given, Source):
            raise
        # The options of this call are for other files, so none of them can answer.
        advice = "Answer that once with `phrasescope convert` or `ps.load`, and use the result here."
        raise question.source.error(f"{question.doubt} {advice}") from None


def _public(space: BareSpace) -> Space:
    """The same space, sharing its arrays and its index, with the methods that users call."""
    if isinstance(space, Space):
        return space
    public = object.__new__(Space)
    vars(public).update(vars(space), phrases=space.phrases and _public(space.phrases))
    return public


def _in_memory(given: Any, limit: int | None) -> BareSpace:
    given, counts = given if is_frame(given) else getattr(given, "wv", given), None
    source = Source(Path(type(given).__name__), limit=limit)
    if isinstance(given, Mapping):
        words, rows = list(given), list(given.values())
    elif is_frame(given):
        words, rows = list(given.index), given.to_numpy()
    elif hasattr(given, "index_to_key"):
        words, rows, counts = given.index_to_key, given.vectors, given.expandos.get("count")
    else:
        raise PhrasescopeError(
            f"A space comes from a path, KeyedVectors, a dict or a pandas DataFrame, not {source.name}. "
            "For a matrix, use Space(words, vectors)."
        )
    if not words:
        raise source.error("there are no words in it.")
    if strangers := [word for word in words if not isinstance(word, str)]:
        raise source.error(f"every word must be a string, and {strangers[0]!r:.40} is not.")
    try:
        vectors = np.array(rows, np.float32)
    except (TypeError, ValueError):
        raise source.error("every word needs a vector of numbers, and all of one length.") from None
    collector = Collector.of(source, words, vectors)
    # For a file without counts, gensim makes up n, n − 1, … 1.
    if counts is not None and not np.array_equal(counts, np.arange(len(words), 0, -1)):
        collector.counts = np.array(counts[: collector.rows], np.int64)
    if getattr(given, "bucket", 0):
        collector.notes.append("Subwords were left out. To keep them, load the model's .bin file.")
    return collector.finish()


@dataclass(frozen=True, eq=False, repr=False)
class Composition:
    """What `compose` gives. In a notebook it shows its formula and its neighbours.

    Attributes:
        vector: The phrase's vector.
        phrase: The words as the space spells them, with brackets that show how they were grouped.
        relation: The relation between the two halves, as given or guessed.
        settings: The operator's settings as they were used, with none left on auto.

    Example:
        wine = ps.compose("starter", "red wine")
        wine.vector, wine.relation
    """

    result: Composed
    code: Floats

    @property
    def vector(self) -> Floats:
        composer = self.result.composer
        vector: Floats = composer.operator.codes.expand(self.code[None], composer.space.dimensions)[0]
        return vector

    @property
    def phrase(self) -> str:
        return bracketed(self.result.phrase)

    @property
    def relation(self) -> str:
        return self.result.relation

    @property
    def settings(self) -> dict[str, Value]:
        return self.result.settings.values()

    def neighbours(self, k: int = 10, among: Among = "words") -> Neighbours:
        """The nearest words, without the phrase's own. For a tensor or the like, the nearest phrases.

        Args:
            k: How many to list.
            among: `words`, the observed `phrases`, or `both`.

        Example:
            ps.compose("starter", "red wine").neighbours(k=5)
        """
        composer, remark = self.result.composer, self.result.remark
        (found,) = composed_neighbours(composer.space, self.result.phrase, [(composer, self.code)], k, among)
        return Neighbours(found, repr(self), filter(None, [remark]))

    def __repr__(self) -> str:
        composer = self.result.composer
        about = [self.relation] * composer.operator.uses_relation
        about += [f"{name}={spell(value)}" for name, value in self.settings.items()]
        return "; ".join([f"{self.phrase} = {composer.operator.formula_with(composer.settings)}", *about])

    def _repr_html_(self) -> str:
        return self.neighbours()._repr_html_()


def check_fold(fold: object) -> None:
    if not callable(fold) and fold not in ("left", "right"):
        raise SettingError("fold", f"fold must be left, right or a parser's fold, not “{fold}”.")


def compose(
    space: Any,
    phrase: str,
    operator: str = "additive",
    *,
    relation: str | None = None,
    fold: Fold = "left",
    progress: Progress | None = None,
    **settings: object,
) -> Composition:
    """A phrase's vector, made from its words' by an operator. An operator that learns is fitted first.

    Args:
        space: A space, or anything that `load` takes.
        phrase: Two words or more, with brackets if you like: `(red wine) glass`.
        operator: The name of an operator, such as `additive`, `weighted` or `dilation`.
        relation: The relation between the two halves, such as `adjective-noun`. Guessed if not given.
        fold: How to group three words or more outside brackets: `left`, `right`, or a parser's `fold`.
        **settings: The operator's settings.

    Example:
        ps.compose("starter", "red wine", "weighted", alpha=0.3).neighbours(k=5)
    """
    values = settings_in(settings)
    OPERATORS[operator].settings().updated(values)  # A slip is reported before a large file is read.
    check_fold(fold)
    if not isinstance(phrase, str):
        raise PhrasescopeError("Give the phrase as one string, such as “red wine”.")
    with watching(progress) as progress:
        space = as_space(space, progress)
        vocabulary = with_typed_words(space, phrase)
        folded = fold_phrase(read_phrase(vocabulary, phrase), fold)
        composer = replace(make_composer(space, operator, values, progress=progress), space=vocabulary)
        result = apply_composer(composer, folded, relation)
        if result.code is None:
            raise PhrasescopeError(result.remark)
        if result.remark:
            progress.note(result.remark)
    return Composition(result, result.code)
