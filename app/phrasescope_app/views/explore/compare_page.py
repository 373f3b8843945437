"""Two spaces: a query's neighbours in each, both on one map, and the words that differ beyond noise."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from phrasescope.arrays import Floats
from phrasescope.errors import PhrasescopeError
from phrasescope.evidence.attached import sources_of
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.projection.two_spaces import NEIGHBOURS, Comparison, Ranked, compare_spaces
from phrasescope.reading.source import Kind, Source
from phrasescope.spaces.query import read_query
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.explore.answers import Answer, composing
from phrasescope_app.views.explore.view import ExplorePage, ViewModel
from phrasescope_app.widgets.basics import (
    STRETCH,
    DropDown,
    ElidedLabel,
    button,
    column,
    icon_button,
    label,
    panel,
    row,
)
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.neighbour_list import NeighbourList
from phrasescope_app.widgets.point_map import Link, Mark, PointMap
from phrasescope_app.widgets.rank_chart import RankChart

_LISTED, _MAPPED, _CHANGED = 15, 8, 200


class _Found(NamedTuple):
    """With a `problem`, the query has no answer in the other space, though the comparison stands."""

    comparison: Comparison
    problem: str = ""
    lists: tuple[list[Ranked], list[Ranked]] = ([], [])
    mapped: tuple[list[str], Floats] | None = None


class ComparePage(ExplorePage):
    DOING = tr("Comparing two spaces")

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state, model)
        self.comparison: Comparison | None = None
        self.rival = DropDown(tr("The other space"), 16)
        self.summary = ElidedLabel(role="muted")
        self.ranks, self.map = RankChart(), PointMap(tr("Two spaces"))
        self.changed = NeighbourList(tr("Changed words"), measure="share of neighbours lost")
        self.ends = DropDown(tr("Which words"), 14)
        self.ends.offer(
            {"noise": tr("Beyond the noise"), "most": tr("Most different"), "least": tr("Least different")}
        )
        self.changed_key = label(role="caption", wrap=True)
        self._texts: dict[str, Sequence[Source]] = {}
        self.test = button("", lambda: model.test_wanted.emit(self._texts), "link")
        swap = icon_button("swap", tr("Swap the two spaces"), self._swap)
        ranks_key = label(tr("A small number is the word's rank in the other space."), "caption", wrap=True)
        map_key = label(tr("Aligned by Procrustes. Rings are the other space."), "caption", wrap=True)
        changed = Card("", column((self.changed, 1), self.changed_key), exports=self.changed, width=232)
        changed.header.insertWidget(0, self.ends)
        cards = row(
            (Card(tr("Neighbours"), column((self.ranks, 1), ranks_key), exports=self.ranks), 1),
            (Card(tr("One map"), column((self.map, 1), map_key), exports=self.map), 1),
            changed,
            gap=GAP,
        )
        top = row(label(tr("Compare with")), self.rival, swap, (self.summary, 1))
        results = panel(cards)
        caveat = row(ElidedLabel(tr_engine(Comparison.caveat), "muted"), self.test, STRETCH)
        self.lay_out(column(top, (results, 1), caveat, gap=TIGHT + 2), results, self.summary)

        self.rival.activated.connect(lambda: model.change(rival=self.rival.currentData()))
        self.ends.activated.connect(self._show_changed)
        self.ranks.chosen.connect(self.model.chosen)
        self.changed.chosen.connect(self.model.chosen)
        self.ranks.hovered.connect(self.map.highlight)
        self.map.hovered.connect(self.ranks.highlight)
        self.map.mark_clicked.connect(self._choose_mark)

    def show_answer(self, answer: Answer) -> None:
        entry, rival = self.state.space_entry, self._offer_rivals()
        if entry and rival:
            work = partial(self._compare, answer, rival, self.comparison)
            show = partial(self._show, answer.text, (entry.name, rival.name))
            self.ask((answer, entry.name, rival.id, rival.name), work, show)
        else:
            self.reset()
            why = tr("Open a second one, or make one from this in the Train tab.")
            add = {tr("Open vectors…"): partial(self.state.files_wanted.emit, Kind.SPACE)}
            self.show_notice(tr("There is only one space in the library"), why, add)

    def forget(self) -> None:
        self.comparison = None
        self.summary.clear()
        self.changed.show_neighbours([])
        self.ranks.show_lists(("", ""), ([], []))
        self.map.show_marks([])

    def _offer_rivals(self) -> Entry | None:
        """The one that was chosen or, failing that, the newest."""
        own = self.state.space_entry
        rivals = [entry for entry in self.state.library.entries(Kind.SPACE) if own and entry.id != own.id]
        wanted, starter = self.model.view.rival, self.state.starter_for(self.model.word, Kind.SPACE)
        rival = max(rivals, key=lambda each: (each.id == wanted, each.added, each == starter), default=None)
        self.rival.offer({entry.id: entry.name for entry in rivals})
        self.rival.choose(rival and rival.id)
        return rival

    def _compare(self, answer: Answer, rival: Entry, known: Comparison | None, progress: Progress) -> _Found:
        """For a worker."""
        spaces = answer.question.space, self.state.library.load_space(rival, progress)
        comparison = known if known and known.spaces == spaces else compare_spaces(*spaces, progress)
        if answer.query is None:
            return _Found(
                comparison, tr("A pattern has no neighbours. Type a word, a phrase or an expression.")
            )
        try:
            other = read_query(
                spaces[1], answer.text, composing(spaces[1], answer.question.operator, progress)
            )
        except PhrasescopeError as error:
            return _Found(comparison, f"{rival.name}: {tr_engine(str(error))}")
        lists = comparison.ranks((answer.query, other), _LISTED)
        words = [ranked.word for side in lists for ranked in side[:_MAPPED]]
        return _Found(comparison, "", lists, comparison.positions((answer.query, other), words))

    def _show(self, text: str, names: tuple[str, str], found: _Found) -> None:
        comparison = found.comparison
        if comparison is not self.comparison:
            self.comparison = comparison
            self._show_changed()
        self.query("texts", lambda _: _texts(names, comparison), self._offer_test)
        self.summary.setText(
            tr(
                "{:,} frequent words in common keep {:.0%} of their neighbours. Mean cosine once "
                "aligned: {:.2f}.",
                len(comparison.words),
                1 - comparison.changes.mean(),
                comparison.cosines.mean(),
            )
        )
        self.ranks.show_lists(names, found.lists)
        marks, links = [], []
        if found.mapped is None:
            self.message.show_note(found.problem)
        else:
            words, positions = found.mapped
            for place, word in enumerate([text, *words]):
                start, end = ((x, y) for x, y in positions[:, place].tolist())
                marks.append(Mark(start, word, 0, "dot" if place else "diamond"))
                marks.append(Mark(end, "" if place else word, 1, "ring" if place else "diamond"))
                links.append(Link(start, end, style="line" if place else "arrow", plain=bool(place)))
        self.map.show_marks(marks, links)
        self.map.fit()

    def _show_changed(self) -> None:
        if self.comparison is None:
            return
        which, share = self.ends.currentData(), tr("Share of the {} neighbours that differ", NEIGHBOURS)
        if which == "noise":
            words = self.comparison.changed(_CHANGED)
            key = tr("{}, for words that moved well beyond others as frequent.", share)
        else:
            words, key = (
                self.comparison.differing(_CHANGED, which == "most"),
                tr("{}, noise included.", share),
            )
        self.changed.show_neighbours(words)
        self.changed.setVisible(bool(words))
        self.changed_key.setText(key if words else tr("No word moved well beyond others as frequent."))

    def _offer_test(self, texts: dict[str, Sequence[Source]]) -> None:
        self._texts = texts
        self.test.setText(tr("Test on the texts") if texts else tr("Choose corpora to test…"))

    def _choose_mark(self, mark: int) -> None:
        """Marks come in twos, of which the first is named. The first two are the query's own."""
        if mark > 1:
            self.model.chosen.emit(self.map.scene.marks[mark - mark % 2].text)

    def _swap(self) -> None:
        own, rival = self.state.space_entry, self.state.library.find(self.rival.currentData())
        if own and rival:
            self.state.open_space(rival)
            self.model.change(rival=own.id)


def _texts(names: tuple[str, str], comparison: Comparison) -> dict[str, Sequence[Source]]:
    """Each space's files, if both have some, all are still there, and none is shared."""
    sides = [sources_of(space) for space in comparison.spaces]
    paths = [source.path for side in sides for source in side]
    is_usable = all(sides) and len({*paths}) == len(paths) and all(path.exists() for path in paths)
    return dict(zip(names, sides, strict=True)) if is_usable else {}
