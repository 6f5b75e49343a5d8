// The next game: the dialog for its seats, clock and rules, and the buttons that need none.

/** @import { Variant } from "../boards/types.js" */
/** @import { TimeControl } from "../types.js" */
/** @import { Match } from "./match.js" */
/** @import { Plan } from "./starting.js" */
import { byId, enable, find, html, setText } from "../dom.js";
import { attempt, dismiss, reporting } from "../problems.js";
import { drawRuleMenus, partRules } from "./rule-menus.js";
import { asOpened, isWorthKeeping } from "./saved.js";
import { playerIn, seatMenu } from "./seat-menu.js";
import { levelAmong, seatsAgainst } from "./seating.js";
import { sideName } from "./wording.js";

/** Minutes each, and seconds a move. */
const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 20],
].map(([minutes, seconds]) => ({ initial_ms: 60_000 * minutes, increment_ms: 1000 * seconds }));

const dialog = find("new-dialog", HTMLDialogElement);
const variantMenu = find("variant", HTMLSelectElement);
const clockMenu = find("clock", HTMLSelectElement);

/**
 * @param {Match} match
 * @param {(plan: Plan) => Promise<void>} start
 */
export function drawNewGame(match, start) {
  const { next_rules } = match.session.position.status;
  const hasEnded = match.isOver && !match.isReplaying && match.table?.side !== null;
  // A table can be made only with the key, so a guest without it waits for the host's link.
  const canGoOn = hasEnded && !match.game.isKeyless;
  const { saved } = match.journal;
  enable("new-game", () => ask(match, start));
  byId("next-game").hidden = !canGoOn || !next_rules;
  enable("next-game", () => {
    const setup = { rules: next_rules };
    attempt(() => start({ ...planLike(match), setup }));
  });
  byId("rematch").hidden = !canGoOn || !!next_rules || !!saved.trial || !!asOpened(saved);
  enable("rematch", () => {
    const { seats, ...plan } = planLike(match);
    const moved = seats.map(({ side }, at) => ({ ...seats[(at + 1) % seats.length], side }));
    attempt(() => start({ ...plan, seats: moved }));
  });
}

/**
 * @param {Match} match
 * @returns {Plan} another game as this one was set up
 */
function planLike(match) {
  const { board, session, journal, table } = match;
  const { origin, record } = journal.saved;
  const { variants, played } = variantsOf(match);
  const { governed } = partRules(session.position.rules, board.ruleMenus ?? []);
  const level = levelAmong(match.seats) ?? session.engine.level;
  // Nobody chose the seats of a game that was opened to be read, or that is only watched.
  const isUnseated = table?.side === null || (origin?.isFinished && !levelAmong(match.seats));
  const { clock } = record;
  return {
    setup: setupFor(variants[played], governed),
    seats: isUnseated ? seatsAgainst(match.sides, level) : match.seats,
    level,
    clock: clock && { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms },
  };
}

/** @type {(variant: Variant, governed: object) => Plan["setup"]} */
const setupFor = ({ rules, start }, governed) => ({
  rules: { ...governed, ...rules },
  board: start?.(),
});

/** @param {TimeControl | undefined} clock */
const clockName = (clock) =>
  clock
    ? `${+(clock.initial_ms / 60_000).toFixed(2)} min + ${clock.increment_ms / 1000} s`
    : "None";

/**
 * @param {Match} match
 * @param {(plan: Plan) => Promise<void>} start
 */
function ask(match, start) {
  const { seats, level, clock } = planLike(match);
  const menus = seats.map(({ player }) =>
    Object.assign(seatMenu({}, ["you", "friend"]), { value: String(player) }),
  );
  byId("seats").replaceChildren(
    ...seats.map(({ side }, at) => html("label", {}, sideName(match, side), menus[at])),
  );

  const clocks = new Map([undefined, ...CLOCKS, clock].map((it) => [clockName(it), it]));
  clockMenu.replaceChildren(...[...clocks.keys()].map((name) => new Option(name)));
  clockMenu.value = clockName(clock);

  const { variants, played } = variantsOf(match);
  variantMenu.replaceChildren(...variants.map(({ title }) => new Option(title)));
  variantMenu.selectedIndex = played;
  byId("variant-field").hidden = variants.length === 1;

  const { ruleMenus = [] } = match.board;
  const { governed } = partRules(match.session.position.rules, ruleMenus);
  const drawRules = (changes = {}) =>
    drawRuleMenus(ruleMenus, Object.assign(governed, changes), drawRules);
  drawRules();

  setText("new-note", stakeIn(match));
  setText("new-problem", "");
  byId("new-form").onsubmit = (event) => {
    event.preventDefault();
    dismiss();
    reporting("new-problem", async () => {
      await start({
        setup: setupFor(variants[variantMenu.selectedIndex], governed),
        seats: seats.map(({ side }, at) => ({ side, player: playerIn(menus[at]) })),
        level,
        clock: clocks.get(clockMenu.value),
      });
      dialog.close();
    });
  };
  dialog.showModal();
}

/**
 * What a new game would leave unfinished.
 * @param {Match} match
 */
function stakeIn({ journal: { saved, isKept }, session: { position }, isOver }) {
  const fate = isKept ? "It will stay under Saved." : "It will be lost.";
  const hasScore = Object.values(position.rules.match?.score ?? {}).some(Boolean);
  if (isOver ? position.status.next_rules : hasScore) {
    return `This match is not over, and a new one starts from 0–0. ${fate}`;
  }
  const isDone = isOver || asOpened(saved)?.isFinished;
  return isWorthKeeping(saved) && !isDone ? `This game is not over. ${fate}` : "";
}

/**
 * The board's variants, and after them the rules being played if they are none of those.
 * @param {Match} match
 * @returns {{variants: Variant[], played: number}}
 */
function variantsOf({ board, game, session }) {
  const rules = partRules(session.position.rules, board.ruleMenus ?? []).rest;
  const variants = board.variants ?? [{ title: "Standard", rules: {} }];
  const played = variants.findIndex((it, index) =>
    index === 0 ? isPartOf(rules, game.rules) : isPartOf(it.rules, rules),
  );
  if (played >= 0) return { variants, played };
  return { variants: [...variants, { title: "Custom", rules }], played: variants.length };
}

/** @type {(part: unknown, whole: any) => boolean} */
const isPartOf = (part, whole) =>
  typeof part === "object" && part !== null
    ? Object.entries(part).every(([name, value]) => isPartOf(value, whole?.[name]))
    : part === whole;
