// A bar for each side: who plays it, what it has taken, and its clock.

/** @import { Match } from "./match.js" */
import { byId, classes, html, present } from "../dom.js";
import { attempt } from "../problems.js";
import { playerIn, seatMenu } from "./seat-menu.js";
import { occupantOf, sideName } from "./wording.js";

const [TICK_MS, LOW_MS] = [100, 20_000];

/** @type {{match?: Match, home?: string, bars: Bar[]}} kept, so that an open menu stays open */
let drawn = { bars: [] };
let ticker = 0;

class Bar {
  #swatch = html("i");
  #occupant = html("span", { class: "occupant" });
  #taken = html("span", { class: "taken" });
  #clock = html("span", { class: "clock", role: "timer" });
  #match;
  #side;
  #menu;
  #isChanging = false;

  /**
   * @param {Match} match
   * @param {string} side
   */
  constructor(match, side) {
    this.#match = match;
    this.#side = side;
    const name = sideName(match, side);
    this.#menu = seatMenu({ "aria-label": `Who plays ${name}` }, ["you"]);
    this.#menu.addEventListener("change", async () => {
      this.#isChanging = true;
      await attempt(() => match.reseat(side, playerIn(this.#menu)));
      this.#isChanging = false;
      this.draw();
    });
    const parts = [
      this.#swatch,
      html("b", {}, name),
      this.#occupant,
      this.#menu,
      this.#taken,
      this.#clock,
    ];
    this.element = html("div", { class: "bar", "data-side": side }, ...parts);
  }

  draw() {
    const [match, side] = [this.#match, this.#side];
    const { position } = match.frame;
    const { seats } = match.session;
    const named = match.journal.saved.origin?.names?.[side];
    // Once a game is over, who played it is a matter of record.
    const isFixed = match.isOver || !!match.table || !!match.journal.saved.isHidden;
    const isOpen = !isFixed && (!!seats || match.sides.length === 2);
    const player = String(match.playerOf(side));
    const color = match.board.colorOf?.(position, side, match.sides);
    this.#swatch.className = classes("swatch", color);
    this.#swatch.hidden = !color;
    this.#menu.hidden = !isOpen;
    if (!this.#isChanging && this.#menu.value !== player) this.#menu.value = player;
    this.#occupant.textContent = isOpen ? (named ?? "") : occupantOf(match, side);
    const payoff = position.status.results?.[side];
    const scored = payoff !== undefined && `score ${+payoff.toFixed(2)}`;
    const out = match.journal.saved.record.retired?.includes(side) && "out";
    const taken = match.board.taken?.(position, side, match.sides);
    this.#taken.textContent = present([taken, scored, out]).join(" ");
    this.element.classList.toggle("to-move", position.to_move === side);
    this.tick();
  }

  tick() {
    const left = this.#match.clock.millisecondsOf(this.#side);
    this.#clock.hidden = left === undefined;
    if (left === undefined) return;
    const seconds = Math.ceil(left / 1000);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.classList.toggle("running", this.#match.clock.running === this.#side);
    this.#clock.classList.toggle("low", left < LOW_MS);
  }
}

/** @param {Match} match */
export function drawPlayerBars(match) {
  const { home, sides } = match;
  if (match !== drawn.match || home !== drawn.home || sides.length !== drawn.bars.length) {
    const at = sides.indexOf(home);
    const bars = [...sides.slice(at), ...sides.slice(0, at)].map((side) => new Bar(match, side));
    const [near, ...far] = bars.map(({ element }) => element);
    const focused = document.activeElement?.closest(".bar")?.getAttribute("data-side");
    byId("near").replaceChildren(near);
    byId("far").replaceChildren(...far);
    const refocused = [near, ...far].find(({ dataset }) => dataset.side === focused);
    refocused?.querySelector("select")?.focus({ preventScroll: true });
    drawn = { match, home, bars };
    clearInterval(ticker);
    if (match.session.clock) ticker = setInterval(() => bars.forEach((it) => it.tick()), TICK_MS);
  }
  for (const bar of drawn.bars) bar.draw();
}
