import pytest

from tests.receipts.project import FILES, Project


@pytest.fixture
def project(tmp_path):
    """A committed project with three passing tests in two files."""
    made = Project.init(tmp_path / "project")
    made.commit("start", FILES)
    return made
