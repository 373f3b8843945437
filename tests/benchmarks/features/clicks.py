"""Each job as a user does it in the window. `timing` surrounds the last click and waits for its result."""

from pathlib import Path

from phrasescope.reading.source import Kind
from phrasescope_app.views.library_panel import save_copy
from phrasescope_app.views.parse.training import TrainPage


def _tab_with(driver, space, name):
    driver.open(space)
    tab = driver.tab(name)
    driver.settle()
    return tab


def _page(driver, name, title):
    tab = driver.tab(name)
    driver.settle()
    driver.click_button(title, tab)
    driver.settle()
    return tab


def _fill_in(driver, form, settings):
    form.show_settings(form.settings().updated(settings))
    form.changed.emit()
    driver.settle()


def _press_to_add(driver, timing, button, kind):
    before = len(driver.state.library.entries(kind))
    with timing():
        driver.click(button)
    assert len(driver.state.library.entries(kind)) == before + 1


def open_vectors(driver, timing, path):
    with timing():
        driver.window.open_files([path])
    assert driver.state.space_entry.path == path.resolve()


def save_vectors(driver, timing, space, name):
    driver.open(space)
    save_copy(driver.window, driver.state, driver.state.space_entry)
    with timing():
        driver.choose_path(Path(name).resolve())
    assert Path(name).exists()


def compose(driver, timing, space, phrase, operator):
    tab = _tab_with(driver, space, "compose")
    with timing():
        tab.phrase.board.show_columns([operator])
        driver.type(driver.field(tab), phrase)
    assert tab.phrase.board.columns[operator].neighbours.model().rowCount()


def compose_list(driver, timing, phrases):
    """Until the preview shows."""
    page = _page(driver, "compose", "List").list
    driver.click_button("Open a file…", page)
    with timing():
        driver.choose_path(phrases)
    assert page.preview.model().rowCount() and phrases.name in page.origin.text()


def passages(driver, timing, corpus, word):
    tab = _page(driver, "explore", "Passages")
    driver.type(tab.search.field, word)
    driver.settle()
    driver.click_button("Choose files…")
    with timing():
        driver.choose_path(corpus)
    assert tab.page.page.lines.found


def compare(driver, timing, corpora):
    page = _page(driver, "explore", "Corpora").page
    driver.click_button("Choose files…")
    driver.choose_path(corpora[0])
    driver.click_button("Choose files…")
    with timing():
        driver.choose_path(corpora[1])
    assert page.results.sides.found.tested


def find(driver, timing, treebank, pattern):
    page = _page(driver, "parse", "Find").finder
    driver.open(treebank)
    with timing():
        driver.type(page.field, pattern)
    assert page.table.model().rowCount()


def draw_map(driver, timing, space, projection, settings):
    tab = _tab_with(driver, space, "explore")
    tab.model.change(projection=projection)
    tab.model.set_projection_settings(tab.model.projection_settings.updated(settings))
    driver.settle()
    with timing():
        driver.click_button("All words")
    assert len(tab.map.canvas.scene.colouring.codes) >= settings.get("words", len(driver.state.space))


def evaluate(driver, timing, space, data):
    tab = _tab_with(driver, space, "evaluate")
    with timing():
        driver.window.open_files([data])
    assert tab.data_sets.entry.path == data.resolve()


def score_parser(driver, timing, treebank):
    driver.open(treebank)
    page = driver.tab("evaluate").pages["parsers"]
    driver.settle()
    with timing():
        driver.click_button("Parsers")
    assert page.table.model().rowCount()


def parse(driver, timing, sentences):
    """The tab parses the sentence that it shows, so this is the longest one."""
    tab = driver.tab("parse")
    driver.settle()
    with timing():
        driver.type(tab.field, max(sentences.read_text("utf-8").splitlines(), key=len))


def train(driver, timing, method, paths, base, settings):
    driver.open(*filter(None, [base]), *paths)
    setup = driver.tab("train").setup
    setup.choice.choose(method)
    setup.base.choose(driver.state.space_entry.id)
    setup.data.set_paths(paths)
    _fill_in(driver, setup.choice.form, settings)
    _press_to_add(driver, timing, setup.start, Kind.SPACE)


def train_parser(driver, timing, method, treebank, settings):
    driver.open(treebank)
    tab = driver.tab("parse")
    driver.click_button("Train", tab.modes)
    page = tab.findChild(TrainPage)
    page.choice.choose(method)
    _fill_in(driver, page.choice.form, settings)
    _press_to_add(driver, timing, page.start, Kind.PARSER)
