"""A release's own code, to run beside today's. It needs the repository's history, so not a shallow clone."""

import io
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

RELEASES = {
    "1.0": "fbedf047a47c73deb0561e51f2239e81967a9c07",
    "1.1": "04eebf5aa2caed457cc157539cb58fa58191aa8d",
    "2.0": "064a6756f6f437e0cef3f5f0cd4e18e1182d411f",
}


def released_file(release, path):
    command = ["git", "show", f"{RELEASES[release]}:{path}"]
    return subprocess.run(command, cwd=Path(__file__).parents[2], check=True, stdout=subprocess.PIPE).stdout.decode()


def run_in_release(folder, release, script, *arguments):
    """Run one of our scripts with that release's code. Returns the JSON that it prints."""
    checkout = check_out_release(folder, release)
    command = [sys.executable, shutil.copy(script, checkout), *map(str, arguments)]
    return json.loads(subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.PIPE).stdout)


def check_out_release(folder, release="1.0"):
    command = ["git", "archive", RELEASES[release], "scorekeeper", "assets", "tests/__init__.py", "tests/support"]
    source = subprocess.run(command, cwd=Path(__file__).parents[2], check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(source)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder
