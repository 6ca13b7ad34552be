import asyncio

import uvloop


def pytest_asyncio_loop_factories(item):
    """The loop that a real host runs on, unless a test asks for the other."""
    asks = any("loop_factories" in mark.kwargs for mark in item.iter_markers("asyncio"))
    return {"asyncio": asyncio.new_event_loop} if asks else {"host": uvloop.new_event_loop}
