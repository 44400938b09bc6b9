"""`gmlike`, killed just before the Nth event of one kind in a folder: killed.py EVENT N FOLDER WORDS..."""

import os
import signal
import sys

from gmlike.cli import main

if __name__ == "__main__":
    wanted, number, folder, *words = sys.argv[1:]
    seen = []

    def hook(event, arguments):
        if event == wanted and str(arguments[0]).startswith(folder + os.sep):
            seen.append(event)
            if len(seen) == int(number):
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    sys.addaudithook(hook)
    sys.exit(main(words))
