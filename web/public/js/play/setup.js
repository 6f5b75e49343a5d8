// The side and the level, which change the game in progress, and the rules of the next one.

/** @import { Variant } from "../boards/types.js" */
/** @import { Session } from "../types.js" */
/** @import { Match } from "./match.js" */
import { byId, enable, find, range } from "../dom.js";
import { attempt } from "../problems.js";
import { storedByTab } from "../storage.js";
import { NOBODY } from "./match.js";
import { drawRuleMenus, partRules } from "./rule-menus.js";
import { sideName } from "./wording.js";

const side = find("side", HTMLSelectElement);
const level = find("level", HTMLSelectElement);
const variant = find("variant", HTMLSelectElement);
const lastLevel = storedByTab("level", 5);

/** @type {Session | undefined} */
let drawn;
/** Puts the menus back to what is being played. */
let reset = () => {};

export const chosenLevel = () => lastLevel.get();

/**
 * @param {Match} match
 * @param {(setup: {rules?: object, board?: unknown}) => Promise<void>} startAnew
 */
export function drawSetup(match, startAnew) {
  if (match.session === drawn) return;
  const isAnotherGame = match.session.id !== drawn?.id;
  drawn = match.session;
  const { variants, played } = variantsOf(match);
  if (isAnotherGame) {
    // An option's value is the side that it leaves to the engine.
    const { sides } = match.game;
    const options = sides.map((own, index) => new Option(sideName(match, own), sides[1 - index]));
    side.replaceChildren(...options, new Option("Both sides", NOBODY));
    variant.replaceChildren(...variants.map(({ title }) => new Option(title)));
    byId("variant-field").hidden = variants.length === 1;
  }
  const { ruleMenus = [] } = match.board;
  reset = () => {
    side.value = match.session.engine.plays;
    level.value = String(match.session.engine.level);
    variant.selectedIndex = played;
    drawRuleMenus(ruleMenus, match.session.position.rules, renew);
  };

  /** @param {() => Promise<void>} action */
  const handler = (action) => () => attempt(action).then(() => reset());
  level.onchange = handler(() => {
    lastLevel.set(Number(level.value));
    return match.configure({ level: Number(level.value) });
  });
  side.onchange = handler(async () => {
    await match.configure({ plays: side.value });
    // Later on, the choice may be meant for the next game, so the engine waits to be asked.
    const isOpening = match.session.history.length === 0 && !match.isOver;
    if (isOpening && !match.isPlayersTurn) await match.change("engine-move");
  });
  /** @param {object} [changes] to the rules that have menus of their own */
  const renew = (changes) => {
    const { rules, start } = variants[variant.selectedIndex];
    const { governed } = partRules(match.session.position.rules, ruleMenus);
    const setup = { rules: { ...governed, ...rules, ...changes }, board: start?.() };
    return handler(() => startAnew(setup))();
  };
  variant.onchange = () => renew();
  enable("new-game", () => renew());
  const { next_rules } = drawn.position.status;
  enable(
    "next-game",
    handler(() => startAnew({ rules: next_rules })),
  );
  reset();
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

level.append(...range(10).map((index) => new Option(String(index + 1))));
