"""The small process in which oct2py starts and owns Octave. It is run as a script.

Importing oct2py starts an Octave, changes the environment and deletes files in the working folder,
so it happens here, in a folder of our own. When our standard input closes, because the parent is
done or was killed, Octave and that folder go too.
"""

import contextlib
import os
import shutil
import signal
import sys
import threading
from pathlib import Path
from typing import NoReturn

folder = Path(sys.argv[1])
octave_groups: list[int] = []
leaving = threading.Lock()


def leave() -> NoReturn:
    leaving.acquire()
    for group in octave_groups:
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)
            os.waitpid(group, 0)
    with contextlib.suppress(OSError):
        os.write(1, (folder / "last-words").read_bytes())
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def wait_for_parent() -> None:
    os.read(0, 1)
    leave()


def main() -> None:
    threading.Thread(target=wait_for_parent, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=leave).start())
    try:
        import oct2py

        octave_groups.append(os.getpgid(int(oct2py.octave.feval("getpid"))))
        oct2py.octave.restart = leave  # a dead Octave is replaced by the parent, not here
        oct2py.octave.eval("addpath([pwd() '/driver']); pyport_serve();")
    except Exception as error:
        print(error, flush=True)
    finally:
        leave()


if __name__ == "__main__":
    main()
