"""What runs in a forked process: the `blackjack` command, with its imports already paid for."""

import gc
import json
import os
import socket
import sys
from multiprocessing import parent_process
from threading import Thread
from types import SimpleNamespace

import msgspec

import app.door.call
import app.plain.call
import app.toolkit.input_guard
import app.ui.app
import ssh_server.web.site
import ssh_server.worker_main
from app.cli import serving
from app.cli.main import main
from app.house.coach import solver, solver_process
from app.messages import MessageLine
from app.toolkit.screens.drawn_screen import DrawnScreen
from ssh_server.worker_process import PLAN

gc.freeze()


def run(arguments, line, log):
    _fork_the_solver()
    Thread(target=_end_with_the_drill, daemon=True).start()
    # Players go flat out, so that a kill often meets a write.
    app.toolkit.input_guard.REPEAT_SECONDS, DrawnScreen.ESCAPE_SECONDS = 0, 0.005
    os.dup2(line.fileno(), 0)
    os.dup2(line.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    sys.stdin = os.fdopen(0)
    serving.become_supervisor = _be_the_worker
    main(arguments)


def _be_the_worker(_folder, plan):
    """With no supervisor, a kill meets the process that saves, and nothing is loaded again."""

    def announce():
        print(json.loads(ours.makefile().readline().removeprefix("ready ")), flush=True)

    ours, theirs = socket.socketpair()
    os.environ[PLAN] = msgspec.json.encode(plan).decode()
    sys.stdout = os.fdopen(os.dup(1), "w")
    os.dup2(theirs.fileno(), 0)
    os.dup2(2, 1)
    Thread(target=announce, daemon=True).start()
    ssh_server.worker_main.work()


def _end_with_the_drill():
    parent_process().join()
    os._exit(1)


def _fork_the_solver():
    ours, theirs = socket.socketpair()
    if os.fork() == 0:
        os.dup2(theirs.fileno(), 0)
        os.closerange(3, 1024)
        solver_process.main()
        os._exit(0)
    theirs.close()
    ours.setblocking(False)
    solver.SolverChild = lambda: SimpleNamespace(pipe=MessageLine(ours), stop=ours.close)
