// What the bot sends; page-state.c writes it. A flag that is not set is left out.

/** The reader, if they play, is side 0. */
type Side = 0 | 1;
type Verb = "play" | "move" | "draw" | "resign" | "claim" | "rematch";

interface Picture {
  look: string;
  value?: number;
  side?: Side;
  /** Of marks, whose `value` counts the black ones. */
  grey?: number;
  /** Of a peg, and of its digit. */
  colour?: string;
  ink?: string;
}

interface Cell extends Picture {
  name: string;
  move?: number;
  marked?: true;
  winning?: true;
}

interface Board {
  /** A label for each, which may be empty. */
  columns: string[];
  rows: string[];
  cells: Cell[];
  piece: string;
  /** Each side has half the columns, side 0 the left. */
  split?: true;
  /** A move is then `presses` keys, whose indices are its digits, the first highest. */
  keypad?: { keys: Picture[]; presses: number };
}

interface State {
  game: string;
  moves: number;
  board: Board;
  players: { name: string; score?: number }[];
  allowed: Verb[];
  title: string;
  terms: string;
  status: string;
  news: string;
  notice: string;
  rules: string;
  /** On turn, or the winner. */
  ahead?: Side;
  over?: true;
  watching?: true;
  seriesGoesOn?: true;
  drawOffered?: true;
  /** In milliseconds, on the bot's clock. */
  clockEndsAt?: number;
  pendingMove?: number;
}
