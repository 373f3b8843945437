"""The Evaluate tab: its pages, and the choice of data and spaces above them."""

from collections.abc import Mapping
from functools import partial

from phrasescope.composition.operators import OPERATORS
from phrasescope.library.entries import Entry
from phrasescope.reading.source import Kind
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState, EvaluateOn, Request
from phrasescope_app.views.evaluate.operator_pages import AgreementPage, IdiomsPage, SweepPage
from phrasescope_app.views.evaluate.page import Scorer, ScoringPage
from phrasescope_app.views.evaluate.parsers_page import ParsersPage
from phrasescope_app.views.evaluate.scores_page import ScoresPage, SpacesPage
from phrasescope_app.views.tab import Tab, show_only
from phrasescope_app.widgets.basics import STRETCH, add_tick, column, empty_menu, menu_button, row

_PAGES: Mapping[str, type[ScoringPage]] = {
    "scores": ScoresPage,
    "spaces": SpacesPage,
    "sweep": SweepPage,
    "agreement": AgreementPage,
    "idioms": IdiomsPage,
    "parsers": ParsersPage,
}


class EvaluateTab(Tab):
    HELP = tr(
        "Ranking orders the operators by people's ratings or, without any, by how well they "
        "rebuild observed phrases. Select a score to see the cases behind it, and click a case to "
        "open it. Test against says whether two rows differ by more than chance. Tables export "
        "with the command that makes them."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._scorer = scorer = Scorer(state)
        self.add_pages({name: page(state, scorer) for name, page in _PAGES.items()})
        self.field = self.data_sets = scorer.data_sets
        self.data_sets.setFixedWidth(190)
        self.compare, self.add_ratings = menu_button(tr("Compare")), menu_button(tr("Add ratings"), "quiet")
        for text, wanted in (
            (tr("Open a file…"), state.files_wanted),
            (tr("Download a public set…"), state.downloads_wanted),
        ):
            self.add_ratings.menu().addAction(text, partial(wanted.emit, Kind.RATINGS))
        top = row(self.modes, STRETCH, self.add_ratings, self.data_sets, self.page_tools, self.compare)
        self.setLayout(column(top, (self.stack, 1)))
        # Until the page is known, or they would widen the window beside its own tools.
        show_only(dict.fromkeys((self.add_ratings, self.data_sets, self.compare), False))
        self.keep_choice("data", self.data_sets)
        self.keep(
            "compared", lambda: sorted(scorer.compared), lambda ids: scorer.compared.update(map(str, ids))
        )
        self.keep("measure", lambda: scorer.measure, partial(setattr, scorer, "measure"))
        self.keep(
            "hidden", lambda: [name for name in OPERATORS.names if name not in scorer.operators], self._hide
        )
        self.follow(state.library.changed)
        self.invalidate()

    def refresh(self) -> None:
        page, spaces, chosen = self.page, self.state.library.entries(Kind.SPACE), self._scorer.spaces()
        assert isinstance(page, ScoringPage)
        for other in self.pages.values():
            # Two pages at work would fit the same operators twice.
            if other is not page and other.is_busy:
                other.drop()
        menu = empty_menu(self.compare.menu())
        for entry in spaces:
            action = add_tick(menu, entry.name, entry in chosen, partial(self._toggle_space, entry))
            action.setEnabled(entry != self.state.space_entry)
        self.compare.setText(
            tr("Comparing {} spaces  ", len(chosen)) if len(chosen) > 1 else tr("Compare spaces  ")
        )
        can_compare = page.COMPARES_SPACES and len(spaces) > 1
        show_only(
            {
                self.data_sets: page.CHOOSES_DATA,
                self.add_ratings: page.COMPARES_SPACES,
                self.compare: can_compare,
            }
        )

    def receive(self, request: Request) -> None:
        if isinstance(request, EvaluateOn) and request.entry.kind is Kind.TREEBANK:
            page = self.pages["parsers"]
            assert isinstance(page, ParsersPage)
            page.compared = [each.id for each in request.compared]
            page.restore({"treebank": request.entry.id})
            page.drop()
            self.show_page("parsers")
        elif isinstance(request, EvaluateOn):
            self._scorer.compared = {each.id for each in request.compared} or self._scorer.compared
            self.data_sets.choose(request.entry.id)
            self.pages["scores"].drop()
            self.show_page("scores")

    def _hide(self, names: list[str]) -> None:
        self._scorer.operators = [name for name in OPERATORS.names if name not in names]

    def _toggle_space(self, entry: Entry) -> None:
        """The current space joins too, so that it stays in the table when a case opens in another."""
        compared = {each.id for each in self._scorer.spaces()} ^ {entry.id}
        self._scorer.compared = compared if len(compared) > 1 else set()
        self.invalidate()
