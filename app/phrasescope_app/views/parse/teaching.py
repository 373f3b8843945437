"""Teach: keep corrected trees, train a copy of the parser on them, and see what else changes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.parsing.neighbours import text_of
from phrasescope.parsing.teaching import Change, LessonReport, give_lesson
from phrasescope.parsing.teaching.lessons import SPAGHETTI, attachment
from phrasescope.parsing.teaching.probes import Probe, explained
from phrasescope.parsing.trees import Tree, restore
from phrasescope.parsing.trees.outline import indented, novelty
from phrasescope.parsing.trees.treebank import tree_from
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.library import keep_parser, parser_of, trees_of
from phrasescope_app.theme import GAP, TIGHT, theme
from phrasescope_app.views.library_panel import EntryBox
from phrasescope_app.views.parse.comparing import TreePair, sentence_of
from phrasescope_app.views.parse.session import Session, sentences_in
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import (
    STRETCH,
    Segments,
    button,
    column,
    label,
    panel,
    restyle,
    row,
    stack,
)
from phrasescope_app.widgets.card import Card, EmptyState
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.dialogs import ask_lines
from phrasescope_app.widgets.tree.painting import Look

_SIDE_WIDTH = 280
# Enough for a short sentence's root and words.
_TREES_HEIGHT = 256


class TeachPage(Page):
    TITLE = tr("Teach")
    NEEDS_SPACE = False
    SHARES_INPUT = False
    DOING = tr("Teaching the parser")

    def __init__(self, session: Session) -> None:
        super().__init__(session.state)
        self._session = session
        self.lessons: list[Tree] = []
        self.report: LessonReport | None = None
        self._pupil = ""
        self._taught: tuple[list[Tree], Entry | None] = [], None
        self._listed: Sequence[Change | Probe] = ()
        self.kept = DataTable(tr("Corrected trees"))
        self.kept.horizontalHeader().hide()
        self.treebank = EntryBox(
            self.state.library, Kind.TREEBANK, tr("Treebank to check"), tr("No treebank")
        )
        self.start = button(tr("Teach a copy"), self._teach, "primary")
        self.changes = DataTable(tr("Sentences before and after"))
        self.listing = Segments({"probes": tr("New nouns"), "changes": tr("Other sentences")})
        self.explanation = label(role="muted", wrap=True)
        self.pair = TreePair((tr("Before"), tr("After")))
        self.keep_button = button(tr("Add to the library"), self._keep_parser)
        self._edits = [button(tr("Edit…"), self._edit, "link"), button(tr("Remove"), self._remove, "link")]
        self._lay_out()
        self.changes.row_selected.connect(self._show_change)
        self.listing.chosen.connect(self._list)
        self.treebank.activated.connect(self._dim)
        self.keep("treebank", self.treebank.currentData, self.treebank.choose)
        theme.changed.connect(self._list)
        self.show_lessons([])

    def add(self, *trees: Tree) -> None:
        """A tree replaces an earlier one of the same sentence."""
        new = [tree.words() for tree in trees]
        self.show_lessons([*(tree for tree in self.lessons if tree.words() not in new), *trees])

    def show_lessons(self, trees: Sequence[Tree]) -> None:
        self.lessons = list(trees)
        self.kept.show_rows([tr("Tree")], [[Cell(str(tree), sentence_of(tree), str(tree))] for tree in trees])
        self.kept.selectRow(len(trees) - 1)
        for needs_tree in (self.start, *self._edits):
            needs_tree.setEnabled(bool(trees))
        self._ready.setChecked(not set(SPAGHETTI).isdisjoint(trees))
        # With trees in the list, the next step is to teach those.
        restyle(self._give, "role", "" if trees else "primary")
        self._dim()

    def save_lessons(self) -> list[str]:
        return [str(tree) for tree in self.lessons]

    def restore_lessons(self, saved: Sequence[str]) -> None:
        self.show_lessons([tree_from(text) for text in saved])

    @property
    def is_stale(self) -> bool:
        return super().is_stale or (self.lessons, self.treebank.entry) != self._taught

    def retry(self) -> None:
        self._teach()

    def _lay_out(self) -> None:
        controls = column(
            (self.kept, 1),
            row(button(tr("Type…"), partial(self._ask, None), "link"), *self._edits, STRETCH, gap=0),
            label(tr("Also see what changes in"), "caption"),
            self.treebank,
            self.start,
            gap=TIGHT,
        )
        self._ready = QCheckBox(tr("Spaghetti"))
        self._ready.setToolTip(tr("Add the ready-made lesson."))
        self._ready.clicked.connect(self._include_spaghetti)
        side = Card(tr("Corrected trees"), controls, self._ready, exports=self.kept, width=_SIDE_WIDTH)
        self._give = button(tr("Give the spaghetti lesson"), self._give_spaghetti_lesson, "primary")
        introduction = EmptyState(
            tr("Teach the parser"),
            tr(
                "Correct a tree in Inspect and keep it, or take the ready lesson: “with a fork” says "
                "how one eats, and “with pork” says what. Then see whether it carries over to nouns "
                "it was never shown."
            ),
            self._give,
        )
        listed = column(self.explanation, (self.changes, 1), gap=TIGHT)
        self.outcome = Card("", listed, self.listing, self.keep_button, exports=self.changes)
        self.pair.setMinimumHeight(_TREES_HEIGHT)
        self._results = stack(introduction, panel(column((self.outcome, 3), (self.pair, 2))))
        self.lay_out(
            row(side, (column(self.message, (self._results, 1), gap=TIGHT), 1), gap=GAP),
            self.outcome,
            self.pair,
        )

    def _include_spaghetti(self, wanted: bool) -> None:
        if wanted:
            self.add(*SPAGHETTI)
        else:
            self.show_lessons([tree for tree in self.lessons if tree not in SPAGHETTI])

    def _give_spaghetti_lesson(self) -> None:
        if (entry := self.state.parser_entry) and entry.id == "starter-zh-parser":  # The lesson is English.
            self.state.set_parser(self.state.library.find("starter-parser"))
        self.add(*SPAGHETTI)
        self._teach()

    def _selected(self) -> Tree:
        return self.lessons[self.kept.currentIndex().row()]

    def _remove(self) -> None:
        self.show_lessons([tree for tree in self.lessons if tree is not self._selected()])

    def _edit(self) -> None:
        self._ask(self._selected())

    def _ask(self, old: Tree | None) -> None:
        def take(typed: str) -> None:
            tree = tree_from(typed)
            self.lessons = [lesson for lesson in self.lessons if lesson is not old]
            self.add(tree)

        hint = tr("In brackets, such as (S (NP (PRP She)) (VP (VBZ sings)) (. .))")
        ask_lines(self, tr("A corrected tree"), hint, indented(old) if old else "", tr("Keep"), take)

    def _teach(self) -> None:
        entry, treebank, lessons = self.state.parser_entry, self.treebank.entry, list(self.lessons)
        if entry is None:
            self.message.show_error(PhrasescopeError("There is no parser to teach. Train one first."))
            return
        text = self._session.text

        def work(progress: Progress) -> LessonReport:
            parser, golds = parser_of(entry), trees_of(treebank, progress) if treebank else []
            sentences = [*sentences_in(text, parser.tokenisation).values()]
            return give_lesson(parser, lessons, sentences, golds, progress)

        self.ask(object(), work, partial(self._show_report, entry, (lessons, treebank)))

    def _show_report(
        self, entry: Entry, taught: tuple[list[Tree], Entry | None], report: LessonReport
    ) -> None:
        self.report, self._pupil, self._taught = report, entry.name, taught
        self.listing.setVisible(bool(report.probes))
        self.listing.set_current("probes" if report.probes else "changes")
        self._list()
        self.keep_button.setEnabled(True)
        self._results.setCurrentIndex(1)

    def _list(self) -> None:
        if not (report := self.report):
            return
        f1 = (
            tr(" F1 on the treebank: {:.2f} before, {:.2f} after.", report.f1[0], report.f1[1])
            if report.f1
            else ""
        )
        if self.listing.current == "probes":
            self._listed = probes = report.probes
            before, after = (sum(probe.went[when] == probe.wanted for probe in probes) for when in (0, 1))
            self.outcome.title.setText(tr("{} of {} right, from {} before", after, len(probes), before))
            self.explanation.setText(tr_engine(explained(probes)) + f1)
            header = [tr("Sentence"), tr("Before"), tr("After"), tr("Read most like")]
            self.changes.show_rows(header, [*map(_probe_row, probes)])
            first = next((n for n, probe in enumerate(probes) if len(set(probe.went)) > 1), 0)
        else:
            self._listed = changes = sorted(report.changes, key=lambda change: change.source != "text")
            self.outcome.title.setText(tr("{} of {} trees learned", sum(report.learned), len(report.learned)))
            changed = tr("{:,} of {:,} other sentences changed.{}", report.changed, report.watched, f1)
            hint = tr("To see what else changes, type sentences in Inspect or choose a treebank.")
            self.explanation.setText(changed if report.watched else hint)
            self.changes.show_rows([tr("Sentence"), tr("From"), tr("Change")], [*map(_row, changes)])
            first = next((n for n, change in enumerate(changes) if change.differs), 0)
        self.changes.selectRow(first)

    def _show_change(self, place: int) -> None:
        self.pair.show_trees(self._listed[place].before, self._listed[place].after, Look())

    def _keep_parser(self) -> None:
        assert self.report
        parser, store, name = self.report.parser, self.state.library.store, f"{self._pupil}, taught"

        def work(progress: Progress) -> Entry:
            entry = keep_parser(store, parser, name, progress)
            return store.update(replace(entry, summary=f"{parser.provenance.method}, taught"))

        def done(entry: Entry) -> None:
            self.state.library.refresh()
            self.keep_button.setEnabled(False)
            self.message.show_note(
                tr("{} is in the library.", entry.name), {tr("Use it"): partial(self.state.use, entry)}
            )

        self.state.jobs.save("keep parser", work, done, self.message.show_error, title=tr("Saving {}", name))


def _probe_row(probe: Probe) -> list[object]:
    def marked(went: str) -> Cell:
        mark, verdict = ("✓", tr("right")) if went == probe.wanted else ("✗", tr("wrong"))
        colour = None if went == probe.wanted else theme.colours.error
        place = tr_engine(went) or tr("neither")
        return Cell(f"{verdict}: {place}", f"{mark} {place}", verdict, colour)

    like = f"{probe.like} ({tr_engine(probe.like_went)})" if probe.like else tr("none: no vector")
    return [text_of(probe.before), *map(marked, probe.went), like]


def _row(change: Change) -> list[object]:
    before, after = (attachment(restore(root))[0] for root in (change.before, change.after))
    if before and after and (before != after or not change.differs):
        what = tr("“with”: {} → {}", before, after) if before != after else tr("“with”: {}, as before", after)
    else:
        what = novelty(change.after, change.before, tr("No ")) or tr("None")
    sentence = text_of(change.before)
    shown = what if len(what) <= 32 else what[:31] + "…"
    return [
        Cell(sentence, tip=sentence),
        tr_engine(change.source),
        Cell(what, shown, what, bold=change.differs),
    ]
