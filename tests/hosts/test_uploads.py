import asyncio
from types import SimpleNamespace

import pytest
from starlette.requests import Request

from scorekeeper.formats.reading import LARGEST_FILE
from scorekeeper.hosts.server.uploads import Uploads


@pytest.mark.slow
def test_our_own_csv_may_be_larger_than_any_other_file():
    uploads, size = Uploads(), LARGEST_FILE + 1

    async def body():
        return {"type": "http.request", "body": bytes(size)}

    async def upload(files):
        ticket = files[0].upload_url.removeprefix("/upload/")
        await uploads.receive(Request({"type": "http", "path_params": {"ticket": ticket}}, body))

    file = SimpleNamespace(id=0, name="export.csv", size=size)
    assert len(asyncio.run(uploads.fetch("/", SimpleNamespace(upload=upload), file))) == size
