"""Find: the nodes of a treebank, or of parsed text, that match a tgrep pattern."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QLineEdit

import phrasescope as ps
from phrasescope.api.trees import Matches, Searchable
from phrasescope.errors import PhrasescopeError
from phrasescope.parsing.teaching.lessons import rehearsed_text
from phrasescope.parsing.trees import Tree, binarise
from phrasescope.parsing.trees.outline import outline
from phrasescope.parsing.trees.patterns import Pattern, PatternError, pattern_for
from phrasescope.parsing.trees.tokens import without_numbering
from phrasescope.parsing.trees.treebank import tree_from
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import version_of
from phrasescope_app.state.library import parser_of
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.parse.comparing import sentence_of
from phrasescope_app.views.parse.session import Session
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import (
    DropDown,
    ElidedLabel,
    Segments,
    button,
    column,
    icon_button,
    label,
    literal,
    menu_button,
    row,
    text_field,
    tooltip,
    utf16_length,
)
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.tree.painting import Look
from phrasescope_app.widgets.tree.view import TreeView

_EXAMPLES = {
    tr("“With” on a noun"): "NP < (PP < (IN < with))",
    tr("“With” on a verb"): "VP < (PP < (IN < with))",
    tr("A noun phrase with an adjective somewhere in it"): "NP << /^JJ/",
    tr("A noun phrase with no article"): "NP < NN|NNS !< DT",
    tr("A verb with two objects"): "VP <2 NP <3 NP",
    tr("A relative clause"): "SBAR $, NP",
    tr("The word after “the”"): '* , i@"the" !< *',
}
_CHINESE_EXAMPLES = {
    tr("Chinese: a phrase with 把 or 被"): "VP < BA|LB|SB",
    tr("Chinese: a modifier with 的"): "DNP|CP < DEG|DEC",
}
_EVERYDAY, _EVERYDAY_CHINESE, _TYPED = "everyday", "everyday-zh", "typed"
_STARTERS = {_EVERYDAY: "starter", _EVERYDAY_CHINESE: "starter-zh"}
_LIST_WIDTH = 380


class _MatchRows(Sequence[Sequence[object]]):
    """Made as they come into sight, since there may be a million."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def __len__(self) -> int:
        return len(self._matches)

    def __getitem__(self, place: Any) -> Any:
        match = self._matches[place]
        return [match.sentence, Cell(match.text, tip=sentence_of(match.tree))]


class _MatchTable(DataTable):
    #: While they are listed, what is exported: each with its context and brackets.
    matches: Matches | None = None

    def table(self) -> Iterable[Sequence[object]]:
        return super().table() if self.matches is None else self.matches.table()


