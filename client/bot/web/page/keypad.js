// Builds a move of several parts, key by key. It knows no game.

import { drawPicture, find, setAttribute } from "./elements.js";

/** @param {HTMLElement} parent @param {string} tag @param {number} count */
function fill(parent, tag, count) {
  const parts = Array.from({ length: count }, () => document.createElement(tag));
  parent.replaceChildren(...parts);
  return parts;
}

export class Keypad {
  /** @param {(move: number) => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    /** @type {Board["keypad"]} */
    this.layout = undefined;
    /** @type {number[]} the indices of the keys pressed so far */
    this.pressed = [];
    this.game = "";
    this.canMove = false;
    /** @type {number | undefined} the count of moves when the pressed keys were sent */
    this.sentAt = undefined;
    this.moves = 0;

    find("#erase").addEventListener("click", () => this.erase());
    find("#send").addEventListener("click", () => this.send());
    document.addEventListener("keydown", (event) => this.type(event));
  }

  /** @param {number} key */
  press(key) {
    if (this.layout && this.pressed.length < this.layout.presses) this.pressed.push(key);
    this.drawPressed();
  }

  erase() {
    this.pressed.pop();
    this.drawPressed();
  }

  isReady() {
    return this.canMove && this.layout !== undefined && this.pressed.length === this.layout.presses;
  }

  send() {
    if (!this.layout || !this.isReady()) return;
    const base = this.layout.keys.length;
    this.sentAt = this.moves;
    this.onMove(this.pressed.reduce((move, key) => move * base + key, 0));
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (!this.layout || event.ctrlKey || event.altKey || event.metaKey) return;
    const key = this.layout.keys.findIndex(({ value }) => `${value}` === event.key);
    const isOnButton = /** @type {Element} */ (event.target).closest(".choices button");
    if (key >= 0) this.press(key);
    else if (event.key === "Backspace") this.erase();
    else if (event.key === "Enter" && !isOnButton) this.send();
    else return;
    event.preventDefault();
    // Enter then sends, where it would press the key that was last tapped.
    if (isOnButton) find("#pressed").focus();
  }

  drawPressed() {
    if (!this.layout) return;
    const { keys } = this.layout;
    Array.from(find("#pressed").children, (place, i) => {
      const key = keys[this.pressed[i]];
      drawPicture(/** @type {HTMLElement} */ (place), key || { look: "hole" });
      setAttribute(place, "role", key && "img");
      setAttribute(place, "aria-label", key && key.value);
    });
    setAttribute(find("#send"), "aria-disabled", `${!this.isReady()}`);
  }

  build() {
    if (!this.layout) return;
    const { keys, presses } = this.layout;
    this.pressed = [];
    fill(find("#pressed"), "span", presses);
    fill(find("#keys"), "button", keys.length).forEach((button, key) => {
      drawPicture(button, keys[key]);
      setAttribute(button, "aria-label", keys[key].value);
      button.addEventListener("click", () => this.press(key));
    });
  }

  /**
   * The keys stay until their move has been made, so that one that was lost can be sent again.
   * @param {State} state @param {boolean} canMove
   */
  draw({ game, moves, board, allowed }, canMove) {
    const layout = allowed.includes("resign") ? board.keypad : undefined;
    const isNew = game !== this.game || !this.layout;
    Object.assign(this, { game, moves, canMove, layout });
    find("#keypad").hidden = !layout;
    if (isNew) this.build();
    if (this.sentAt !== undefined && moves !== this.sentAt) {
      this.pressed = [];
      this.sentAt = undefined;
    }
    this.drawPressed();
  }
}
