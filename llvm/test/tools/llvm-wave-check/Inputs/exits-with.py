"""Usage: exits-with.py STATUS COMMAND...

Runs the command with its errors merged into its output, and fails unless it
exits with the given status. `not` cannot tell a fault from a failure to check.
"""

import subprocess
import sys

status = subprocess.call(sys.argv[2:], stderr=subprocess.STDOUT)
if status != int(sys.argv[1]):
    sys.exit(f"the exit status is {status}, not {sys.argv[1]}")
