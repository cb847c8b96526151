// Keeps the page up to date, for as long as somebody looks at it. Each answer is the whole state,
// so nothing that was missed needs to be told again.

import { pass } from "./pass.js";

/** The bot answers within 25 seconds, even if nothing happens. */
const QUESTION_MS = 30000;
const CHOICE_MS = 8000;
const CHOICE_TRIES = 3;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

/** @typedef {"online" | "offline" | "no-game"} Reach */

/** @param {number} ms @param {AbortSignal} [signal] */
function pause(ms, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    if (signal) signal.addEventListener("abort", resolve);
  });
}

export class Connection {
  /** @param {(state: State) => void} onState @param {(reach: Reach) => void} onReach */
  constructor(onState, onReach) {
    this.onState = onState;
    this.onReach = onReach;
    this.shown = { tag: "", serial: 0 };
    this.clockLead = 0;
    this.following = new AbortController();
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.follow());
    document.addEventListener("visibilitychange", () => this.follow());
    this.follow();
  }

  /** The bot's time. */
  now() {
    return performance.now() + this.clockLead;
  }

  /**
   * @param {string} path @param {RequestInit} init @param {number} ms
   * @returns {Promise<Reach>}
   */
  async request(path, init, ms) {
    const before = this.shown;
    const limit = new AbortController();
    const abort = () => limit.abort();
    const timer = setTimeout(abort, ms);
    if (init.signal) init.signal.addEventListener("abort", abort);
    try {
      const headers = { "Parlour-Pass": pass() };
      const response = await fetch(path, { ...init, headers, signal: limit.signal });
      if (response.status === 404) return "no-game";
      if (response.status !== 200) return response.ok ? "online" : "offline";
      const state = await response.json();
      const [tag, serial, now] = (response.headers.get("Parlour-State") || "").split(" ");
      // An answer that another has overtaken is out of date.
      if (this.shown === before || Number(serial) > this.shown.serial) {
        const isNews = tag !== this.shown.tag;
        this.shown = { tag, serial: Number(serial) };
        this.clockLead = Number(now) - performance.now();
        if (isNews) this.onState(state);
      }
      return "online";
    } catch (error) {
      return "offline";
    } finally {
      clearTimeout(timer);
      if (init.signal) init.signal.removeEventListener("abort", abort);
    }
  }

  /** Starts afresh. A page that is hidden stops asking, and then the chat tells of the turn. */
  async follow() {
    this.following.abort();
    this.following = new AbortController();
    const { signal } = this.following;
    let failures = 0;
    let seen = "";
    while (!signal.aborted && !document.hidden) {
      const reach = await this.request(`state?seen=${seen}`, { signal }, QUESTION_MS);
      if (signal.aborted) return;
      failures = reach === "online" ? 0 : failures + 1;
      seen = failures ? "" : this.shown.tag;
      if (failures !== 1) this.onReach(reach);
      if (failures) await pause(Math.min(FIRST_PAUSE_MS * failures, LONGEST_PAUSE_MS), signal);
    }
  }

  /**
   * It names the board that it was made on, so sending it again cannot play twice.
   * @param {Verb} verb @param {State} state @param {number} move
   */
  async choose(verb, state, move) {
    const body = `${verb} ${state.game} ${state.moves} ${move}`;
    for (let tries = 1; tries <= CHOICE_TRIES; tries++) {
      if ((await this.request("choice", { method: "POST", body }, CHOICE_MS)) === "online") return;
      this.follow();
      await pause(FIRST_PAUSE_MS * tries);
    }
  }
}
