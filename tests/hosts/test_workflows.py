import os
import re
import subprocess
import sys
from pathlib import Path

import segno
import yaml

ROOT = Path(__file__).parents[2]
JOBS = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_text())["jobs"]
(PUBLISH,) = (job for job in JOBS.values() if "deploy-pages" in str(job["steps"]))


def recipe(target):
    return re.search(rf"^{target}:.*\n(\t.*\n)+", (ROOT / "Makefile").read_text(), re.M)[0]


def test_publishing_waits_for_the_checks_and_one_journey_and_needs_no_history():
    test = JOBS[PUBLISH["needs"]]
    assert [step["run"] for step in test["steps"] if "run" in step] == ["make test-site"]
    assert not {"if", "continue-on-error"} & {*test, *PUBLISH}
    assert "fetch-depth" not in str(JOBS)
    assert recipe("test-site").startswith("test-site: check ")
    ((path, journey),) = re.findall(r"(\S+)::(\S+)", recipe("test-site"))
    assert f"def {journey}(" in (ROOT / path).read_text()


def test_ci_runs_every_test():
    targets = re.findall(r"^make (\S+)$", (ROOT / ".ci/run").read_text(), re.M)
    assert targets == ["test", "test-long"]
    assert [re.search(r" -m (.*) \$", recipe(target))[1] for target in targets] == ['"not long"', "long"]


def test_publishing_ends_by_showing_the_address_and_its_code(tmp_path):
    address, summary = "https://ann.example/goat/", tmp_path / "summary.md"
    given = {"ADDRESS": address, "BASE_URL": address.rstrip("/"), "GITHUB_STEP_SUMMARY": str(summary)}
    (tmp_path / "site").mkdir()
    (tmp_path / ".github").symlink_to(ROOT / ".github")

    def run(step):
        command = step["run"].replace(".venv/bin", str(Path(sys.executable).parent))
        return subprocess.check_output(command, shell=True, cwd=tmp_path, env=os.environ | given, text=True)

    run(next(step for step in PUBLISH["steps"] if "qr.svg" in step.get("run", "")))
    log = run(PUBLISH["steps"][-1])
    segno.make(address).save(tmp_path / "expected.svg", scale=8, light="white")
    assert (tmp_path / "site/qr.svg").read_bytes() == (tmp_path / "expected.svg").read_bytes()
    assert f"<{address}>" in summary.read_text() and f"({address}qr.svg)" in summary.read_text()
    assert log.startswith(address) and len(log.splitlines()) > 25
