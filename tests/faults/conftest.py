import pytest

from tests import support


@pytest.fixture
def start():
    """Start commands, and end whichever are still running when the test does."""
    started = []

    def start_command(*arguments, **options):
        started.append(support.start(*arguments, **options))
        return started[-1]

    yield start_command
    for process in started:
        if process.poll() is None:
            process.kill()
            process.communicate()
