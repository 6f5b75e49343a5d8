// Draws a match: the board, its buttons, and the panels beside it.

/** @import { Move } from "../types.js" */
/** @import { Appeal, Hint, Scene } from "../boards/types.js" */
/** @import { Match } from "./match.js" */
import { Surface } from "../boards/surface.js";
import { confirm } from "../dialogs.js";
import {
  button,
  byId,
  counted,
  enable,
  find,
  html,
  keepingFocus,
  setText,
  wantsMotion,
} from "../dom.js";
import { attempt } from "../problems.js";
import { longScore, shortScore } from "../scores.js";
import { drawMoves, drawSteps } from "./move-list.js";
import { drawPlayerBars } from "./player-bars.js";
import { drawReview } from "./review.js";
import { commentary, moveName, statusText } from "./wording.js";

const LISTED_HINTS = 4;
const surface = new Surface(find("board", SVGSVGElement), byId("offers"), byId("state"));

/** What was last drawn, so that the engine's progress disturbs no animation, selection or focus. */
let drawn = /** @type {Partial<Pick<Match, "frame" | "hints" | "review">>} */ ({});

/** @param {Match} match */
export function drawTable(match) {
  const { frame, hints, review } = match;
  const draw = () => {
    if (frame !== drawn.frame || hints !== drawn.hints || review !== drawn.review) {
      drawBoard(match, frame !== drawn.frame);
      drawHints(match);
      drawMoves(match);
      drawReview(match);
    }
    drawn = { frame, hints, review };
    setText("status", statusText(match));
    setText("commentary", commentary(match));
    setText("board-help", match.board.help);
    byId("play").classList.toggle("reviewed", review !== null);
    drawPlayerBars(match);
    drawThought(match);
    drawActions(match);
    drawSteps(match);
  };
  keepingFocus(draw, () => surface.focus());
}

/**
 * @param {Match} match
 * @param {Move} move
 */
function play(match, move) {
  attempt(async () => {
    const { session } = match;
    const analyse = (/** @type {object} */ body) => match.ask("analysis", body);
    const doubt = !match.table && (await match.board.doubt?.(move, session.position, analyse));
    if (doubt && !(await confirm(doubt.text, doubt.yes))) return;
    if (match.session === session) await match.play(move);
  });
}

/**
 * @param {Match} match
 * @param {boolean} isFirstSight
 */
function drawBoard(match, isFirstSight) {
  const { board, game, home, isFlipped, sides, journal } = match;
  const { position, last, choices = [], draft = [], isNew = false, isByHand } = match.frame;
  const isInPlace = isByHand && (board.movesAsEntered || surface.wasDragged);
  /** @type {Scene<unknown, unknown>} */
  const scene = {
    ...{ position, home, isFlipped, last, draft, hints: hintsFor(match), mover: position.to_move },
    sides,
    previous: last && journal.entries[journal.entries.indexOf(last) - 1],
    animates: isNew && isFirstSight && !isInPlace && wantsMotion(),
    choices: match.outage ? [] : choices,
    play: (move) => play(match, move),
    appeal: appealFor(match),
    ...betterMove(match),
  };
  board.draw(scene, (figure) => {
    // Once the game is gone back in, or over with nothing to choose, the arrow keys step through it.
    const isOpen = !match.isOver || figure.targets.some(({ act }) => act);
    const takesArrows = match.frame.past === undefined && isOpen;
    surface.show(figure, { style: board.style, title: game.title, takesArrows });
    setText("caption", figure.caption ?? "");
    drawActions(match);
  });
}

/**
 * @param {Match} match
 * @returns {Appeal<unknown> | undefined}
 */
function appealFor(match) {
  if (!match.isOver || !match.frame.draft || match.outage || match.table) return undefined;
  return {
    rule: (ruling) => attempt(() => match.rule(ruling)),
    playOn: match.lastChosen >= 0 ? () => attempt(() => match.playOn()) : undefined,
  };
}

/**
 * @param {Match} match
 * @returns {Hint<unknown>[]}
 */
