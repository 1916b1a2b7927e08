"""The `claimeven` command that the wheel installs."""

import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

COMMAND = Path(sysconfig.get_path("scripts")) / "claimeven"


def test_the_command_has_its_exit_status_and_stops_on_ctrl_c():
    refused = subprocess.run([COMMAND, "solve", "--nonsense"], check=False, capture_output=True, text=True)
    assert refused.returncode == 2 and "Usage: claimeven solve" in refused.stderr
    arguments = [sys.executable, "-m", "claimeven", "sample", "--count", "999999999", "--plies", "30", "-f", "csv"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as endless:
        assert endless.stdout.readline().startswith("game,position")
        endless.send_signal(signal.SIGINT)
        assert endless.communicate()[1] == "" and endless.returncode == 130
