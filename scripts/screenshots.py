"""Remake docs/images by working the real window. An argument names another folder; a second, `dark`."""

import sys
from pathlib import Path

from PySide6.QtGui import QImage

from benchmarks.explore_window import real_window
from driver import Driver
from real_data import DATA

FOLDER = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "docs" / "images"


def shoot(driver: Driver, name: str) -> None:
    driver.settle()
    driver.pause(0.4)
    driver.settle()
    driver.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888).save(
        str(FOLDER / f"{name}.png")
    )


def explore(driver: Driver) -> None:
    tab = driver.tab("explore")
    shoot(driver, "explore")
    driver.type(tab.search.field, "violin")
    tab.model.change(scope="all", projection="tsne")
    driver.window.set_theme("dark")
    shoot(driver, "map")


def compose(driver: Driver) -> None:
    tab = driver.tab("compose")
    shoot(driver, "compose")
    driver.choose(tab.examples, "Word order: dog bites man")
    shoot(driver, "pair")


def parse(driver: Driver) -> None:
    driver.tab("parse")
    shoot(driver, "parse")


def evaluate(driver: Driver) -> None:
    driver.open(DATA / "ratings" / "mitchell-lapata-2010.txt")
    shoot(driver, "evaluate")


def train(driver: Driver) -> None:
    driver.open(DATA / "corpora" / "enwiki-1.txt.xz")
    tab = driver.tab("train")
    driver.click(tab.setup.start)
    driver.wait(lambda: len(tab.runs.run.losses) > 8)
    driver.type(tab.runs.probes, "music river three")
    driver.wait(lambda: len(tab.runs.run.losses) > 24 or driver.state.jobs.idle)
    driver.window.grab().save(str(FOLDER / "train.png"))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with real_window() as driver:
        for scene in (explore, compose, parse, evaluate, train):
            driver.window.set_theme(sys.argv[2] if len(sys.argv) > 2 else "light")
            scene(driver)
