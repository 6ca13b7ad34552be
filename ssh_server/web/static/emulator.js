// Drives the terminal emulator of the textual-serve package.
//
// That script offers no API. When `window.onload` is called, it starts a terminal in each element
// of the class "textual-terminal", and opens a WebSocket for it. So this module calls `onload`
// itself, and hands the script a stand-in for the socket. The real socket can then come and go.

const startTerminals = window.onload;
window.onload = null;
// The script obeys "delay" and "ping" in the page's address, and anyone can write a link.
history.replaceState(null, "", location.pathname);
// The script would size its canvas by this, which is wrong in a browser's imitation of a phone.
// Safari has no such property, so the script also knows how to do without it.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

// A cell of Roboto Mono, as a share of the size of its text. The height allows for rounding.
const CELL_WIDTH = 0.6;
const CELL_HEIGHT = 1.38;
const PHONE_COLUMNS = 43;
const SMALLEST_TEXT = 14;
const LARGEST_TEXT = { touch: 24, desktop: 18 };
// The fewest columns and rows that the game and its buttons need: see the toolkit's window.py.
const NEEDED = { upright: [40, 26], sideways: [76, 16], desktop: [40, 16] };
const USUAL_DESKTOP = [80, 24];

// These go to the browser, and not to the game. With Ctrl: paste, copy, reload, zoom and the like.
const BROWSERS_CTRL_KEYS = new Set([..."cvrflt0+-=", "tab"]);
const BROWSERS_OWN_KEYS = new Set(["F5", "F11", "F12"]);

export class Emulator {
  columns = 0;
  rows = 0;
  fittedWidth = 0;
  #stage;
  #hasTouchScreen;
  #onKeys;
  #element = null;
  #socket = null;
  #refit = null;
  #textSize = 0;

  constructor(stage, hasTouchScreen, onKeys) {
    this.#stage = stage;
    this.#hasTouchScreen = hasTouchScreen;
    this.#onKeys = onKeys;
    addEventListener("keydown", leaveToTheBrowser, { capture: true });
  }

  // Fills the window, and returns whether the screen must be drawn again.
  fit() {
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const before = [this.columns, this.rows, this.#textSize].join();
    const textSize = textSizeFor(width, height, this.#hasTouchScreen);
    this.fittedWidth = innerWidth;
    this.#stage.style.width = `${width}px`;
    this.#stage.style.height = `${height}px`;
    if (textSize === this.#textSize) {
      this.#refit();
    } else {
      this.#start(textSize);
    }
    return before !== [this.columns, this.rows, this.#textSize].join();
  }

  write(bytes) {
    this.#socket.dispatchEvent(new MessageEvent("message", { data: bytes }));
  }

  focus() {
    this.#element.querySelector("textarea").focus({ preventScroll: true });
  }

  // Returns where the cells are in the window, and the size of one cell.
  grid() {
    const { left, top, width, height } = this.#element
      .querySelector(".xterm-screen")
      .getBoundingClientRect();
    return { left, top, cellWidth: width / this.columns, cellHeight: height / this.rows };
  }

  // Starts a new terminal, which is the only way to change the size of the text.
  #start(textSize) {
    this.#textSize = textSize;
    this.#element?.remove();
    this.#element = document.createElement("div");
    this.#element.className = "textual-terminal";
    this.#element.dataset.fontSize = textSize;
    this.#element.dataset.sessionWebsocketUrl = location.origin;
    this.#stage.prepend(this.#element);

    const RealWebSocket = window.WebSocket;
    const makeStandIn = (address) => this.#makeStandIn(address);
    window.WebSocket = function (address) {
      return makeStandIn(address);
    };
    startTerminals();
    window.WebSocket = RealWebSocket;
    this.#refit = window.onresize;
    window.onresize = null;

    if (this.#hasTouchScreen) {
      // The terminal's hidden text field must never bring up the phone's keyboard.
      const field = this.#element.querySelector("textarea");
      field.inputMode = "none";
      field.readOnly = true;
    }
    if (document.activeElement === document.body) this.focus();
  }

  #makeStandIn(address) {
    const query = new URL(address).searchParams;
    this.columns = Number(query.get("width"));
    this.rows = Number(query.get("height"));
    const socket = new EventTarget();
    socket.send = (message) => {
      const [name, content] = JSON.parse(message);
      if (socket !== this.#socket) return;
      if (name === "stdin") this.#onKeys(content);
      if (name === "resize") ({ width: this.columns, height: this.rows } = content);
    };
    this.#socket = socket;
    return socket;
  }
}

function textSizeFor(width, height, hasTouchScreen) {
  const largestFor = ([columns, rows]) =>
    Math.min(width / columns / CELL_WIDTH, height / rows / CELL_HEIGHT);
  let wanted = Math.min(largestFor(USUAL_DESKTOP), LARGEST_TEXT.desktop);
  let needed = NEEDED.desktop;
  if (hasTouchScreen) {
    wanted = Math.min(Math.min(width, height) / PHONE_COLUMNS / CELL_WIDTH, LARGEST_TEXT.touch);
    needed = height > width ? NEEDED.upright : NEEDED.sideways;
  }
  const size = Math.min(Math.max(wanted, SMALLEST_TEXT), largestFor(needed));
  return Math.max(1, Math.floor(size * 4) / 4);
}

function leaveToTheBrowser(event) {
  const key = event.key?.toLowerCase();
  const isPaste = event.code === "KeyV"; // on any layout
  const isChord = event.ctrlKey && !event.altKey && (isPaste || BROWSERS_CTRL_KEYS.has(key));
  if (isChord || BROWSERS_OWN_KEYS.has(event.key)) event.stopPropagation();
}
