// Puts a board's figure on the page, and gives it clicks, taps, drags and keys.

/** @import { Figure, Offer, Point, Target } from "./types.js" */
import { button, html, present, svg } from "../dom.js";
import { centre } from "./shapes.js";

/** @type {Record<string, Point | undefined>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** A press that moves fewer pixels than this is a click. */
const DRAG_PIXELS = 6;
/** A finger easily misses a smaller place, so a move there takes a second tap. */
const SURE_PIXELS = 32;

/**
 * @typedef {object} Look
 * @property {string} style
 * @property {string} title
 * @property {boolean} takesArrows whether the arrow keys go from place to place
 */

export class Surface {
  /** Whether a piece has been dropped on a new place since the last drawing. */
  wasDragged = false;
  /** @type {Figure} */
  figure = { width: 0, height: 0, art: [], targets: [] };
  #root;
  #offers;
  #text;
  #takesArrows = true;
  #isTouched = false;
  /** @type {Target | undefined} the place that has had its first tap */
  #aimedAt;
  /** @type {Map<Target, SVGElement>} */
  #elements = new Map();
  /** The key of the one target that Tab stops at. */
  #cursor = "";
  /** @type {{from: Target, start: PointerEvent, piece?: SVGElement} | undefined} */
  #press;

  /**
   * @param {SVGSVGElement} root
   * @param {HTMLElement} offers
   * @param {HTMLElement} text
   */
  constructor(root, offers, text) {
    this.#root = root;
    this.#offers = offers;
    this.#text = text;
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("pointerdown", (event) => this.#onPress(event));
    root.addEventListener("touchstart", (event) => this.#holdPage(event), { passive: false });
    root.addEventListener("pointermove", (event) => this.#onDrag(event));
    root.addEventListener("pointerup", (event) => this.#drop(this.#targetAt(event)));
    root.addEventListener("pointercancel", () => this.#drop(undefined));
  }

  /**
   * @param {Figure} figure
   * @param {Look} look
   */
  show(figure, { style, title, takesArrows }) {
    const root = this.#root;
    this.wasDragged = false;
    this.#takesArrows = takesArrows;
    this.#aimedAt = undefined;
    const hadFocus = root.contains(document.activeElement);
    const { width, height, art, targets, text, offers, prompt } = (this.figure = figure);
    this.#elements = new Map(targets.map((target) => [target, this.#element(target)]));
    root.setAttribute("viewBox", `0 0 ${width} ${height}`);
    root.setAttribute("class", style);
    root.toggleAttribute("hidden", text !== undefined);
    root.ariaLabel = `${title} board`;
    root.replaceChildren(svg("g", { "aria-hidden": true }, ...art), ...this.#elements.values());
    this.#text.hidden = text === undefined;
    this.#text.textContent = text ?? "";
    const kept = targets.find(({ key }) => key === this.#cursor);
    const cursor = kept ?? targets.find(({ act }) => act) ?? targets.at(0);
    if (cursor) this.#moveCursor(cursor, hadFocus);
    this.#offer(offers, prompt);
  }

  focus() {
    const cursor = [...this.#elements.values()].find(({ tabIndex }) => tabIndex === 0);
    (cursor ?? this.#text).focus({ preventScroll: true });
  }

  /**
   * @param {Offer[] | undefined} offers
   * @param {string | undefined} prompt
   */
  #offer(offers, prompt) {
    const row = this.#offers;
    const focused = row.contains(document.activeElement) && document.activeElement?.textContent;
    const buttons = (offers ?? []).map(({ label, act, isPrimary }) =>
      button({ class: isPrimary ? "primary" : undefined }, act, label),
    );
    row.hidden = !offers && !prompt;
    row.replaceChildren(
      ...present([prompt && html("span", { role: "status" }, prompt)]),
      ...buttons,
    );
    if (!focused) return;
    const same = buttons.find(({ textContent }) => textContent === focused);
    if (same) same.focus({ preventScroll: true });
    else this.focus();
  }

  /** @param {Target} target */
  #choose({ act, refusal }) {
    if (act) act();
    else if (refusal) this.#offer(this.figure.offers, refusal);
  }

  /** @param {Target} target */
  #onClick(target) {
    const { act, preview, box, label } = target;
    this.#moveCursor(target, true);
    const pixels = box.width * (this.#root.getScreenCTM()?.a ?? 1);
    const isUnsure = this.#isTouched && pixels < SURE_PIXELS && target !== this.#aimedAt;
    if (!act || !preview || !isUnsure) return this.#choose(target);
    this.#aimedAt = target;
    for (const [other, element] of this.#elements) {
      element.classList.toggle("aimed", other === target);
    }
    const confirmation = { label: `Play ${label[0]}`, act, isPrimary: true };
    this.#offer([confirmation, ...(this.figure.offers ?? [])], "Tap it again, or");
  }

  /** @param {Target} target */
  #element(target) {
    const { key, label, box, act, preview, tip } = target;
    const attributes = {
      class: "target",
      role: "button",
      tabindex: -1,
      "data-key": key,
      "aria-label": present(label).join(", "),
      "aria-disabled": !act,
    };
    const element = svg("g", attributes, svg("rect", { ...box, rx: 8 }), act && preview);
    if (tip) element.append(svg("title", {}, tip));
    element.addEventListener("click", () => this.#onClick(target));
    return element;
  }

  /**
   * @param {Target} target
   * @param {boolean} takesFocus
   */
  #moveCursor(target, takesFocus) {
    this.#cursor = target.key;
    for (const [other, element] of this.#elements) element.tabIndex = other === target ? 0 : -1;
    if (takesFocus) this.#elements.get(target)?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { targets, cancel } = this.figure;
    const current = targets.find((target) => this.#elements.get(target) === event.target);
    if (!current || event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = this.#takesArrows && DIRECTIONS[event.key];
    if (direction) this.#moveCursor(neighbour(current, direction, targets), true);
    else if (event.key === "Enter" || event.key === " ") this.#choose(current);
    else if (event.key === "Escape") cancel?.();
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    this.#isTouched = event.pointerType === "touch";
    const from = this.#targetAt(event);
    this.#press = from?.lift && event.button === 0 ? { from, start: event } : undefined;
  }

  /**
   * A finger on a piece drags it; anywhere else it scrolls. `touch-action` cannot tell parts of an
   * SVG apart, and a touch stays with its first element even once that is redrawn.
   * @param {TouchEvent} event
   */
  #holdPage({ target }) {
    if (!this.#press) return;
    target?.addEventListener("touchmove", (move) => move.preventDefault(), { passive: false });
  }

  /** @param {PointerEvent} event */
  #onDrag(event) {
    const press = this.#press;
    if (!press || event.buttons === 0) return;
    const { start, from } = press;
    if (!press.piece) {
      if (Math.hypot(event.x - start.x, event.y - start.y) < DRAG_PIXELS) return;
      this.#root.setPointerCapture(event.pointerId);
      press.piece = from.lift?.();
      if (!press.piece) return;
      press.piece.parentNode?.append(press.piece);
    }
    const [here, there] = [this.#onBoard(event), this.#onBoard(start)];
    press.piece.style.translate = `${here.x - there.x}px ${here.y - there.y}px`;
  }

  /** @param {Target | undefined} target */
  #drop(target) {
    const press = this.#press;
    this.#press = undefined;
    if (!press?.piece) return;
    this.wasDragged = target?.act !== undefined && target.key !== press.from.key;
    if (this.wasDragged) target?.act?.();
    else press.piece.style.translate = "";
  }

  /** @param {PointerEvent} event */
  #onBoard({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.#root.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  #targetAt(event) {
    const { x, y } = this.#onBoard(event);
    return this.figure.targets.findLast(
      ({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height,
    );
  }
}

/**
 * The nearest target in a direction, favouring those straight ahead; `from` if there is none.
 * @param {Target} from
 * @param {Point} direction
 * @param {Target[]} targets
 */
function neighbour(from, direction, targets) {
  const origin = centre(from.box);
  const cost = (/** @type {Target} */ { box }) => {
    const [x, y] = [centre(box).x - origin.x, centre(box).y - origin.y];
    const ahead = x * direction.x + y * direction.y;
    return ahead > 1 ? ahead + 4 * Math.abs(x * direction.y - y * direction.x) : Infinity;
  };
  return targets.reduce((best, target) => (cost(target) < cost(best) ? target : best), from);
}
