"""The window in Chinese: the catalogue is whole, and nothing that is typed or stored depends on it."""

import json
import os
import runpy
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtCore import QLocale, QTranslator

from driver import choose
from phrasescope.composition.operators import OPERATORS
from phrasescope.errors import FileError, UnknownWordError
from phrasescope.parsing.methods import PARSERS
from phrasescope.projection.projections import PROJECTIONS
from phrasescope.reading.source import Kind
from phrasescope.text.chinese import has_chinese
from phrasescope.training.table import TRAINERS
from phrasescope_app import language
from phrasescope_app.language import language_for, tr, tr_engine, tr_roles
from phrasescope_app.state.app_state import AppState

TESTS = Path(__file__).parents[1]
SCRIPT = runpy.run_path(str(TESTS.parent / "scripts" / "translate.py"))
CATALOGUE = {key: text for key, text in SCRIPT["read"]().items() if text}
FIX = "Run `./run script translate`, fill in what it lists, and run it again."


@pytest.fixture
def compiled(monkeypatch):
    """`tr` and `tr_engine` speak Chinese during the test."""
    translator = QTranslator()
    assert translator.load(str(SCRIPT["CATALOGUE"].with_suffix(".qm")))
    monkeypatch.setattr(language, "LANGUAGE", "zh_CN")
    monkeypatch.setattr(language, "_translator", translator)
    return translator


def fields(text):
    return [field for _, field, _, _ in Formatter().parse(text) if field is not None]


def test_every_string_is_translated():
    needed, _ = SCRIPT["strings"]()
    assert not [f"{place}: {key[1]}" for key, place in needed.items() if key not in CATALOGUE], FIX


def test_the_compiled_file_is_up_to_date(compiled):
    assert not [key for key, text in CATALOGUE.items() if compiled.translate(*key) != text], FIX


def test_a_translation_has_its_sources_placeholders():
    for (_, source), text in CATALOGUE.items():
        assert set(fields(source)) <= {""}, source
        assert set(fields(text)) == {str(place) for place in range(len(fields(source)))}, source


def test_each_message_of_the_engine_is_recognised_and_keeps_its_values(compiled):
    wrong = {}
    for (context, source), text in CATALOGUE.items():
        if context == "Engine" and has_chinese(text):
            values = [701 + place for place in range(len(fields(source)))]
            expected = text.replace("!t}", "}").format(*map(str, values))
            if (found := tr_engine(source.format(*values))) != expected:
                wrong[source] = found
    assert not wrong


def test_methods_and_kinds_are_described_in_chinese(compiled):
    texts = [*Kind]
    for method in (*OPERATORS, *TRAINERS, *PARSERS, *PROJECTIONS):
        specs = method.settings.specs()
        texts += [method.summary, *(spec.help for spec in specs)]
        texts += [spec.expected for spec in specs]
        names = {spec.name.replace("_", " ").capitalize() for spec in specs}
        assert not [name for name in names if ("Engine", name) not in CATALOGUE]
    assert not [text for text in texts if not has_chinese(tr_engine(text))]


def test_joined_and_nested_messages_are_translated(compiled):
    error = FileError(Path("Mr. Text.pdf"), "this is a PDF file. Save its text as a plain text file.")
    assert tr_engine(str(error)) == "Mr. Text.pdf: 这是 PDF 文件。请把其中的文字另存为纯文本文件。"
    assert tr_engine(str(FileError(Path("a.csv"), "the file is empty.", 3))) == "a.csv，第 3 行：文件是空的。"
    verdict = "Highest: dilation, 0.512. It ties with additive."
    assert tr_engine(verdict) == "最高的是“dilation”：0.512。与“additive”持平。"
    # "{} over {}" fits all of this too.
    verdict = "Highest: a, 0.5. Its lead of 0.1 over b in c may be chance (−0.1 to +0.3)."
    assert tr_engine(verdict) == "最高的是“a”：0.5。比“b in c”高 0.1，但可能出于偶然（−0.1 至 +0.3）。"


def test_a_users_text_is_never_translated(compiled):
    assert tr("Save") == "保存"
    assert tr("Delete {}?", "Save") == "要删除 Save 吗？"
    assert tr("Saving {}", "{0!t} Text") == "正在保存 {0!t} Text"
    for word in ("Text", "Training", "No. Training", "{0}"):
        assert tr_engine(str(UnknownWordError(word, ["Table"]))) == f"此空间中没有“{word}”。是否要找 Table？"
    assert tr_roles("rating: Text; not used: word, rating") == "评分: Text; 未使用: word, rating"


@pytest.mark.parametrize(
    ("choice", "system", "expected"),
    [
        ("system", "zh_CN", "zh_CN"),
        ("system", "zh_TW", "zh_CN"),
        ("system", "de_DE", "en"),
        ("en", "zh_CN", "en"),
        ("zh_CN", "en_GB", "zh_CN"),
    ],
)
def test_the_language_is_the_chosen_one_or_the_systems(monkeypatch, choice, system, expected):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert language_for(choice) == expected


# Run in each language. A tab that is out of sight starts no work.
STORED = """
import json
from PySide6.QtWidgets import QComboBox
from phrasescope_app.views.tab_stack import TABS, _tab_class

tabs = [_tab_class(name)(state) for name in TABS]
boxes = [box for tab in tabs for box in tab.findChildren(QComboBox)]
choices = [[box.itemData(at) for at in range(box.count())] for box in boxes]
stored = json.dumps([[tab.save() for tab in tabs], choices])
"""
RESTARTED = f"""
from PySide6.QtWidgets import QApplication
from phrasescope_app.launch import start
from phrasescope_app.state.app_state import AppState

application = QApplication([])
window, state = start([]), AppState()
{STORED}
texts = [window.tabs.bar.tabText(0), application.translate("QPlatformTheme", "Cancel")]
tabs[1].binding.table.add_blank()
texts += tabs[1].binding.table.pairs()[-1][:1]
state.restore({{}})  # As at a first start.
texts += [state.save()["space"], _tab_class("parse")(state).field.text()]
print(json.dumps([*texts, stored]))
state.jobs.close()
window.close_unasked()
"""


def test_the_menu_restarts_the_window_in_chinese_which_stores_the_same(app):
    choose(choose(choose(app.window.menuBar(), "View"), "Language"), "简体中文")
    app.click_button("Restart")
    assert app.window.wants_restart and not app.window.isVisible()

    english = {"state": AppState()}
    exec(STORED, english)
    environment = {name: value for name, value in os.environ.items() if name != "PHRASESCOPE_LANGUAGE"}
    printed = subprocess.check_output([sys.executable, "-c", RESTARTED], env=environment)
    assert json.loads(printed) == [
        "探索",
        "取消",
        "角色 1",
        "starter-zh",
        "我们喜欢学习历史。",
        english["stored"],
    ]
