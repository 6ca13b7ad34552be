// Real inputs, laid over the terminal wherever the game wants text on a touch screen.
//
// A phone's keyboard corrects and composes words, which a terminal cannot follow. So the text is
// typed into an input, and sent whole each time that it changes.

const TALLEST = 44;
const MARGIN = 2;
const ROOM_ABOVE_THE_KEYBOARD = 8;

const EXACT = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
const ATTRIBUTES = {
  text: { "aria-label": "Text", ...EXACT },
  handle: { "aria-label": "Handle", placeholder: "Tap to type", autocomplete: "username", ...EXACT },
  password: { "aria-label": "Password", type: "password", autocomplete: "current-password" },
  "new password": { "aria-label": "New password", type: "password", autocomplete: "new-password" },
  chat: { "aria-label": "Chat", placeholder: "Tap to chat", autocomplete: "off" },
};

export class TextBoxes {
  #form;
  #emulator;
  #send;
  #boxes = new Map();
  #unsent = new Map();

  constructor(form, emulator, send) {
    this.#form = form;
    this.#emulator = emulator;
    this.#send = send;
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  get isTyping() {
    return this.#form.contains(document.activeElement);
  }

  // A new call knows nothing of the boxes. What was typed is kept for any box that comes back.
  startAfresh() {
    this.#unsent = new Map([...this.#boxes].map(([key, { input }]) => [key, input.value]));
    this.show([]);
  }

  show(records) {
    const wanted = new Map(records.map((record) => [`${record.purpose}/${record.name}`, record]));
    for (const [key, { input }] of this.#boxes) {
      if (!wanted.has(key)) {
        this.#boxes.delete(key);
        input.remove();
      }
    }
    for (const [key, record] of wanted) {
      const input = this.#boxes.get(key)?.input ?? this.#make(key, record);
      this.#boxes.set(key, { input, region: record.region });
      input.enterKeyHint = record === records.at(-1) ? "send" : "next";
      if (record.change) applyChange(input, record.change);
    }
    this.arrange();
  }

  // Puts each input over its cells, and slides the game up if a keyboard would cover the typing.
  arrange() {
    const stage = this.#form.parentElement;
    stage.style.translate = "";
    const grid = this.#emulator.grid();
    const corner = stage.getBoundingClientRect();
    for (const { input, region } of this.#boxes.values()) {
      const [column, row, columns, rows] = region;
      const room = rows * grid.cellHeight;
      const height = Math.min(TALLEST, room - MARGIN);
      input.style.left = `${grid.left - corner.left + column * grid.cellWidth}px`;
      input.style.top = `${grid.top - corner.top + row * grid.cellHeight + (room - height) / 2}px`;
      input.style.width = `${columns * grid.cellWidth}px`;
      input.style.height = `${height}px`;
    }
    if (this.isTyping) {
      const bottom = document.activeElement.getBoundingClientRect().bottom;
      const visibleBottom = visualViewport.offsetTop + visualViewport.height;
      const covered = bottom + ROOM_ABOVE_THE_KEYBOARD - visibleBottom;
      if (covered > 0) stage.style.translate = `0 ${-covered}px`;
    }
  }

  #make(key, { name, purpose, longest }) {
    const input = document.createElement("input");
    for (const [attribute, value] of Object.entries(ATTRIBUTES[purpose])) {
      input.setAttribute(attribute, value);
    }
    input.name = name;
    input.maxLength = longest;
    const send = (isDone) => this.#send(name, input.value, isDone);
    input.addEventListener("input", () => send(false));
    input.addEventListener("focus", () => {
      send(false);
      this.arrange();
    });
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      send(true);
      if (input.nextElementSibling) {
        input.nextElementSibling.focus();
      } else {
        this.#emulator.focus(); // A phone's keyboard goes, so that the answer can be seen.
      }
    });
    this.#form.append(input);
    input.value = this.#unsent.get(key) ?? "";
    if (this.#unsent.delete(key)) send(false);
    return input;
  }
}

// The host has replaced the text `was`. Whatever has been typed after that text since is kept.
function applyChange(input, { was, text }) {
  const typedSince = was !== null && input.value.startsWith(was) ? input.value.slice(was.length) : "";
  input.value = text + typedSince;
}
