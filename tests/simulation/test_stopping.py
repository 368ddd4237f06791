"""A run on several cores ends, with all its workers, however it is stopped."""

import os
import signal
import subprocess
import sys
import time

import pytest
from terminals import heed_ctrl_c

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")
# The workers inherit the pipe, so it closes only when the last of them has ended.
LONG_RUN = """
import deckcheck.simulation.runs as runs
from deckcheck.cli.main import main

def run(self, games, usual=runs.PilotRun.run):
    for number, count in enumerate(usual(self, games, 2)):
        if number == 3:
            print("under way", flush=True)
        yield count

runs.PilotRun.run = run
main()
"""


@pytest.mark.sweep
@pytest.mark.parametrize("signals", [[signal.SIGINT] * 4, [signal.SIGTERM]], ids=["Ctrl-C again and again", "SIGTERM"])
def test_no_worker_is_left(signals):
    command = [sys.executable, "-c", LONG_RUN, "goldfish", "starter-s01", "--games", "5000000"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True, preexec_fn=heed_ctrl_c
    ) as process:
        try:
            assert process.stdout.readline() == b"under way\n"
            for number in signals:
                process.send_signal(number)
                time.sleep(0.01)
            process.communicate(timeout=60)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode in (0, 130, -signals[0])
