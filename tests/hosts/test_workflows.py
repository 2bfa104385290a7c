from pathlib import Path

import yaml

WORKFLOWS = Path(__file__).parents[2] / ".github" / "workflows"


def test_the_site_is_published_only_from_a_commit_whose_tests_pass():
    jobs = yaml.safe_load((WORKFLOWS / "pages.yml").read_text())["jobs"]
    (publish,) = (job for job in jobs.values() if "deploy-pages" in str(job["steps"]))
    test = jobs[publish["needs"]]
    assert {"run": ".ci/run"} in test["steps"]
    assert not {"if", "continue-on-error"} & {*test, *publish}
