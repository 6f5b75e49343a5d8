// A script's diagram with a move being entered on it: its cells are chosen in order, or dragged along.

/** @import { Diagram, Entry, Position } from "../types.js" */
/** @import { Layout, Place, Room, Token } from "./script-layout.js" */
/** @import { Detail } from "./script-moves.js" */
/** @import { Figure, Scene, Target } from "./types.js" */
import { svg } from "../dom.js";
import { animateChanges, changesBetween, drawChanges } from "./script-changes.js";
import { cover, drawGround } from "./script-ground.js";
import { layOut } from "./script-layout.js";
import { isLucks, keysOf, offersOf } from "./script-moves.js";
import { drawPiece, spokenPiece } from "./script-pieces.js";
import { arrow, badge, disc, spokenHint } from "./shapes.js";

/**
 * @param {Position} position
 * @returns {Diagram | undefined}
 */
export function diagramOf({ diagram, view }) {
  return diagram ?? (view?.flat().length ? { rows: view, grid: "texts" } : undefined);
}

export class ScriptFigure {
  /** @type {Map<Token, ReturnType<typeof drawPiece>>} */
  #shapes = new Map();
  #scene;
  #diagram;
  #show;
  #layout;
  #changes;
  #path;
  #isOnlyRoll;

  /**
   * @param {Scene<unknown, Detail>} scene
   * @param {Diagram} diagram
   * @param {Room} least the room that earlier positions took, which this one adds to
   * @param {(figure: Figure) => void} show
   */
  constructor(scene, diagram, least, show) {
    const { choices, hints, last, previous, home, sides, isFlipped } = scene;
    this.#scene = scene;
    this.#diagram = diagram;
    this.#show = show;
    const { grid, bottom } = diagram;
    const isTurned = grid !== "none" && (bottom === undefined ? isFlipped : home !== sides[bottom]);
    /** @type {(it: Diagram, details: (Detail | undefined)[]) => Layout} */
    const place = (it, details) => {
      const named = details.flatMap((detail) => detail?.cells ?? []);
      const layout = layOut(it, { named, isTurned, least });
      Object.assign(least, layout.room);
      return layout;
    };
    const [before, earlier] = [last, previous].map((entry) => {
      const old = entry?.before && diagramOf(entry.before);
      return old && place(old, []);
    });
    const offered = choices.map(({ detail }) => detail);
    const marked = grid === "none" ? [] : [last?.move_detail, ...hints.map(({ detail }) => detail)];
    this.#layout = place(diagram, [...offered, ...marked]);
    this.#path = keysOf(last?.move_detail);
    this.#changes = before ? changesBetween(before, this.#layout, this.#path) : [];
    this.#isOnlyRoll = isLucks(last) && this.#changes.length === 0;
    if (this.#isOnlyRoll && before && earlier) {
      // The move before a roll stays marked.
      this.#path = keysOf(previous?.move_detail);
      this.#changes = changesBetween(earlier, this.#layout, this.#path);
    }
  }

  start() {
    this.#draw();
    if (!this.#scene.animates) return;
    if (!this.#isOnlyRoll) animateChanges(this.#changes, this.#shapes, this.#placesAt(this.#path));
    for (const [{ piece }, { inner }] of isLucks(this.#scene.last) ? this.#shapes : []) {
      if (piece.shape === "die") inner.animate({ rotate: ["-180deg", "0deg"] }, 240);
    }
  }

  /** @param {string[]} keys */
  #placesAt(keys) {
    return keys.flatMap((key) => this.#layout.places.get(key) ?? []);
  }

  /** @param {string[]} path */
  #startingWith(path) {
    return this.#scene.choices.filter(({ detail }) =>
      path.every((key, at) => keysOf(detail)[at] === key),
    );
  }

  /** The one move that has just these cells, unless another goes on from them. @param {string[]} path */
  #moveAlong(path) {
    const [only, another] = this.#startingWith(path);
    return path.length > 0 && only && !another && keysOf(only.detail).length === path.length
      ? only
      : undefined;
  }

