"""A host for the benchmark: python servers.py ACCOUNTS.json DATA [FLAG ...].

The release runs its own copy of this file, and so gets its accounts in its own stored format.
"""

import gc
import json
import os
import signal
import sys
from pathlib import Path

from textual.app import App

from app.cli.main import main
from app.house.house import House
from app.options import Options
from app.store.folder import Folder
from app.store.key_pointers import KeyPointer, owner_of, pointer_name
from app.store.player_file import PlayerFile, player_file_name
from app.store.records import Account, AccountKey


def make_accounts(data, accounts):
    """Written without fsync, because 100,000 of them are wanted."""
    house = House(Folder(data))
    house.folder.prepare()
    for handle, identity, options in accounts:
        name, now = player_file_name(handle), house.clock()
        keys = [AccountKey(identity, "bot", now)]
        file = PlayerFile(name, None, (data / name).write_bytes)
        file.put_account(Account(handle, handle, 10, now, keys=keys, options=Options(**options)))
        file.commit()
        pointer = PlayerFile("", None, (data / pointer_name(identity)).write_bytes)
        pointer.put("key", KeyPointer(identity, handle), "identity")
        pointer.commit()
    house.ladder()  # a house in use has its ladder, and its keys marked
    owner_of(house.folder, "SHA256:nobody")
    os.sync()


def count_apps(*_):
    count = sum(isinstance(each, App) for each in gc.get_objects())
    Path(sys.argv[0]).with_name("apps").write_text(f"{count}\n")


def run():
    signal.signal(signal.SIGURG, count_apps)
    main()


if __name__ == "__main__":
    accounts, data = map(Path, sys.argv[1:3])
    make_accounts(data, json.loads(accounts.read_text()))
    # Workers run the command that started their host, and so can count their apps too.
    command = accounts.with_name("blackjack")
    script = f"import runpy\nrunpy.run_path({__file__!r})['run']()"
    command.write_text(f"#!{sys.executable}\n{script}\n")
    command.chmod(0o755)
    limits = ["--per-address=0", "--max-connections=2000"]
    sys.argv = [str(command), "serve", "--port=0", *limits, f"--data={data}", *sys.argv[3:]]
    run()