function hintsFor({ frame, hints, scoreUnit }) {
  const scored = (frame.draft && hints?.moves) || [];
  return scored.map(({ move, move_detail, score, outcome, visits }, rank) => ({
    move,
    detail: move_detail,
    label: shortScore(score, scoreUnit, outcome),
    // Sampling caps each score at that of the most visited move, so its ties mean nothing.
    isBest: rank === 0 || (score === scored[0].score && (visits === undefined || !!outcome)),
  }));
}

/**
 * In a review, what should have been played in place of the last move.
 * @param {Match} match
 * @returns {Partial<Scene<unknown, unknown>>}
 */
function betterMove({ frame: { past = -1, last }, review, board }) {
  const graded = review?.byEntry[past];
  if (!graded || ["best", "unclear"].includes(graded.grade)) return {};
  const best = {
    move: graded.best_move,
    detail: graded.best_move_detail,
    label: "best",
    isBest: true,
  };
  if (!board.reviewsBeforeMove) return { hints: [best], mover: graded.side };
  const played = { move: graded.move, detail: graded.move_detail, label: "played", isBest: false };
  return { position: last?.before, last: undefined, hints: [best], played, mover: graded.side };
}

/** @param {Match} match */
function drawHints(match) {
  const { hints, scoreUnit } = match;
  byId("hints").hidden = !hints || !match.frame.draft;
  if (!hints) return;
  setText("hints-note", `depth ${hints.depth} · ${counted(hints.nodes, "node")}`);
  const rows = hints.moves
    .slice(0, LISTED_HINTS)
    .map(({ move, move_detail, score, outcome }) =>
      button(
        {},
        () => play(match, move),
        html("span", {}, moveName(match, move, move_detail)),
        html("b", {}, longScore(score, scoreUnit, outcome)),
      ),
    );
  byId("hint-list").replaceChildren(...rows);
}

/** @param {Match} match */
function drawThought({ thought: { score, depth, nodes }, scoreUnit, table }) {
  byId("engine").hidden = !!table;
  setText("score", typeof score === "number" ? longScore(score, scoreUnit) : "–");
  setText("depth", String(depth ?? "–"));
  setText("nodes", nodes?.toLocaleString("en") ?? "–");
}

/** @param {Match} match */
function drawActions(match) {
  const { session, isOver, isPlayersTurn, table, ownSides, sides } = match;
  /** @type {(id: string, isPossible: boolean, action: () => Promise<unknown>) => void} */
  const offer = (id, isPossible, action) =>
    enable(id, isPossible && !match.busyWith && !match.outage && (() => attempt(action)));
  const hasResigned = session.position.status.reason === "resignation";
  const { undo } = surface.figure;
  byId("actions").ariaBusy = String(match.busyWith !== null);
  offer("hint", isPlayersTurn, () => match.hint());
  offer("engine-move", !isOver, async () => {
    await match.change("engine-move");
    await match.finishEnginesTurn();
  });
  const canTakeBack = !table && !match.journal.saved.isHidden && ownSides.length > 0;
  const isOutOfTime = session.position.status.reason === "timeout";
  const hasMoved = canTakeBack && !isOutOfTime && (match.lastChosen >= 0 || hasResigned);
  // Part of a move is taken back before any whole one.
  offer("undo", !!undo || hasMoved, async () => (undo ? undo() : match.change("undo")));
  offer("resign", true, async () => {
    if (await confirm("Resign this game?", "Give up")) await match.change("resign");
  });
  offer("review", session.history.length > 0 && match.canStudy, () => match.grade());
  enable("flip", () => match.flip());

  const isPlaying = !isOver && ownSides.length > 0;
  const isAllOwn = ownSides.length === sides.length;
  byId("hint").hidden = !isPlaying || !!table;
  byId("engine-move").hidden = isOver || !(isAllOwn || match.mustAskEngine);
  byId("undo").hidden = !canTakeBack && !isPlaying;
  // Against several engines, it would only leave them to play on.
  byId("resign").hidden = !isPlaying || (sides.length !== 2 && !table);
  byId("flip").hidden = !match.board.flips || !!surface.figure.isUpright;
  setText("review", match.review ? "Review deeper" : "Review");
}
