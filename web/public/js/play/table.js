// Draws a match: the board, its buttons, and the panels beside it.

/** @import { Move } from "../types.js" */
/** @import { Match } from "./match.js" */
import { Surface } from "../boards/surface.js";
import { button, byId, counted, find, html, setText, wantsMotion } from "../dom.js";
import { attempt } from "../problems.js";
import { longScore, shortScore } from "../scores.js";
import { drawMoves } from "./move-list.js";
import { drawReview } from "./review.js";
import { moveName, statusText } from "./wording.js";

const LISTED_HINTS = 4;
const surface = new Surface(find("board", SVGSVGElement));

/** What was last drawn, so that the engine's progress disturbs no animation, selection or focus. */
let drawn = /** @type {Partial<Pick<Match, "frame" | "hints" | "grades">>} */ ({});

/** @param {boolean} isWaiting whether another session is on its way */
export function setWaiting(isWaiting) {
  byId("play").ariaBusy = String(isWaiting);
}

/** @param {Match} match */
export function drawTable(match) {
  const { frame, hints, grades } = match;
  if (frame !== drawn.frame || hints !== drawn.hints) {
    drawBoard(match, frame !== drawn.frame);
    drawHints(match);
  }
  if (frame !== drawn.frame || grades !== drawn.grades) {
    drawMoves(match);
    drawReview(match);
  }
  drawn = { frame, hints, grades };
  setText("status", statusText(match));
  setText("board-help", `${match.board.help} Arrow keys and Enter work too.`);
  drawThought(match);
  drawActions(match);
}

/**
 * @param {Match} match
 * @param {boolean} isFirstSight
 */
function drawBoard(match, isFirstSight) {
  const { position, last, choices = [], isNew = false, isByHand, past } = match.frame;
  const scored = (!past && match.hints?.moves) || [];
  const hints = scored.map(({ move, move_detail, score, outcome }) => ({
    move,
    detail: move_detail,
    label: shortScore(score, match.game.score_unit, outcome),
    isBest: score === scored[0].score,
  }));
  const play = (/** @type {Move} */ move) => attempt(() => match.play(move));
  const isInPlace = isByHand && (match.board.movesAsEntered || surface.wasDragged);
  const animates = isNew && isFirstSight && !isInPlace && wantsMotion();
  match.board.draw({ position, home: match.home, last, animates, choices, hints, play }, (figure) =>
    surface.show(match.game, figure),
  );
}

/** @param {Match} match */
function drawHints(match) {
  const { hints, game } = match;
  byId("hints").hidden = !hints || match.frame.past !== undefined;
  if (!hints) return;
  setText("hints-note", `depth ${hints.depth} · ${counted(hints.nodes, "node")}`);
  const rows = hints.moves
    .slice(0, LISTED_HINTS)
    .map(({ move, move_detail, score, outcome }) =>
      button(
        {},
        () => attempt(() => match.play(move)),
        html("span", {}, moveName(match, move, move_detail)),
        html("b", {}, longScore(score, game.score_unit, outcome)),
      ),
    );
  byId("hint-list").replaceChildren(...rows);
}

/** @param {Match} match */
function drawThought({ thought: { score, depth, nodes }, game, session }) {
  setText("engine-note", `level ${session.engine.level}`);
  setText("score", typeof score === "number" ? longScore(score, game.score_unit) : "–");
  setText("depth", String(depth ?? "–"));
  setText("nodes", nodes?.toLocaleString("en") ?? "–");
}

/** @param {Match} match */
function drawActions(match) {
  const { session, isOver, isPlayersTurn } = match;
  /** @type {(id: string, isPossible: boolean, action: () => Promise<unknown>) => void} */
  const offer = (id, isPossible, action) => {
    const isEnabled = isPossible && !match.isBusy;
    // Not `disabled`, which would drop the keyboard's focus while the engine thinks.
    byId(id).ariaDisabled = String(!isEnabled);
    byId(id).onclick = isEnabled ? () => attempt(action) : null;
  };
  const hasResigned = session.position.status.reason === "resignation";
  offer("hint", isPlayersTurn, () => match.hint());
  offer("engine-move", !isOver, () => match.change("engine-move"));
  offer("undo", match.hasPlayerMoved || hasResigned, () => match.change("undo"));
  offer("resign", !isOver, () => match.change("resign"));
  offer("review", session.history.length > 0, () => match.review());
  offer("return", true, async () => match.showPresent());
  byId("engine-move").hidden = session.engine.plays !== "none" && (isOver || isPlayersTurn);
  byId("return").hidden = !match.frame.past;
  byId("review").classList.toggle("primary", isOver && !match.grades);
}
