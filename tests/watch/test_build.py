"""`build-site --relay`. These sites are never opened."""

import pytest

from scorekeeper.hosts.cli import main


@pytest.mark.slow
def test_the_relay_is_the_public_one_unless_another_is_named_and_none_leaves_it_out(tmp_path):
    def built(*flags):
        assert main(["build-site", str(tmp_path), *flags]) == 0
        return (tmp_path / "index.html").read_text("utf-8")

    assert '"relay": "https://ntfy.sh"' in built()
    assert "connect-src 'self' blob: data: https://ntfy.sh/\"" in (tmp_path / "watch.html").read_text("utf-8")
    assert "watch.html" not in (tmp_path / "sw.js").read_text("utf-8")
    assert '"relay": null' in built("--relay", "none")
    assert [*tmp_path.glob("watch.html"), *tmp_path.glob("client/*/ntfy.js")] == []
