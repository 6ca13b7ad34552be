// Turns taps, clicks, drags and the wheel into the reports that a terminal's mouse would send.
//
// The emulator can report a mouse but not a finger, and it would make links of what people say in
// the chat. So a sheet of glass lies over it, and this module watches the glass.

const BUTTON = 0;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;
const ROWS_A_TURN_OF_THE_WHEEL = 2;
// The host takes so many keys a second, and each step of a scroll is one.
const MS_BETWEEN_STEPS = 30;
const MOST_STEPS_AT_ONCE = 4;

export function followPointer(glass, emulator, send) {
  let fingerY = null;
  let unsentPixels = 0;
  let lastStepAt = 0;

  function report(button, event, action = "M") {
    const { left, top, cellWidth, cellHeight } = emulator.grid();
    const within = (place, count) => Math.max(1, Math.min(count, Math.floor(place) + 1));
    const column = within((event.clientX - left) / cellWidth, emulator.columns);
    const row = within((event.clientY - top) / cellHeight, emulator.rows);
    return `\x1b[<${button};${column};${row}${action}`;
  }

  function scroll(pixels, rowsAStep, place) {
    unsentPixels += pixels;
    const stepPixels = rowsAStep * emulator.grid().cellHeight;
    const steps = Math.trunc(unsentPixels / stepPixels);
    if (!steps || performance.now() - lastStepAt < MS_BETWEEN_STEPS) return;
    lastStepAt = performance.now();
    unsentPixels -= steps * stepPixels;
    const step = report(steps > 0 ? WHEEL_DOWN : WHEEL_UP, place);
    send(step.repeat(Math.min(Math.abs(steps), MOST_STEPS_AT_ONCE)));
  }

  // A browser makes no click of a finger that has moved, so a scroll never chooses anything.
  glass.addEventListener("click", (event) => {
    emulator.focus();
    send(report(BUTTON, event) + report(BUTTON, event, "m"));
  });
  glass.addEventListener("mousedown", (event) => event.preventDefault()); // It would take the focus.

  // A drag scrolls whatever it began on, wherever the finger goes.
  let dragStart = null;
  glass.addEventListener("pointerdown", (event) => {
    fingerY = event.pointerType === "mouse" ? null : event.clientY;
    dragStart = event;
    unsentPixels = 0;
  });
  glass.addEventListener("pointermove", (event) => {
    if (fingerY === null || !event.isPrimary || !event.buttons) return;
    scroll(fingerY - event.clientY, 1, dragStart);
    fingerY = event.clientY;
  });

  glass.addEventListener(
    "wheel",
    (event) => {
      const isInLines = event.deltaMode === WheelEvent.DOM_DELTA_LINE;
      const pixels = isInLines ? event.deltaY * emulator.grid().cellHeight : event.deltaY;
      if (!event.ctrlKey) scroll(pixels, ROWS_A_TURN_OF_THE_WHEEL, event);
    },
    { passive: true },
  );
}
