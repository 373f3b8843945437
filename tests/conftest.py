import json
import os
import threading
from dataclasses import dataclass

import pytest
from hypothesis import settings

from phrasescope_app import cli as command_line
from real_data import DATA

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["PHRASESCOPE_LANGUAGE"] = "en"
settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of names, on which workers must agree: an archive holds the time it was made."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has a library and a cache of its own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PHRASESCOPE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    started = [thread for thread in set(threading.enumerate()) - before if not thread.daemon]
    for thread in started:
        thread.join(5)
    assert not [thread for thread in started if thread.is_alive()]


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets. A test that asks for it is skipped where it is absent."""
    if not DATA.is_dir():
        pytest.skip("needs the real data sets: set PHRASESCOPE_DATA")
    return DATA


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run a subcommand in this process."""

    def run(*arguments):
        status = command_line.run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Replaces the download catalogue with an empty one, whose offers a server on loopback fills."""
    from loopback import serving

    with serving(tmp_path, monkeypatch) as running:
        yield running


@pytest.fixture
def encoder(home):
    """A tiny model, in the place of the usual English one as if that had been downloaded."""
    from phrasescope.encoders.models import ENGLISH, folder_of
    from tiny_encoder import write_model

    return write_model(folder_of(ENGLISH))
