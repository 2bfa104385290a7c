"""A release's own code, to run beside today's. It needs the repository's history, so not a shallow clone."""

import io
import subprocess
import tarfile
from pathlib import Path

RELEASES = {"1.0": "fbedf047a47c73deb0561e51f2239e81967a9c07", "1.1": "04eebf5aa2caed457cc157539cb58fa58191aa8d"}


def released_file(release, path):
    command = ["git", "show", f"{RELEASES[release]}:{path}"]
    return subprocess.run(command, cwd=Path(__file__).parents[2], check=True, stdout=subprocess.PIPE).stdout.decode()


def check_out_release(folder, release="1.0"):
    command = ["git", "archive", RELEASES[release], "scorekeeper", "assets", "tests/__init__.py", "tests/support"]
    source = subprocess.run(command, cwd=Path(__file__).parents[2], check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(source)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder
