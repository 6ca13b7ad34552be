"""The servers that the benchmark compares: python -m tests.bench.servers KIND DATA."""

import asyncio
import fcntl
import gc
import os
import pty
import signal
import struct
import sys
import termios
from pathlib import Path


def game(data):
    """The real command, plus a signal that counts the apps still in memory."""
    from app.cli.main import main
    from ssh_server.internals import HostedApp

    def count_apps(*_):
        print("apps", sum(isinstance(each, HostedApp) for each in gc.get_objects()), flush=True)

    signal.signal(signal.SIGUSR1, count_apps)
    main(["serve", "--port=0", "--per-address=0", "--max-connections=2000", f"--data={data}"])


def floor(data):
    """One Static, through the same listener, driver and painter."""
    from textual.widgets import Static

    from app.house.house import House
    from app.house.live import LiveHouse
    from app.store.folder import Folder
    from ssh_server.host import Host
    from ssh_server.internals import HostedApp
    from ssh_server.serve import serve

    class Floor(HostedApp):
        presses = 0

        def compose(self):
            yield Static("Main menu")

        def on_key(self):
            self.presses += 1
            self.query_one(Static).update(f"{self.presses} keys", layout=False)

    house = House(Folder(Path(data)), overrides={"per_address": 0, "max_connections": 2000})
    host = Host(LiveHouse(house), lambda _caller, _terminal: Floor())
    serve(host, "127.0.0.1", 0, lambda port: print(f"Listening on 127.0.0.1:{port}", flush=True))


def baseline(data):
    """The usual way to put a TUI behind SSH: a pty and a process for each connection."""
    import asyncssh

    class AnyKey(asyncssh.SSHServer):
        def connection_made(self, conn):
            self.connection = conn

        def public_key_auth_supported(self):
            return True

        def validate_public_key(self, username, key):
            self.connection.set_extra_info(identity=key.get_fingerprint())
            return True

    async def run_child(process):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        identity = process.get_extra_info("identity")
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.bench.servers", "child", data, identity),
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            env=os.environ | {"TERM": process.term_type, "COLORTERM": "truecolor"},
        )
        loop = asyncio.get_running_loop()
        loop.add_reader(ours, lambda: process.stdout.write(os.read(ours, 65536)))
        try:
            while typed := await process.stdin.read(100):
                os.write(ours, typed)
        finally:
            loop.remove_reader(ours)
            child.kill()
            os.close(ours)
            os.close(theirs)

    async def listen():
        keys = [asyncssh.generate_private_key("ssh-ed25519")]
        options = {"process_factory": run_child, "encoding": None, "line_editor": False}
        server = await asyncssh.create_server(
            AnyKey, "127.0.0.1", 0, server_host_keys=keys, **options
        )
        print(f"Listening on 127.0.0.1:{server.get_port()}", flush=True)
        await asyncio.Event().wait()

    asyncio.run(listen())


def child(data, identity):
    from app.house.caller import Caller
    from app.house.house import House
    from app.house.live import LiveHouse
    from app.store.folder import Folder
    from app.terminal.capabilities import Terminal
    from app.ui.app import BlackjackApp

    lobby = LiveHouse(House(Folder(Path(data))))
    BlackjackApp(lobby, Caller("127.0.0.1", identity=identity), Terminal()).run(mouse=False)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