  /** The cells of the one move that goes on from the draft to end at `key`. @param {string} key */
  #shortcutTo(key) {
    const { draft } = this.#scene;
    if (draft.length === 0 || draft.includes(key)) return undefined;
    const paths = this.#startingWith(draft).map(({ detail }) => keysOf(detail));
    const [only, another] = paths.filter((path) => path.at(-1) === key);
    return another ? undefined : only;
  }

  /** @param {string[]} path */
  #select(path) {
    this.#scene.draft.splice(0, Infinity, ...path);
    this.#draw();
  }

  /** @param {string[]} path */
  #enter(path) {
    const choice = this.#moveAlong(path);
    if (!choice) return this.#select(path);
    this.#scene.draft.length = 0;
    this.#scene.play(choice.move);
  }

  /** The piece that the move in the making takes along. */
  get #carried() {
    const tokens = this.#layout.places.get(this.#scene.draft[0])?.tokens ?? [];
    const { sides, mover } = this.#scene;
    return (
      tokens.findLast(({ piece }) => (piece.color ?? sides[piece.side ?? -1]) === mover) ??
      tokens.at(-1)
    );
  }

  /**
   * @param {Token} token
   * @param {Set<string>} first the cells that moves begin at
   */
  #drawToken(token, first) {
    const { draft, last, sides } = this.#scene;
    let shown = token;
    if (draft.length > 1 && token === this.#carried) {
      const [{ x, y }] = this.#placesAt(draft.slice(-1));
      shown = { ...token, x, y };
    }
    const shape = drawPiece({ ...shown, piece: this.#rolled(token.piece, last) }, sides);
    const isInHand = this.#layout.places.get(token.key)?.isInHand;
    if (isInHand && first.size > 0 && !first.has(token.key))
      shape.outer.classList.add("unplayable");
    this.#shapes.set(token, shape);
    return shape.outer;
  }

  /**
   * A die with no text shows the move of luck that has just been made.
   * @param {Token["piece"]} piece
   * @param {Entry} [last]
   */
  #rolled(piece, last) {
    const isRolled =
      piece.shape === "die" && !piece.text && isLucks(last) && typeof last?.move === "number";
    return isRolled ? { ...piece, text: String(last.move) } : piece;
  }

  /**
   * Marks would say nothing where every empty cell can be chosen, or every piece.
   * @param {Set<string>} next
   */
  #legalMarks(next) {
    const places = [...this.#layout.places.values()].filter(({ isInHand }) => !isInHand);
    return [false, true].flatMap((isTaken) => {
      const alike = places.filter(({ tokens }) => tokens.length > 0 === isTaken);
      const legal = alike.filter(({ key }) => next.has(key));
      if (legal.length === alike.length && this.#scene.draft.length === 0) return [];
      return legal.flatMap((place) => {
        if (!isTaken) return disc(place, this.#scene.draft.length > 0 ? 13 : 7, "legal");
        const isRound = place.tokens.every(({ piece }) =>
          ["disc", "king"].includes(piece.shape ?? ""),
        );
        if (!isRound) return cover(this.#layout, place, "legal ring", 3);
        return place.tokens.map((token) => disc(token, 29 * token.scale, "legal ring"));
      });
    });
  }

  /**
   * @param {Place} place
   * @param {Set<string>} first
   * @param {Set<string>} next
   * @returns {Target}
   */
  #target(place, first, next) {
    const { key, row, column, tokens, isInHand } = place;
    const { draft, hints, last, sides } = this.#scene;
    const { labels } = this.#diagram;
    const onward = next.has(key) ? [...draft, key] : this.#shortcutTo(key);
    const choice = onward && this.#moveAlong(onward);
    // A piece that is dropped on another only picks that one up.
    const afresh = first.has(key) && key !== draft[0] ? [key] : [];
    const act = onward ? () => this.#enter(onward) : () => this.#select(afresh);
    const [rank, file] = [labels?.rows[row], labels?.columns[column]];
    const name = place.label ?? (rank && file ? file + rank : `row ${row} column ${column}`);
    const pieces = tokens.map(({ piece }) => spokenPiece(this.#rolled(piece, last), sides));
    const isCarried = draft.length > 0 && key === draft.at(-1);
    const goesOn =
      first.has(key) && this.#startingWith([key]).some(({ detail }) => keysOf(detail).length > 1);
    const lift = () => {
      if (!isCarried) this.#select([key]);
      const token = this.#carried;
      return token && this.#shapes.get(token)?.outer;
    };
    const canLift = isCarried || (tokens.length > 0 && (goesOn || (isInHand && first.has(key))));
    // A card is covered by the next, but for a strip at its left.
    const covering = isInHand && this.#layout.places.get(String([row, column + 1]));
    const width = Math.min(place.box.width, covering ? covering.x - place.x : Infinity);
    return {
      key,
      label: [
        choice?.detail?.name ?? name,
        pieces.join(", ") || "empty",
        draft.includes(key) && "selected",
        next.has(key) && "legal move",
        spokenHint(hints.find(({ detail }) => keysOf(detail).at(-1) === key)),
      ],
      tip: choice?.detail?.name,
      box:
        this.#layout.grid === "hex"
          ? { ...place.box, y: place.y - 26, height: 52 }
          : { ...place.box, width },
      act: onward || draft.length > 0 ? act : undefined,
      // A move of several cells needs no second tap to make sure of it.
      preview:
        choice &&
        draft.length === 0 &&
        disc({ x: place.box.x + width / 2, y: place.y }, 20, "glow"),
      lift: canLift ? lift : undefined,
    };
  }

  /** @param {Layout} layout */
  #hintArt({ places }) {
    const { hints } = this.#scene;
    const paths = hints.map(({ detail }) => this.#placesAt(keysOf(detail)));
    const arrows = paths.flatMap((path, rank) =>
      path.slice(1).map((to, at) => arrow(path[at], to, 7, hints[rank].isBest ? "best" : "")),
    );
    const badges = [...places.values()].flatMap((place) => {
      const hint = hints[paths.findIndex((path) => path.at(-1) === place)];
      const middle = place.isInHand
        ? { x: place.x - 11, y: place.y + 34 }
        : { x: place.x, y: place.y + 15 };
      return hint ? [badge(middle, hint, place.isInHand ? 11 : 14)] : [];
    });
    return [...arrows, ...badges];
  }

  #draw() {
    const [scene, layout] = [this.#scene, this.#layout];
    const { draft, choices, sides } = scene;
    const { width, height } = layout;
    const places = [...layout.places.values()];
    const open = this.#startingWith(draft);
    const next = new Set(open.flatMap(({ detail }) => keysOf(detail)[draft.length] ?? []));
    const first = new Set(choices.flatMap(({ detail }) => keysOf(detail)[0] ?? []));
    const { under, over } = drawChanges(this.#changes, layout, this.#path, sides);
    const pieces = svg("g");
    for (const token of places.flatMap(({ tokens }) => tokens))
      pieces.append(this.#drawToken(token, first));
    const art = [
      drawGround(layout, this.#diagram, sides),
      ...under,
      ...this.#placesAt(draft).map((place) => cover(layout, place, "selected")),
      pieces,
      ...over,
      ...this.#legalMarks(next),
      ...this.#hintArt(layout),
    ];
    const targets = places.map((place) => this.#target(place, first, next));
    const [held] = this.#placesAt(draft);
    if (held?.isInHand && this.#moveAlong(draft)) {
      // A card that has been picked up is played by dropping it above its hand.
      const box = { x: 0, y: 0, width, height: held.box.y };
      targets.push({ key: "table", label: ["the table"], box, act: () => this.#enter([...draft]) });
    }
    const undo = draft.length > 0 ? () => this.#select(draft.slice(0, -1)) : undefined;
    // Moves with no cell left to click: a pass, or several that end on the same cell.
    const offers = offersOf(
      scene,
      open.filter(({ detail }) => keysOf(detail).length === draft.length),
    );
    const { caption } = this.#diagram;
    const isUpright = layout.grid === "none";
    this.#show({ width, height, art, targets, offers, caption, isUpright, undo, cancel: undo });
  }
}
