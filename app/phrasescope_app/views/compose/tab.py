"""The Compose tab: its modes, and the classic examples, each with a note on what to look at."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState, ComposePhrase, Request
from phrasescope_app.theme import GAP
from phrasescope_app.views.compose.binding_mode import BindingMode
from phrasescope_app.views.compose.list_mode import ListMode
from phrasescope_app.views.compose.pair_mode import PairMode
from phrasescope_app.views.compose.phrase_mode import PhraseMode
from phrasescope_app.views.compose.phrases import Fitter
from phrasescope_app.views.tab import Tab
from phrasescope_app.widgets.basics import column, empty_menu, icon_menu_button, menu_button, row
from phrasescope_app.widgets.message import Message


@dataclass(frozen=True)
class Example:
    """`saved` is what the mode restores. The notes describe the bundled `space`, which is opened with it."""

    title: str
    mode: str
    saved: Mapping[str, Any]
    note: str
    space: str = "starter"


EXAMPLES = (
    Example(
        tr("Word order: dog bites man"),
        "pair",
        {"phrases": ["dog bites man", "man bites dog"], "folding": "right", "selected": "additive"},
        tr(
            "u + v = v + u, so addition cannot tell who bit whom: it scores exactly 1. Only an "
            "operator that treats its two places differently scores less, as the encoder does."
        ),
    ),
    Example(
        tr("Multiplying needs a count space"),
        "pair",
        {"phrases": ["space station"], "space": "starter-counts", "selected": "multiplicative"},
        tr(
            "In a count space each dimension is a context, and a product keeps those that both words "
            "share. Learned dimensions mean nothing one by one, so there the product is noise."
        ),
    ),
    Example(
        tr("Which contexts survive"),
        "phrase",
        {
            "phrase": "computer virus",
            "columns": ["additive", "multiplicative", "dilation", "head"],
            "selected": "multiplicative",
            "list": "contexts",
        },
        tr(
            "A sum keeps every context that either word has, so the virus brings in “dna”. A product keeps "
            "only those that both have."
        ),
        "starter-counts",
    ),
    Example(
        tr("An idiom: red tape"),
        "phrase",
        {
            "phrase": "red tape",
            "columns": ["additive", "weighted", "dilation", "observed"],
            "selected": "observed",
            "list": "words",
        },
        tr(
            "No mix of “red” and “tape” comes near what the corpus means by the phrase: its observed "
            "vector falls well inside the arc."
        ),
    ),
    Example(
        tr("A small elephant is an elephant"),
        "phrase",
        {
            "phrase": "small elephant",
            "columns": ["additive", "dilation", "full-additive", "lexical-function"],
            "selected": "lexical-function",
            "list": "words",
        },
        tr(
            "A sum is as much “small” as “elephant”, so it lands among words for size. A lexical function "
            "lets the adjective act on the noun, and the result stays among the animals."
        ),
    ),
    Example(
        tr("Brackets: (red wine) glass"),
        "pair",
        {"phrases": ["(red wine) glass", "red (wine glass)"], "selected": "weighted"},
        tr("Is it the wine that is red, or the glass? An operator that scores 1 cannot tell the two apart."),
    ),
    Example(
        tr("Binding: who is the lover?"),
        "binding",
        {"operator": "convolution"},
        tr("Each word is bound to its role, and all are summed into one vector. Add pairs until it forgets."),
    ),
    Example(
        tr("Chinese: 古代诗歌"),
        "phrase",
        {
            "phrase": "古代诗歌",
            "columns": ["additive", "weighted", "dilation", "full-additive"],
            "selected": "additive",
            "list": "words",
        },
        tr(
            "Chinese needs no spaces: this is 古代, ancient, and 诗歌, poetry. Their sum finds the one "
            "word for the two, 古诗."
        ),
        "starter-zh",
    ),
    Example(
        tr("A Chinese idiom: 吃醋"),
        "phrase",
        {
            "phrase": "吃 醋",
            "columns": ["additive", "weighted", "dilation", "full-additive"],
            "selected": "additive",
            "list": "words",
        },
        tr(
            "Composed from 吃, eat, and 醋, vinegar, it is about food under every operator. As one word it "
            "means to be jealous: look up 吃醋 in Explore."
        ),
        "starter-zh",
    ),
    Example(
        tr("Chinese word order: 狗咬人"),
        "pair",
        {"phrases": ["狗咬人", "人咬狗"], "folding": "right", "selected": "additive"},
        tr(
            "Only the order says whether the dog, 狗, bit the person, 人. Addition ignores it, and "
            "scores exactly 1."
        ),
        "starter-zh",
    ),
    Example(
        tr("Chinese binding: 老师, 学生, 图书馆"),
        "binding",
        {"operator": "convolution"},
        tr("Each word is bound to its role, and all are summed into one vector. Add pairs until it forgets."),
        "starter-zh",
    ),
)


# What an example or a link puts back, unless it says otherwise.
_DEFAULTS = {"phrase": None, "pairs": None, "space": None, "relation": None, "folding": None}


class ComposeTab(Tab):
    HELP = tr(
        "Phrase shows what each operator makes of a phrase: u is its first half, v its second, p "
        "the result. Click a column to look into it, and drag a slider to move its point. "
        "Brackets group a longer phrase, as in (red wine) glass. Pair compares two phrases, or "
        "one phrase in two spaces, under every operator. List composes many phrases at once, for "
        "export. Binding stores a sentence's roles and fillers in one vector and asks for them "
        "back. Examples sets up the classic cases, and the button beside it saves the whole view "
        "as a figure."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        fitter = Fitter(state, self)
        self.phrase, self.pair = PhraseMode(state, fitter), PairMode(state, fitter)
        self.list, self.binding = ListMode(state), BindingMode(state)
        self.add_pages({"phrase": self.phrase, "pair": self.pair, "list": self.list, "binding": self.binding})
        self.examples = menu_button(tr("Examples"), "quiet")
        for _, group in groupby(EXAMPLES, lambda example: example.space == "starter-zh"):
            self.examples.menu().addSeparator()
            for example in group:
                self.examples.menu().addAction(example.title, partial(self._show_example, example))
        self.export = icon_menu_button("export", tr("Copy or save this view as a figure"))
        self.lesson, self._lesson_space = Message(closable=True), ""
        top = row(self.modes, (row((self.page_tools, 1), self.examples, self.export, gap=0), 1), gap=GAP)
        top.addStrut(36)
        self.setLayout(column(top, self.lesson, (self.stack, 1)))
        for moved_on in (self.modes.chosen, self.phrase.moved_on, self.pair.moved_on):
            moved_on.connect(self.lesson.clear)
        self.invalidate()

    def refresh(self) -> None:
        entry = self.state.space_entry
        if entry is None or entry.id != self._lesson_space:
            self.lesson.clear()
        empty_menu(self.export.menu()).addActions(self.page.actions())
        self.export.setVisible(bool(self.page.actions()))

    def receive(self, request: Request) -> None:
        if isinstance(request, ComposePhrase):
            phrases = {"phrase": request.phrase, "phrases": [request.phrase, request.other]}
            selected = {"selected": request.operator} if request.operator else {}
            self.lesson.clear()
            mode = "phrase" if request.other is None else "pair"
            self._present(mode, {**phrases, **selected, "relation": request.relation})

    def _present(self, mode: str, saved: Mapping[str, Any]) -> None:
        self.pages[mode].restore({**_DEFAULTS, **saved})
        self.pages[mode].drop()
        self.show_page(mode)

    def _show_example(self, example: Example) -> None:
        def show(_: object = None) -> None:
            self._present(example.mode, example.saved)
            self.lesson.show_note(example.note)

        self._lesson_space = example.space
        entry = self.state.library.find(example.space)
        if entry is None or entry == self.state.space_entry:
            show()
        else:
            self.state.open_space(entry, show)
