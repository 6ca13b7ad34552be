// The socket to the host. It connects again by itself, unless the call was ended on purpose.
//
// A socket that has died with a phone's network can look open for minutes. So the line pings the
// host whenever there is reason to doubt it, and gives the socket up if nothing comes back.

const ANSWER_MS = 4000;
const CONNECT_MS = 10000;
const QUIET_MS = 15000;
const ECHO_MS = 1000;
const RETRY_MS = [100, 500, 1000, 2000, 4000];
// The host takes no longer paste than 16 KB. It is sent enough to know that one was too long.
const LONGEST_KEYS = 17000;
const PASTE_END = "\x1b[201~";

export class Line {
  #handlers;
  #socket = null;
  #hasEnded = false;
  #hasAScreen = false;
  #isInDoubt = false;
  #awaitsAnEcho = false;
  #failures = 0;
  #callId = "";
  #bookmark = kept("bookmark");
  #retryTimer;
  #pingTimer;
  #giveUpTimer = null;

  constructor(handlers) {
    this.#handlers = handlers;
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#doubt());
    document.addEventListener("visibilitychange", () => this.#check());
  }

  connect() {
    clearTimeout(this.#retryTimer);
    const address = new URL("socket", location.href.replace(/^http/, "ws"));
    address.search = new URLSearchParams({
      ...this.#handlers.greeting(),
      bookmark: this.#bookmark,
      replaces: this.#callId,
    });
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#sendSizeIfChanged(address.searchParams);
    socket.onmessage = (event) => this.#receive(event.data);
    socket.onclose = () => this.#giveUp();
    this.#socket = socket;
    this.#hasAScreen = false;
    this.#giveUpTimer = setTimeout(() => this.#giveUp(), CONNECT_MS);
  }

  send(...message) {
    // Half of an emoji is not text, and JSON would pass it on as it is.
    const whole = (_key, value) => (typeof value === "string" ? decode(encode(value)) : value);
    this.#transmit(JSON.stringify(message, whole));
  }

  // What is typed before the screen has come is dropped. It would play a table that nobody has seen.
  sendKeys(keys) {
    if (!this.#hasAScreen || this.#isInDoubt) return;
    const bytes = encode(keys);
    this.#transmit(bytes.slice(0, LONGEST_KEYS));
    if (bytes.length > LONGEST_KEYS) this.#transmit(encode(PASTE_END));
    if (!this.#awaitsAnEcho) this.#pingIn(ECHO_MS);
    this.#awaitsAnEcho = true;
  }

  #transmit(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  #sendSizeIfChanged(greeted) {
    const { columns, rows } = this.#handlers.greeting();
    if (greeted.get("columns") != columns || greeted.get("rows") != rows) {
      this.send("resize", columns, rows);
    }
  }

  #receive(data) {
    clearTimeout(this.#giveUpTimer);
    this.#giveUpTimer = null;
    this.#awaitsAnEcho = false;
    if (this.#isInDoubt && this.#hasAScreen) this.#handlers.onMended();
    this.#isInDoubt = false;
    this.#pingIn(QUIET_MS);
    if (typeof data !== "string") {
      this.#failures = 0;
      this.#hasAScreen = true;
      this.#handlers.onMended();
      this.#handlers.onBytes(data);
      return;
    }
    const [name, content] = JSON.parse(data);
    if (name === "call") this.#callId = content;
    if (name === "bookmark") this.#keepBookmark(content);
    if (name === "ended") {
      this.#hasEnded = true;
      if (this.#hasAScreen) this.#keepBookmark(""); // Someone who was not let in keeps their place.
    }
    this.#handlers.onMessage[name]?.(content);
  }

  #keepBookmark(bookmark) {
    this.#bookmark = bookmark;
    keep("bookmark", bookmark);
  }

  #pingIn(ms) {
    clearTimeout(this.#pingTimer);
    this.#pingTimer = setTimeout(() => this.#ping(), ms);
  }

  #ping() {
    if (document.hidden || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.send("ping");
    this.#giveUpTimer ??= setTimeout(() => this.#giveUp(), ANSWER_MS);
  }

  // The socket may outlive a short loss of signal, and would deliver the taps made meanwhile.
  #doubt() {
    if (this.#hasEnded) return;
    this.#isInDoubt = true;
    this.#handlers.onBreak(false);
    this.#ping();
  }

  // The page has come back into view, or the network has come back.
  #check() {
    if (this.#hasEnded || document.hidden || !this.#handlers.greeting().columns) return;
    if (this.#socket) {
      this.#ping();
    } else {
      this.connect();
    }
  }

  #giveUp() {
    clearTimeout(this.#giveUpTimer);
    this.#giveUpTimer = null;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    if (this.#hasEnded) return;
    this.#handlers.onBreak(this.#failures >= RETRY_MS.length);
    const wait = RETRY_MS[Math.min(this.#failures, RETRY_MS.length - 1)];
    this.#failures += 1;
    // Tabs that lost the host together must not all come back together.
    this.#retryTimer = setTimeout(() => this.#check(), wait * (1 + Math.random()));
  }
}

const encode = (text) => new TextEncoder().encode(text);
const decode = (bytes) => new TextDecoder().decode(bytes);

// A browser that blocks cookies throws at any use of its storage. A reload then starts at the menu.
function kept(name) {
  try {
    return sessionStorage.getItem(`${location.pathname}${name}`) ?? "";
  } catch (error) {
    console.warn(error);
    return "";
  }
}

function keep(name, value) {
  try {
    sessionStorage.setItem(`${location.pathname}${name}`, value);
  } catch (error) {
    console.warn(error);
  }
}
