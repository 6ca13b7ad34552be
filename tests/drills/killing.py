"""What every kill drill does: start two processes on one folder, play, kill -9 each, and check."""

import asyncio
import random
import re
import signal
from collections import Counter
from contextlib import ExitStack, closing, suppress

import asyncssh

from app.house.house import House
from app.house.sysop import upkeep
from app.house.sysop.upkeep.contents import HOST_KEY_FILES
from app.store.folder import Folder
from tests.drills.nodes import HostNode, log_of
from tests.support import console


class Drill:
    """A drill says what is played on each node, and what must be true after a restart."""

    def __init__(self, data, seed=1):
        self.data, self.chance = data, random.Random(seed)
        self.house = House(Folder(data, flushing=False))
        self.house.folder.prepare()
        quick_to_load = asyncssh.generate_private_key("ssh-rsa", key_size=1024)
        self.house.folder.write(
            HOST_KEY_FILES["ssh-rsa"], quick_to_load.export_private_key(), secret=True
        )
        console(self.house).configure("input_rate", "1000")
        self.tally = Counter()
        """What was done, seen and found whole."""

    def start(self, side):
        return HostNode(self.data)

    async def recover(self, nodes):
        """Checks what the last kills left, and makes ready to play."""
        raise NotImplementedError

    def work(self, side, node):
        """The coroutines that keep this node busy until it is killed."""
        raise NotImplementedError

    async def moment(self):
        """Returns when it is time to kill a node."""
        await asyncio.sleep(self.chance.uniform(0.01, 0.25))

    async def lie_in_wait(self, what, happening, seconds):
        """For a state that passes too quickly for chance alone to meet it often."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.chance.uniform(0, seconds)):
                while not happening():
                    await asyncio.sleep(0.002)
                self.tally[f"kills {what}"] += 1

    async def run(self, kills):
        while True:
            with ExitStack() as stack:
                nodes = [stack.enter_context(closing(self.start(side))) for side in range(2)]
                for node in nodes:
                    await node.ready()
                assert list(upkeep.check(self.house)) == []
                assert not re.search("Traceback|crash", log := log_of(self.data).read_text()), log
                await self.recover(nodes)
                if self.tally["kills"] >= kills:
                    return self.tally
                await self._kill_in_turn(nodes)

    async def _kill_in_turn(self, nodes):
        """The second plays on without the first, among whatever that left half done."""
        async with asyncio.TaskGroup() as group:
            busy = [
                (node, [group.create_task(each) for each in self.work(side, node)])
                for side, node in enumerate(nodes)
            ]
            self.chance.shuffle(busy)
            for node, tasks in busy:
                await self.moment()
                assert node.kill() == -signal.SIGKILL, "it had ended by itself"
                for task in tasks:
                    task.cancel()
                self.tally["kills"] += 1
