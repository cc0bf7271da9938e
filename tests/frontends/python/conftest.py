"""These tests run against an installed package: python.test.js installs one and starts them."""

import os
import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[3]
PROGRAM = SOURCE / os.environ.get("QEK_BUILD", "build") / "qek"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def source():
    return SOURCE


@pytest.fixture
def run_qek():
    def run(*arguments):
        return subprocess.check_output([PROGRAM, *arguments], text=True)

    return run


@pytest.fixture
def serve():
    """Starts the real server, and gives its process, which has its `url`."""
    servers = []

    def start(*arguments):
        server = subprocess.Popen(
            [PROGRAM, "serve", "--port", "0", *arguments],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "QEK_ADMIN_PASSWORD": ""},
        )
        servers.append(server)
        printed = (re.match(r"Qek is at (\S+)", line) for line in server.stdout)
        server.url = next(filter(None, printed))[1].replace("localhost", "127.0.0.1")
        return server

    yield start
    for server in servers:
        server.kill()
        server.communicate()
