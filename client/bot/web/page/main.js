// Ties the page together: states come in and are drawn, and the player's choices go out.

import { Connection } from "./connection.js";
import { find, setText } from "./elements.js";
import { Grid } from "./grid.js";
import { Keypad } from "./keypad.js";
import { drawClock, drawPanels } from "./panels.js";
import { hasLink, makeKey } from "./pass.js";

const CLOCK_TICK_MS = 200;
/** A frame that shows a choice as pending would only hold up a quick answer. */
const PENDING_AFTER_MS = 70;

/** @type {State} */
let state;
/** @type {Connection} */
let connection;
/** @type {{verb: Verb, move: number} | undefined} the choice that is on its way */
let sent;
let isResigning = false;
const grid = new Grid((move) => choose("move", move), draw);
const keypad = new Keypad((move) => choose("move", move));

/** @param {Verb} verb */
function allows(verb) {
  return state.allowed.includes(verb);
}

function drawButtons() {
  const isInPlay = allows("resign");
  const pointed = grid.pointedName();
  isResigning = isResigning && isInPlay && !pointed;
  const shown = {
    usual: !isResigning && !pointed,
    resigning: isResigning,
    confirming: pointed,
    "tap-again": pointed,
    news: !pointed,
    play: allows("play"),
    claim: allows("claim"),
    draw: isInPlay && !state.drawOffered,
    "accept-draw": allows("draw") && state.drawOffered,
    resign: isInPlay,
    rematch: allows("rematch") && !state.seriesGoesOn,
    "next-game": allows("rematch") && state.seriesGoesOn,
  };
  for (const [id, isShown] of Object.entries(shown)) find(`#${id}`).hidden = !isShown;
  find("#draw").toggleAttribute("disabled", !allows("draw"));
  setText(find("#chosen"), pointed);
}

function draw() {
  const pendingMove = sent && sent.verb === "move" ? sent.move : state.pendingMove;
  grid.draw(state, allows("move") && !sent, pendingMove);
  keypad.draw(state, allows("move") && !sent);
  find("#game").classList.toggle("split", Boolean(state.board.split));
  drawPanels(state);
  drawClock(state, connection.now());
  drawButtons();
}

/** @param {Verb} verb */
function choose(verb, move = 0) {
  if (sent) return;
  if (verb === "play") makeKey();
  const choice = (sent = { verb, move });
  isResigning = false;
  connection.choose(verb, state, move).then(() => {
    // The question that is under way was asked without the key.
    if (verb === "play") connection.follow();
    if (sent !== choice) return;
    sent = undefined;
    draw();
  });
  setTimeout(() => sent === choice && draw(), PENDING_AFTER_MS);
}

/** @param {State} next */
function onState(next) {
  if (sent && (next.game !== state.game || next.moves !== state.moves)) sent = undefined;
  state = next;
  draw();
}

/** @param {import("./connection.js").Reach} reach */
function onReach(reach) {
  const hasGame = Boolean(state) && reach !== "no-game";
  find("#game").hidden = !hasGame;
  find("#messages").hidden = hasGame;
  find("#loading").hidden = reach === "no-game";
  find("#no-game").hidden = reach !== "no-game";
  find("#offline").hidden = reach !== "offline";
}

/** @param {boolean} is */
function setResigning(is) {
  isResigning = is;
  draw();
  find(is ? "#keep-playing" : "#resign").focus();
}

const actions = {
  play: () => choose("play"),
  claim: () => choose("claim"),
  draw: () => choose("draw"),
  "accept-draw": () => choose("draw"),
  resign: () => setResigning(true),
  "keep-playing": () => setResigning(false),
  "really-resign": () => choose("resign"),
  rematch: () => choose("rematch"),
  "next-game": () => choose("rematch"),
  confirm: () => grid.press(grid.pointed),
};
for (const [id, act] of Object.entries(actions)) find(`#${id}`).addEventListener("click", act);

find(hasLink ? "#loading" : "#no-link").hidden = false;
if (hasLink) connection = new Connection(onState, onReach);
setInterval(() => state && state.clockEndsAt && drawClock(state, connection.now()), CLOCK_TICK_MS);
