"""Each host starts once. On Linux they need the packages that `.ci/run` installs; elsewhere only PIME's tests exist."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from applications import Fcitx5Application, IBusApplication, PimeApplication
from shunshou.benchmarks.desktops import Sandbox

LINUX_HOSTS = ["ibus", "fcitx5"] if sys.platform == "linux" else []
collect_ignore = [] if LINUX_HOSTS else ["test_ibus.py", "test_fcitx5.py", "test_linux_fields.py"]
APPLICATIONS = {"ibus": IBusApplication, "fcitx5": Fcitx5Application, "pime": PimeApplication}


def new_sandbox():
    """Not under pytest's folder, since a socket's path may have only about 100 bytes."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, Sandbox(Path(home)) as sandbox:
        yield sandbox


sandbox = pytest.fixture(new_sandbox, name="sandbox")


@pytest.fixture(scope="session")
def application():
    started, sandboxes = {}, []

    def fresh(name):
        if name not in started:
            sandboxes.append(new_sandbox())
            started[name] = APPLICATIONS[name](next(sandboxes[-1]))
        started[name].start_afresh()
        return started[name]

    yield fresh
    for sandbox in sandboxes:
        sandbox.close()


@pytest.fixture(params=[*LINUX_HOSTS, "pime"])
def app(request, application):
    return application(request.param)


@pytest.fixture(params=LINUX_HOSTS)
def linux_app(request, application):
    return application(request.param)
