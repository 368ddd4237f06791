"""Running the command on a real terminal."""

import os
import pty
import signal
import subprocess

from support import COMMAND


def heed_ctrl_c():
    """Tests that are run in the background would hand on that it is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def on_terminal(*arguments, env=None, keys=b"", after=b""):
    """The output of a command run on a pseudo-terminal. `keys` are typed once `after` has appeared."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24", **(env or {})}

    def log_in():
        os.login_tty(theirs)
        heed_ctrl_c()

    process = subprocess.Popen([*COMMAND, *arguments], env=environment, preexec_fn=log_in, pass_fds=[theirs])
    os.close(theirs)
    output = b""
    with open(ours, "rb+", buffering=0) as screen:
        try:
            while block := screen.read(4096):
                output += block
                if keys and after in output:
                    keys = keys[screen.write(keys) :]
        except OSError:
            pass  # Linux's way to say that the other side has closed.
    return process.wait(), output.decode()
