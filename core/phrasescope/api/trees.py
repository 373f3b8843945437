"""Searching treebanks, and text that a parser has parsed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from phrasescope.api import as_sources, pop_reading, watching
from phrasescope.arrays import Ints
from phrasescope.display import html_table, plain_table
from phrasescope.errors import FileError, PhrasescopeError
from phrasescope.numerics.threads import cancellable
from phrasescope.parsing.parser import MAX_WORDS, Parser
from phrasescope.parsing.storage import load_parser
from phrasescope.parsing.trees import Tree, restore, unescaped
from phrasescope.parsing.trees.patterns import Pattern
from phrasescope.parsing.trees.tgrep import Forest, Match
from phrasescope.parsing.trees.treebank import read_treebank
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.corpora.files import DOCUMENT_BREAK, TextSettings, read_passages
from phrasescope.reading.identify import files_in, identify
from phrasescope.reading.source import Kind, Source

_SHOWN = 20


@dataclass(frozen=True, repr=False, eq=False)
class Matches:
    """What `find` gives: a sequence of matches in the order of the text. It shows as a table.

    A match has `sentence` (from 1), `start` and `end` (words from 0, with `end` after the last), `text`,
    `node`, which is the subtree that matched, and the whole `tree`.

    Example:
        matches = ps.find("train.mrg", "PP < (IN < with)")
        len(matches), matches[0].text, matches.tally("words")[:3]
    """

    _forest: Forest
    _nodes: Ints
    notes: Sequence[str]

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, place: Any) -> Any:
        nodes = self._nodes[place]
        return [*map(self._forest.match, nodes)] if nodes.ndim else self._forest.match(nodes)

    def __iter__(self) -> Iterator[Match]:
        return map(self._forest.match, self._nodes.tolist())

    @property
    def summary(self) -> str:
        """How many matches there are, and in how many trees."""
        trees, total = self._forest.trees_with(self._nodes), len(self._forest.trees)
        return (
            f"{len(self):,} match{'es' * (len(self) != 1)} in {trees:,} of {total:,} tree{'s' * (total != 1)}"
        )

    def tally(self, by: str = "words", progress: Progress = SILENT) -> list[tuple[str, int, int]]:
        """Each text in lower case or, by `rule`, each rule such as NP → DT NN, commonest first: with its
        count, and the place of its first match.
        """
        if by not in ("words", "rule"):
            raise PhrasescopeError(f"Matches are counted by words or by rule, not by “{by}”.")
        keys = [match.rule if by == "rule" else match.text.lower() for match in progress.checking(self)]
        firsts = {key: place for place, key in reversed([*enumerate(keys)])}
        return [(key, count, firsts[key]) for key, count in Counter(keys).most_common()]

    def table(self) -> Iterator[Sequence[object]]:
        """A header, then a row for each match: what `save` writes."""
        yield "Sentence", "Label", "Left", "Match", "Right", "Tree"
        for match in self:
            words = [*map(unescaped, match.tree.words())]
            left, right = " ".join(words[: match.start]), " ".join(words[match.end :])
            yield match.sentence, match.node.label, left, match.text, right, str(match.node)

    def to_dict(self) -> dict[str, Any]:
        """What `phrasescope find --json` prints."""
        described = [
            {"sentence": m.sentence, "start": m.start, "end": m.end, "text": m.text, "tree": str(m.node)}
            for m in self
        ]
        totals = {"count": len(self), "trees": len(self._forest.trees)}
        return totals | {"matches": described, "notes": list(self.notes)}

    def __repr__(self) -> str:
        return "\n".join([self.summary, plain_table(self._first_rows()), *self.notes])

    def _repr_html_(self) -> str:
        return html_table(self._first_rows(), self.summary, self.notes)

    def _first_rows(self) -> list[list[str]]:
        rows = [[str(match.sentence), match.node.label, match.text] for match in islice(self, _SHOWN)]
        return [["Sentence", "Label", "Match"], *rows, *[["…", "", ""]] * (len(self) > _SHOWN)]


@dataclass(eq=False)
class Searchable:
    """Trees that are read when first wanted, either as parsers have them or as they are written."""

    read: Callable[[bool, Progress], Sequence[Tree]]
    notes: Sequence[str] = ()
    _forests: dict[bool, Forest] = field(default_factory=dict)

    def forest(self, as_written: bool, progress: Progress) -> Forest:
        if as_written not in self._forests:
            self._forests[as_written] = cancellable(progress, Forest, self.read(as_written, progress))
        return self._forests[as_written]

    def find(self, pattern: Pattern, as_written: bool, progress: Progress) -> Matches:
        forest, notes = self.forest(as_written, progress), list(self.notes)
        if lacking := forest.lacking(pattern):
            written = self.forest(True, progress)
            if needed := [name for name in lacking if name not in written.lacking(pattern)]:
                forest, lacking = written, written.lacking(pattern)
                notes.append(
                    f"For {needed[0]}, the trees were searched as written: with function tags and traces, "
                    "so that NP does not match NP-SBJ."
                )
        if lacking:
            notes.append(f"No label or word is {' or '.join(lacking[:5])}. Case matters.")
        progress.stage("Searching")
        return Matches(forest, forest.find(pattern, progress), notes)

    @classmethod
    def of_treebanks(cls, sources: Sequence[Source]) -> "Searchable":
        def read(as_written: bool, progress: Progress) -> list[Tree]:
            progress.stage("Reading the trees")
            files = (
                (path, source.encoding)
                for source in sources
                for path in (sorted(files_in(source.path)) if source.path.is_dir() else [source.path])
            )
            return [
                t for path, encoding in files for t in read_treebank(path, progress, encoding, as_written)
            ]

        return cls(read)

    @classmethod
    def of_trees(cls, trees: Sequence[Tree], notes: Sequence[str] = ()) -> "Searchable":
        return cls(lambda as_written, _: [tree.rooted() for tree in trees] if as_written else trees, notes)

    @classmethod
    def of_text(cls, text: str | Sequence[Source], parser: Parser, progress: Progress) -> "Searchable":
        notes = ["These are a parser's trees, and some are wrong."]
        if not isinstance(text, str):
            text = "".join(read_passages(text, TextSettings(simplify=False), progress, notes.append))
        progress.stage("Splitting the sentences")
        located = progress.checking(parser.tokenisation.located(text.replace(DOCUMENT_BREAK, "\n")))
        every = [[token.text for token in tokens] for tokens in located]
        sentences = [words for words in every if len(words) <= MAX_WORDS]
        if not sentences:
            raise PhrasescopeError(f"This text has no sentence of {MAX_WORDS} tokens or fewer to parse.")
        if 2 * sum(map(parser.is_foreign, progress.checking(sentences))) > len(sentences):
            raise PhrasescopeError(
                "This text seems not to be in the parser's language. Choose another parser."
            )
        if too_long := len(every) - len(sentences):
            notes.append(f"Sentences left out for having over {MAX_WORDS} tokens: {too_long:,}.")
        progress.stage("Parsing", len(sentences))
        return cls.of_trees([*map(restore, parser.parse_all(sentences, progress))], notes)


def find(
    trees: Any,
    pattern: str,
    *,
    parser: Any = None,
    as_written: bool = False,
    progress: Progress | None = None,
    **reading: Any,
) -> Matches:
    """The nodes that match a tgrep pattern, in a treebank or in parsed text.

    Args:
        trees: Treebanks, as files or folders, or a list of trees. With `parser`, text as `train` takes it.
        pattern: Such as `VP < (PP < (IN < with))`. The match is the node that the pattern starts with.
        parser: Take `trees` as text, and parse it with this: a parser, or anything that `load_parser` takes.
        as_written: Keep function tags, traces and the outer bracket. A pattern that names one always does.
        **reading: `encoding`, and for text in a table `columns`, `sheet` and `header`, as in `load`.

    Example:
        for match in ps.find("train.mrg", "NP < (PP < (IN < with))"):
            print(match.sentence, match.text)
    """
    wanted, choices = Pattern(pattern), pop_reading(reading)
    if reading:
        raise PhrasescopeError(f"find has no option “{next(iter(reading))}”.")
    given = [trees] if isinstance(trees, Tree) else list(trees) if isinstance(trees, Iterator) else trees
    with watching(progress) as progress:
        if isinstance(given, list | tuple) and all(isinstance(tree, Tree) for tree in given):
            return Searchable.of_trees(given).find(wanted, as_written, progress)
        with as_sources([given], choices) as sources:
            if parser is not None:
                parser = parser if isinstance(parser, Parser) else load_parser(parser)
                return Searchable.of_text(sources, parser, progress).find(wanted, as_written, progress)
            try:
                return Searchable.of_treebanks(sources).find(wanted, as_written, progress)
            except FileError:
                if any(identify(source) is not Kind.CORPUS for source in sources):
                    raise
    raise PhrasescopeError(
        'This is text, not a treebank. To parse it first, add --parser starter (in Python, parser="starter").'
    )
