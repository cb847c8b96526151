// All that stands around the board: the players, the clock and the words.

import { drawPicture, find, setAttribute, setText } from "./elements.js";

const SHORT_OF_TIME_SECONDS = 5;
/** @type {Side[]} */
const SIDES = [0, 1];

/** @param {State} state @param {number} now */
export function drawClock({ clockEndsAt, ahead }, now) {
  const left = Math.max(0, Math.ceil(((clockEndsAt || 0) - now) / 1000));
  const text = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  for (const side of SIDES) {
    const clock = find(`#player-${side} .clock`);
    setText(clock, clockEndsAt && side === ahead ? text : "");
    clock.classList.toggle("short", left <= SHORT_OF_TIME_SECONDS);
  }
}

/** @param {State} state */
export function drawPanels(state) {
  for (const side of SIDES) {
    const panel = find(`#player-${side}`);
    const { name, score = "" } = state.players[side];
    panel.classList.toggle("ahead", state.ahead === side);
    drawPicture(find(".piece", panel), { look: state.board.piece, side });
    setText(find(".name", panel), name);
    setText(find(".score", panel), `${score}`);
  }
  const { title, terms, status, news, notice, rules } = state;
  for (const [id, text] of Object.entries({ title, terms, status, news, notice, rules })) {
    setText(find(`#${id}`), text);
  }
  setAttribute(find("#frame"), "data-ahead", state.ahead);
  setAttribute(find("#status"), "data-side", state.ahead);
  find("#game").classList.toggle("over", Boolean(state.over));
  document.title = `${status} – ${title}`;
}
