"""Every parser of the library on one treebank."""

import shlex
from functools import partial
from typing import NamedTuple

import phrasescope as ps
from phrasescope.api.commands import table_arguments
from phrasescope.errors import PhrasescopeError
from phrasescope.evaluation.scoring import ParserScores
from phrasescope.library.entries import Entry, Origin
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope.text.chinese import is_chinese_vocabulary
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState, ParseWith
from phrasescope_app.state.library import parser_of, trees_of
from phrasescope_app.theme import theme
from phrasescope_app.views.evaluate.page import (
    LacksData,
    Scorer,
    ScoringPage,
    heading,
    versions,
)
from phrasescope_app.views.library_panel import EntryBox
from phrasescope_app.widgets.basics import panel, row
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.exports import name_origin


class Scored(NamedTuple):
    entry: Entry
    #: Or the reason for having none.
    scores: ParserScores | str
    #: It was trained on this treebank, so its scores flatter it.
    has_seen: bool = False


_NOTE = tr(
    "Percentages, on the treebank's own tokens with predicted tags; the interval is for the first "
    "score. Click a parser to go through the treebank with it in Parse."
)


class ParsersPage(ScoringPage):
    TITLE = tr("Parsers")
    DOING = tr("Parsing the treebank")
    CHOOSES_DATA = False
    NEEDS_SPACE = False

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state, scorer)
        self.field = self.treebanks = EntryBox(state.library, Kind.TREEBANK, tr("Treebank"))
        self.treebanks.setFixedWidth(220)
        self.tools = panel(row(self.treebanks))
        self.keep_choice("treebank", self.treebanks)
        self.table = DataTable(tr("Parser scores"))
        self.table.chosen.connect(self._open)
        self.lay_out_cards(tr("Parsers against the treebank's own trees"), self.table, None)
        self._parsers: list[Entry] = []
        #: The ids of parsers that come first, in bold.
        self.compared: list[str] = []

    def refresh(self) -> None:
        treebank, parsers = self.treebanks.entry, self.state.library.entries(Kind.PARSER)
        self.treebanks.setVisible(treebank is not None)
        parsers = sorted(parsers, key=lambda entry: [*self.compared, entry.id].index(entry.id))
        self.ask(versions(treebank, *parsers), partial(_score, parsers, treebank), self._show)

    def _show(self, result: list[Scored]) -> None:
        self._parsers = [entry for entry, _, _ in result]
        scored = [scores for _, scores, _ in result if not isinstance(scores, str)]
        names = list(dict.fromkeys(name for scores in scored for name in scores.figures))
        rows: list[list[object]] = []
        for entry, scores, has_seen in result:
            if isinstance(scores, str):
                rows.append(
                    [Cell(entry.name, tip=scores, colour=theme.colours.muted), *[None] * (len(names) + 2)]
                )
                continue
            main, *rest = (
                Cell(round(value, 2), f"{value:.1f}") for value in map(scores.figures.__getitem__, names)
            )
            ends = scores.intervals.get(names[0])
            span = ends and tr("{:.1f} to {:.1f}", ends[0], ends[1])
            name = Cell(
                entry.name + tr(" (trained on these trees)") * has_seen, bold=entry.id in self.compared
            )
            rows.append([name, main, span, *rest, scores.parsed])
        first, *others = (heading(name).replace("f1", "F1") for name in names)
        self.table.show_rows([tr("Parser"), first, tr("95% interval"), *others, tr("Sentences")], rows)
        reasons = [f"{entry.name}: {reason}" for entry, reason, _ in result if isinstance(reason, str)]
        if treebank := self.treebanks.entry:
            data = table_arguments(treebank.source)
            spelled = (
                each.path.stem if each.origin is Origin.BUNDLED else each.name for each in self._parsers
            )
            commands = (shlex.join(["phrasescope", "evaluate", name, *data]) for name in spelled)
            name_origin("", "; ".join(commands), self.table)
        self.footnote.setText("\n".join([_NOTE, *reasons]))

    def _open(self, at: int) -> None:
        if treebank := self.treebanks.entry:
            self.state.set_parser(self._parsers[at])
            self.state.request(ParseWith(treebank))


def _score(parsers: list[Entry], treebank: Entry | None, progress: Progress) -> list[Scored]:
    if treebank is None:
        raise LacksData(Kind.TREEBANK, "Add a file of bracketed trees, to score the library's parsers on it.")

    trees = trees_of(treebank, progress)
    results: list[Scored] = []
    is_chinese = is_chinese_vocabulary(
        [word for tree in trees[:20] for word in tree.words() if word.isalpha()]
    )
    for entry in parsers:
        if entry.id == ("starter-parser" if is_chinese else "starter-zh-parser"):
            continue
        try:
            parser = parser_of(entry)
            has_seen = not {treebank.name, treebank.path.name}.isdisjoint(parser.provenance.sources)
            results.append(Scored(entry, ps.evaluate(parser, trees, progress=progress), has_seen))
        except PhrasescopeError as error:
            results.append(Scored(entry, tr_engine(str(error))))
    if all(isinstance(scores, str) for _, scores, _ in results):
        raise PhrasescopeError(
            str(results[0].scores) if results else "The library has no parser. Train one first."
        )
    return results
