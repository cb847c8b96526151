// Draws a board's cells, and says which one the player chooses. It knows no game.

import { drawPicture, find, setAttribute } from "./elements.js";

/** A finger only points at a cell that is narrower than this, and a second tap chooses it. */
const SURE_TAP_PIXELS = 28;

/** @param {HTMLElement} strip @param {string[]} labels */
function drawLabels(strip, labels) {
  strip.replaceChildren(
    ...labels.map((textContent) => Object.assign(document.createElement("span"), { textContent }))
  );
}

/** @param {HTMLElement} parent @param {string} role */
function addPart(parent, role) {
  const part = parent.appendChild(document.createElement("div"));
  part.setAttribute("role", role);
  return part;
}

export class Grid {
  /** @param {(move: number) => void} onMove @param {() => void} onPoint */
  constructor(onMove, onPoint) {
    this.onMove = onMove;
    this.onPoint = onPoint;
    this.element = find("#grid");
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    /** @type {Board} */
    this.board = { columns: [], rows: [], cells: [], piece: "" };
    this.game = "";
    this.canMove = false;
    this.pointed = -1;
    this.hovered = -1;
    /** @type {number | undefined} */
    this.pendingMove = undefined;
    this.byFinger = false;

    this.element.addEventListener("pointerdown", (event) => {
      this.byFinger = event.pointerType !== "mouse";
    });
    this.element.addEventListener("click", (event) => this.press(this.indexOf(event)));
    this.element.addEventListener("keydown", (event) => this.step(event));
    this.element.addEventListener("pointerover", (event) => {
      if (event.pointerType === "mouse") this.hover(this.indexOf(event));
    });
    this.element.addEventListener("pointerleave", () => this.hover(-1));
    this.element.addEventListener("focusin", (event) => {
      for (const button of this.buttons) button.tabIndex = button === event.target ? 0 : -1;
    });
  }

  /** @param {Event} event */
  indexOf(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    return button ? this.buttons.indexOf(button) : -1;
  }

  /** @param {number} index */
  moveAt(index) {
    return this.canMove && index >= 0 ? this.board.cells[index].move : undefined;
  }

  /** @param {number} index */
  placeOf(index) {
    const { length } = this.board.columns;
    return { column: index % length, row: Math.floor(index / length) };
  }

  /** Such as "C7", or empty. */
  pointedName() {
    if (this.pointed < 0) return "";
    const { column, row } = this.placeOf(this.pointed);
    return this.board.columns[column] + this.board.rows[row];
  }

  /** @param {number} index */
  press(index) {
    const move = this.moveAt(index);
    const isSmall = index >= 0 && this.buttons[index].offsetWidth < SURE_TAP_PIXELS;
    const isSure = !this.byFinger || !isSmall || index === this.pointed;
    this.byFinger = false;
    this.pointed = move === undefined || isSure ? -1 : index;
    if (move !== undefined && isSure) this.onMove(move);
    else this.onPoint();
  }

  /** @param {number} index */
  hover(index) {
    this.hovered = index;
    this.highlight();
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    this.byFinger = false;
    const { column, row } = this.placeOf(this.indexOf(event));
    const { columns, rows } = this.board;
    /** @type {Record<string, number[]>} */
    const steps = {
      ArrowLeft: [column - 1, row],
      ArrowRight: [column + 1, row],
      ArrowUp: [column, row - 1],
      ArrowDown: [column, row + 1],
      Home: [0, row],
      End: [columns.length - 1, row],
      PageUp: [column, 0],
      PageDown: [column, rows.length - 1],
    };
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [x, y] = steps[event.key];
    if (x in columns && y in rows) this.buttons[y * columns.length + x].focus();
  }

  build() {
    const { columns, rows } = this.board;
    drawLabels(find("#column-labels"), columns);
    drawLabels(find("#row-labels"), rows);
    find("#frame").classList.toggle("no-row-labels", !rows[0]);
    find("#game").style.setProperty("--shape", `${columns.length / rows.length}`);
    this.element.style.setProperty("--columns", `${columns.length}`);
    this.element.replaceChildren();
    this.buttons = rows.flatMap((_, row) => {
      const line = addPart(this.element, "row");
      line.style.setProperty("--row", `${row}`);
      return columns.map(() =>
        addPart(line, "gridcell").appendChild(
          Object.assign(document.createElement("button"), { className: "cell", tabIndex: -1 })
        )
      );
    });
    this.buttons[0].tabIndex = 0;
    this.pointed = this.hovered = -1;
  }

  highlight() {
    const hoveredMove = this.moveAt(this.hovered);
    const at = this.pointed < 0 ? { column: -1, row: -1 } : this.placeOf(this.pointed);
    this.board.cells.forEach(({ move }, index) => {
      const { classList } = this.buttons[index];
      const { column, row } = this.placeOf(index);
      classList.toggle("hovered", move !== undefined && move === hoveredMove);
      classList.toggle("pending", move !== undefined && move === this.pendingMove);
      classList.toggle("chosen", index === this.pointed);
      classList.toggle("in-line", column === at.column || row === at.row);
    });
    const light = (/** @type {string} */ strip, /** @type {number} */ lit) =>
      Array.from(find(strip).children, (label, i) => label.classList.toggle("lit", i === lit));
    light("#column-labels", at.column);
    light("#row-labels", at.row);
  }

  /** @param {State} state @param {boolean} canMove @param {number | undefined} pendingMove */
  draw({ game, board }, canMove, pendingMove) {
    const isNew = game !== this.game;
    Object.assign(this, { game, board, canMove, pendingMove });
    if (isNew) this.build();
    if (this.moveAt(this.pointed) === undefined) this.pointed = -1;
    board.cells.forEach((cell, index) => {
      const button = this.buttons[index];
      if (drawPicture(button, cell)) button.classList.toggle("fresh", !isNew);
      setAttribute(button, "aria-label", cell.name);
      setAttribute(button, "aria-disabled", `${this.moveAt(index) === undefined}`);
      button.classList.toggle("marked", Boolean(cell.marked));
      button.classList.toggle("winning", Boolean(cell.winning));
    });
    this.highlight();
  }
}
