"""How much of a move's animation a caller's line and the host can afford."""

from collections.abc import Sequence

from app.game.view import Step, View
from app.terminal.stream import Stream
from app.ui.animation import Frame, at_once, frames_of

# Seconds that the line lags. Past the first, cards just appear; past the second, together.
SLOW_LINE, _CRAWLING = 0.35, 1.0
_MEMORY = 0.8


class Pacing:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._lag = 0.0

    def frames(
        self, steps: Sequence[Step], before: Frame, final: View, *, wanted: bool
    ) -> list[Frame]:
        # A slow line catches up once it is spared, so one quick answer proves little.
        self._lag = max(self._stream.round_trip, self._lag * _MEMORY)
        if wanted and self._lag < _CRAWLING:
            motion = final.rules.dealer_starts and self._lag < SLOW_LINE
            return frames_of(steps, before, final, motion=motion)
        return [at_once(steps, before, final)]