class FindPage(Page):
    TITLE, DOING = tr("Find"), tr("Searching")
    NEEDS_SPACE = SHARES_INPUT = False
    field: QLineEdit

    #: The session has the match's sentence, to be shown on the page of this name.
    page_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session.state)
        self._session, self.pattern = session, ""
        self._opened: tuple[Hashable, Searchable] | None = None
        self._matches: Matches | None = None
        #: The match that each row of counts shows.
        self._firsts: Sequence[int] = ()
        self.field = text_field(tr("Pattern"), tr("A tgrep pattern, such as VP < (PP < (IN < with))"))
        self.field.setProperty("role", "query")
        # Or the font would draw <- as an arrow.
        plain = self.field.font()
        plain.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self.field.setFont(plain)
        self.source, self.as_written = DropDown(tr("What to search"), 22), QCheckBox(tr("As written"))
        self.as_written.setToolTip(
            tooltip(tr("Keep function tags such as -SBJ, traces, and the outer bracket."))
        )
        self.listing = Segments({"matches": tr("Matches"), "words": tr("By words"), "rule": tr("By rule")})
        self.table, self.tree = _MatchTable(tr("Matches"), stretch=1), TreeView(tr("Tree of the match"))
        self.notes, self.sentence = label(role="caption", wrap=True), ElidedLabel(role="muted")
        self.more = button(
            tr("More like this"), self._find_selected, "link", tr("Find nodes like the selected one.")
        )
        self.inspect = button(
            tr("Inspect"), self._inspect, "link", tr("See how the parser reads this sentence.")
        )
        self._lay_out()
        self._offer_sources()
        if self.state.parses_chinese:
            self.show_example(next(iter(_CHINESE_EXAMPLES.values())), _EVERYDAY_CHINESE)
        else:
            self.search(next(iter(_EXAMPLES.values())))

        self.keep("pattern", lambda: self.pattern, lambda pattern: self.search(str(pattern)))
        self.keep("as written", self.as_written.isChecked, lambda on: self.as_written.setChecked(bool(on)))
        self.keep_choice("source", self.source)
        self.watch(self.field)
        self.state.library.changed.connect(self._offer_sources)
        self.follow(self.as_written.toggled, self.listing.chosen, self.state.library.changed)
        self.field.returnPressed.connect(lambda: self.search(self.field.text()))
        self.table.row_selected.connect(self._show_match)
        self.tree.word_chosen.connect(self.state.follow_link)

    def _lay_out(self) -> None:
        examples = menu_button(tr("Examples"))
        for everyday, group in ((_EVERYDAY, _EXAMPLES), (_EVERYDAY_CHINESE, _CHINESE_EXAMPLES)):
            for name, pattern in group.items():
                show = partial(self.show_example, pattern, everyday)
                examples.menu().addAction(literal(f"{name}\t{pattern}"), show)
        bring = button(tr("Open a treebank…"), partial(self.state.files_wanted.emit, Kind.TREEBANK), "link")
        top = row((self.field, 1), examples, label(tr("in"), "muted"), self.source, bring)
        listed = column(row(self.listing, None, self.as_written), (self.table, 1), self.notes, gap=TIGHT)
        self.found = Card("", listed, exports=self.table, width=_LIST_WIDTH)
        tools = self.more, self.inspect, icon_button("fit", tr("Fit the tree"), self.tree.fit)
        self.shown = Card("", column(self.sentence, (self.tree, 1), gap=TIGHT), *tools, exports=self.tree)
        cards = row(self.found, (self.shown, 1), gap=GAP)
        self.lay_out(column(top, self.message, (cards, 1), gap=TIGHT + 2), self.found, self.shown)

    def show_example(self, pattern: str, everyday: str) -> None:
        """In the everyday sentences of its own language, unless the user chose other trees."""
        if self.source.currentData() in _STARTERS:
            self.source.setCurrentIndex(self.source.findData(everyday))
        self.search(pattern)

    def search(self, pattern: str) -> None:
        self.pattern = pattern
        self.field.setText(pattern)
        self.retry() if self.error else self.invalidate()

    def find_like(self, tree: Tree) -> None:
        self.search(pattern_for(tree))

    def refresh(self) -> None:
        chosen, parser = self.source.currentData(), self.state.parser_entry
        entry, text = self.state.library.find(chosen), self._session.text if chosen == _TYPED else None
        is_treebank = entry is not None and entry.kind is Kind.TREEBANK
        basis = version_of(entry) or text, is_treebank or _STARTERS.get(chosen) or version_of(parser)
        self.as_written.setVisible(is_treebank)

        def read(progress: Progress) -> Searchable:
            if entry and is_treebank:
                return Searchable.of_treebanks([entry.source])
            if chosen in _STARTERS:
                starter = ps.load_parser(_STARTERS[chosen])
                return Searchable.of_text(rehearsed_text(starter.tokenisation), starter, progress)
            if parser is None:
                raise PhrasescopeError(
                    "There is no parser to parse this text. Train one, or open a treebank."
                )
            model = parser_of(parser)
            written = rehearsed_text(model.tokenisation) if text is None else without_numbering(text)
            return Searchable.of_text([entry.source] if entry else written, model, progress)

        # A question of its own, so that a new pattern does not start a long parse afresh.
        if self._opened is None or self._opened[0] != basis:
            self.ask(basis, read, partial(self._open, basis))
            return
        trees, pattern, by = self._opened[1], self.pattern, self.listing.current
        as_written = is_treebank and self.as_written.isChecked()

        def work(progress: Progress) -> tuple[Matches, list[tuple[str, int, int]] | None]:
            matches = trees.find(Pattern(pattern), as_written, progress)
            return matches, None if by == "matches" else matches.tally(by, progress)

        self.ask((trees, pattern, as_written, by), work, self._show)

    def show_error(self, error: PhrasescopeError) -> None:
        if not isinstance(error, PatternError):
            return super().show_error(error)
        self.message.show_error(PhrasescopeError(error.problem))
        self.field.setFocus()
        start, end = (utf16_length(self.pattern[:at]) for at in (error.start, error.end))
        return self.field.setSelection(start, end - start)

    def _offer_sources(self) -> None:
        entries = self.state.library.entries
        self.source.offer(
            {entry.id: entry.name for entry in entries(Kind.TREEBANK)}
            | {_EVERYDAY: tr("Everyday English, by the starter")}
            | {_EVERYDAY_CHINESE: tr("Everyday Chinese, by the starter")}
            | {_TYPED: tr("The text in Inspect, parsed")}
            | {entry.id: tr("{}, parsed", entry.name) for entry in entries(Kind.CORPUS)}
        )

    def _open(self, basis: Hashable, trees: Searchable) -> None:
        self._opened = basis, trees
        self.invalidate()

    def _show(self, result: tuple[Matches, list[tuple[str, int, int]] | None]) -> None:
        matches, tally = self._matches, _ = result
        self.found.title.setText(tr_engine(matches.summary))
        self.notes.setText(" ".join(map(tr_engine, matches.notes)))
        self.notes.setVisible(bool(matches.notes))
        self.table.matches = matches if tally is None else None
        if tally is None:
            self._firsts = range(len(matches))
            self.table.show_rows([tr("Tree"), tr("Match")], _MatchRows(matches))
        else:
            self._firsts = [first for _, _, first in tally]
            header = [tr("Count"), tr("Words") if self.listing.current == "words" else tr("Rule")]
            self.table.show_rows(header, [(count, text) for text, count, _ in tally])
        self.tree.show_tree(None)
        self.shown.title.setText(tr("Nothing matches"))
        self.sentence.setText(tr("Try fewer conditions, or << in place of < to look at any depth."))
        for needs_match in (self.more, self.inspect):
            needs_match.setEnabled(bool(matches))
        self.table.selectRow(0)

    def _show_match(self, place: int) -> None:
        assert self._matches is not None
        match = self._matches[self._firsts[place]]
        top = outline(binarise(match.tree), flat=True)
        branch = [*top.branches()][match.place]
        self.shown.title.setText(tr("Tree {:,}", match.sentence))
        self.sentence.setText(sentence_of(match.tree))
        self.tree.show_tree(top, Look(scores=False, marked={branch.bracket}))
        self.tree.open_at(match.start)
        self.tree.select(branch)
        self.tree.reveal(branch)

    def _find_selected(self) -> None:
        if self.tree.selected:
            self.find_like(self.tree.selected.tree())

    def _inspect(self) -> None:
        assert self.tree.top
        # Read again, it loses its function tags and traces.
        tree = tree_from(str(self.tree.top.tree()))
        gold = tree if self.as_written.isVisible() else None
        self._session.open(sentence_of(tree), gold=gold)
        self.page_wanted.emit("compare" if gold else "inspect")
