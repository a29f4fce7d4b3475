"""Runs the checks in a process of their own, for a program whose main thread Qt cannot have."""

import json
import subprocess
from contextlib import suppress

from freecell_lens._doctor.finding import Finding
from freecell_lens._processes import start_command
from freecell_lens._words.system import checks_ended


def examine_apart(timeout_s: float) -> list[Finding]:
    """The findings. If the process crashes or hangs, the last one says so."""
    with start_command("doctor", "--json", output=subprocess.PIPE, messages=subprocess.PIPE) as run:
        try:
            output, messages = run.communicate(timeout=timeout_s)
        except subprocess.TimeoutExpired:
            run.kill()
            output, messages = run.communicate()
    findings = []
    for line in output.splitlines():
        with suppress(ValueError, LookupError):
            record = json.loads(line)
            if "check" not in record:
                messages = record["message"].encode(errors="replace")
            findings.append(Finding(*(record[name] for name in Finding._fields)))
    if run.returncode and all(finding.status != "failed" for finding in findings):
        cause = messages.decode(errors="replace").strip().rpartition("\n")[2]
        findings.append(Finding("checks", "failed", checks_ended(run.returncode, cause)))
    return findings
