// The page is a terminal emulator, joined to the host by a line. This file connects the parts.
// The game itself runs on the host, and messages.py there lists all that the two ends say.

import { Emulator } from "./emulator.js";
import { Line } from "./line.js";
import { followPointer } from "./pointer.js";
import { offerToShare } from "./share.js";
import { TextBoxes } from "./text_boxes.js";

const byId = (id) => document.getElementById(id);
const hasTouchScreen = matchMedia("(pointer: coarse)").matches;
const RESIZE_MS = 80;
const KEYBOARD_CLOSING_MS = 600;

const emulator = new Emulator(byId("stage"), hasTouchScreen, (keys) => line.sendKeys(keys));
const boxes = new TextBoxes(byId("boxes"), emulator, (...typed) => line.send("typed", ...typed));

const line = new Line({
  greeting: () => ({
    columns: emulator.columns,
    rows: emulator.rows,
    touch: hasTouchScreen,
    version: document.body.dataset.version,
  }),
  onBytes: (bytes) => emulator.write(bytes),
  onMended() {
    byId("waiting").hidden = true;
  },
  onBreak(isLong) {
    byId("waiting").textContent = isLong
      ? "The house cannot be reached. Still trying…"
      : "Reconnecting…";
    byId("waiting").hidden = false;
  },
  onMessage: {
    call: () => boxes.startAfresh(),
    boxes: (records) => boxes.show(records),
    share: (text) => offerToShare(text, hasTouchScreen, () => emulator.focus()),
    outdated: () => location.reload(),
    "logged out": () => fetch("new-cookie", { method: "POST" }).finally(() => location.reload()),
    ended(lastWords) {
      boxes.show([]);
      document.activeElement?.blur();
      byId("waiting").hidden = true;
      byId("last-words").textContent = lastWords;
      byId("ended").hidden = false;
    },
  },
});

// A phone's keyboard may shrink the window. The game keeps its size then, and only slides up.
function fitToWindow() {
  if (!(boxes.isTyping && innerWidth === emulator.fittedWidth) && emulator.fit()) {
    line.send("resize", emulator.columns, emulator.rows);
  }
  boxes.arrange();
}

let resizeTimer;
let keyboardGoneAt = 0;
function fitSoon() {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(fitToWindow, Math.max(RESIZE_MS, keyboardGoneAt - performance.now()));
}

function waitForTheKeyboardToGo() {
  keyboardGoneAt = performance.now() + KEYBOARD_CLOSING_MS;
  setTimeout(() => boxes.arrange()); // By then the focus has moved, and the game can slide back.
  fitSoon();
}

// The emulator measures its font only once, so the font must be here first.
await document.fonts.load('16px "Roboto Mono"').catch(console.warn);
try {
  emulator.fit();
} catch (error) {
  byId("waiting").textContent = `This browser cannot show the game. ${error.message}`;
  throw error;
}
line.connect();

followPointer(byId("glass"), emulator, (report) => line.sendKeys(report));
addEventListener("resize", fitSoon);
byId("boxes").addEventListener("focusout", waitForTheKeyboardToGo);
visualViewport.addEventListener("resize", () => boxes.arrange());
byId("again").addEventListener("click", () => location.reload());
