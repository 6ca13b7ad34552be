"""The solver's process, and what becomes of questions when it fails."""

import asyncio
import os
import re
import signal
import socket

import pytest
import uvloop

from app.errors import Refusal
from app.house.coach.solver import Solver, SolverDown
from app.odds.question import parse_position
from tests.support import eventually


@pytest.fixture
async def solver():
    solver = Solver()
    yield solver
    solver.close()


async def pid_of(solver):
    await solver.outlook("ATTT", urgent=True)
    return solver._child.process.pid


async def test_the_solver_gives_way_to_its_host_and_hears_no_ctrl_c(solver):
    pid = await pid_of(solver)
    assert os.getpriority(os.PRIO_PROCESS, pid) > min(18, os.getpriority(os.PRIO_PROCESS, 0))
    assert os.getsid(pid) == os.getsid(0)  # Linux may share cores out by session first
    assert os.getpgid(pid) != os.getpgid(0)


async def test_one_that_cannot_start_is_logged_and_tried_ever_more_rarely(
    solver, broken_numpy, caplog
):
    with pytest.raises(SolverDown):
        await solver.outlook("ATTT")
    assert "could not start (ImportError: libopenblas is missing)" in caplog.text
    await eventually(lambda: caplog.text.count("trying again") >= 3)
    assert re.findall(r"trying again in (\S+) s", caplog.text)[:3] == ["0.05", "0.1", "0.2"]
    assert isinstance(solver.outlook("ATTT").exception(), SolverDown)  # nobody waits for it
    broken_numpy.unlink()
    await eventually(lambda: not solver.is_down)
    assert (await solver.outlook("ATTT")).edge == pytest.approx(0.25)


async def test_failures_to_start_do_not_lengthen_the_wait_for_one_that_sticks(
    solver, broken_numpy, monkeypatch, caplog
):
    solver.start()
    await eventually(lambda: caplog.text.count("trying again") >= 2)
    broken_numpy.unlink()
    await eventually(lambda: not solver.is_down)
    monkeypatch.setattr("app.house.coach.solver._STUCK_SECONDS", 0.1)
    os.kill(solver._child.process.pid, signal.SIGSTOP)
    with pytest.raises(SolverDown):
        await solver.outlook("ATTT")
    assert "was silent for 0.1 s" in caplog.text


@pytest.mark.parametrize(
    ("sent", "logged"), [(signal.SIGSTOP, "was silent"), (signal.SIGKILL, "stopped (killed)")]
)
async def test_one_that_sticks_or_dies_is_replaced_and_asked_again(
    solver, monkeypatch, caplog, sent, logged
):
    pid = await pid_of(solver)
    monkeypatch.setattr("app.house.coach.solver._STUCK_SECONDS", 0.5)
    os.kill(pid, sent)
    assert await pid_of(solver) != pid
    assert f"the solver {logged}" in caplog.text
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_a_burst_of_urgent_questions_does_not_fill_the_pipe_of_a_busy_one(solver, caplog):
    os.kill(pid := await pid_of(solver), signal.SIGSTOP)
    asked = [solver.advice(parse_position("TS 6H", "9D", None), urgent=True) for _ in range(300)]
    os.kill(pid, signal.SIGCONT)
    await asyncio.gather(*asked)
    assert (await pid_of(solver), caplog.text) == (pid, "")


@pytest.mark.parametrize("new_loop", [asyncio.new_event_loop, uvloop.new_event_loop])
def test_sockets_smaller_than_a_batch_lose_nothing_and_block_nobody(new_loop, monkeypatch, caplog):
    """macOS gives a socket pair 8 KB each way. These hold less."""
    usual_pair = socket.socketpair

    def small_pair():
        ends = usual_pair()
        for end in ends:
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        return ends

    async def ask_a_crowd():
        solver = Solver()
        position = parse_position("TS 6H", "9D", None)
        try:
            pid = await pid_of(solver)
            os.kill(pid, signal.SIGSTOP)
            asked = [solver.advice(position, urgent=number < 150) for number in range(450)]
            os.kill(pid, signal.SIGCONT)
            answers = await asyncio.gather(*asked)
            assert answers == [await solver.advice(position)] * 450
            assert await pid_of(solver) == pid
        finally:
            solver.close()

    monkeypatch.setattr(socket, "socketpair", small_pair)
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(ask_a_crowd())
    assert caplog.text == ""


@pytest.mark.crashes
async def test_a_question_that_crashes_is_logged_and_costs_no_other(solver, caplog):
    pid = await pid_of(solver)
    with pytest.raises(Refusal, match="cannot work that one out"):
        await solver.advice(None)
    assert "crash in the solver: AttributeError at app.odds." in caplog.text
    assert await pid_of(solver) == pid


async def test_a_long_question_is_not_taken_for_a_stuck_one(solver, monkeypatch, caplog):
    pid = await pid_of(solver)
    monkeypatch.setattr("app.house.coach.solver._STUCK_SECONDS", 0.8)  # less than the chart takes
    assert await solver.outlook("ATTT")
    assert (await pid_of(solver), caplog.text) == (pid, "")


@pytest.mark.parametrize("imports", [False, True])
def test_check_names_a_solver_that_cannot_start(cli, broken_numpy, imports):
    if imports:
        fault = f"def fail(*_):\n    {broken_numpy.read_text()}\n"
        broken_numpy.rename(site := broken_numpy.with_name("sitecustomize.py"))
        site.write_text(f"{fault}import numpy\nnumpy.flatnonzero = fail")
    cli("config", "set", "motd", "Hello")
    checked = cli("check")
    assert checked.status == 1
    assert "no coach: ImportError: libopenblas is missing." in checked.out


async def test_a_slow_split_holds_up_no_other_question(solver):
    slow = solver.advice(parse_position("22", "2", "AA233456789TT"), urgent=True)
    quick = solver.advice(parse_position("T6", "9", None), urgent=True)
    done, _ = await asyncio.wait([slow, quick], return_when=asyncio.FIRST_COMPLETED)
    assert done == {quick} and not (await slow).estimates
