"""Files to import arrive over HTTP, which lets WebSocket messages stay small."""

import asyncio
import secrets

import flet as ft
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from scorekeeper.formats.reading import LARGEST_EXPORT
from scorekeeper.hosts.server.join_auth import read_body
from scorekeeper.refusal import Malformed

PATIENCE = 300


class Uploads:
    def __init__(self) -> None:
        self._expected: dict[str, asyncio.Future[bytes | None]] = {}

    async def fetch(self, address: str, picker: ft.FilePicker, file: ft.FilePickerFile) -> bytes:
        """Have a device send its file to an address that works once."""
        if not file.size:
            return b""
        ticket = secrets.token_urlsafe()
        arrival: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
        self._expected[ticket] = arrival
        try:
            async with asyncio.timeout(PATIENCE):
                await picker.upload([ft.FilePickerUploadFile(f"{address}upload/{ticket}", id=file.id, name=file.name)])
                data = await arrival
        except (TimeoutError, RuntimeError):
            data = None
        finally:
            self._expected.pop(ticket, None)
        if data is None:
            raise Malformed("upload-failed")
        return data

    async def receive(self, request: Request) -> Response:
        arrival = self._expected.pop(request.path_params["ticket"], None)
        if arrival is None:
            return Response(status_code=404)
        try:
            data = await read_body(request, LARGEST_EXPORT)
        except ClientDisconnect:
            data = None
        if not arrival.done():
            arrival.set_result(data)
        return Response(status_code=200 if data is not None else 413)
