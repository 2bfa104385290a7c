"""What `main.py` runs, which depends on who started it."""

import os
from pathlib import Path


def launch() -> int:
    """Start the app in the way that its environment asks. Imports wait, since a phone lacks the server's packages."""
    if "FLET_PLATFORM" in os.environ:
        from scorekeeper.hosts.native import run_native

        run_native(Path(os.environ["FLET_APP_STORAGE_DATA"]))
        return 0
    from scorekeeper.hosts import cli

    flet_run = os.environ.get("FLET_DISPLAY_URL_PREFIX")
    if flet_run is None:
        return cli.main()
    from flet.utils import is_linux_server

    from scorekeeper.hosts.folders import data_folder

    if "FLET_FORCE_WEB_SERVER" in os.environ or is_linux_server():
        from scorekeeper.hosts.server.run import serve

        host = os.environ.get("FLET_SERVER_IP", "0.0.0.0").replace("*", "0.0.0.0")
        port = int(os.environ.get("FLET_SERVER_PORT", cli.DEFAULT_PORT))

        def open_link(link: str) -> None:
            print(flet_run, link, flush=True)  # `flet run` opens the address that follows its prefix.

        return cli.politely(lambda: serve(host, port, data_folder(), None, open_link))
    from scorekeeper.hosts.native import run_native

    run_native(data_folder())
    return 0
