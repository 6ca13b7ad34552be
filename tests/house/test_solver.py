import os


async def test_the_solver_gives_way_to_its_host_and_hears_no_ctrl_c(solver):
    await solver.basic_chart()
    pid = solver._child.process.pid
    assert os.getpriority(os.PRIO_PROCESS, pid) > min(18, os.getpriority(os.PRIO_PROCESS, 0))
    assert os.getsid(pid) == os.getsid(0)  # Linux may share cores out by session first
    assert os.getpgid(pid) != os.getpgid(0)
