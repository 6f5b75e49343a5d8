// The menus for single rules, which a board may offer beside its variants.

/** @import { RuleMenu } from "../boards/types.js" */
import { byId, html } from "../dom.js";

/** @typedef {Record<string, unknown>} Rules */

/**
 * Parts `rules` into those that the menus govern, and the rest.
 * @param {Rules} rules
 * @param {RuleMenu[]} menus
 * @returns {{governed: Rules, rest: Rules}}
 */
export function partRules(rules, menus) {
  const names = menus.flatMap(({ rule, resets = [] }) => [rule, ...resets]);
  /** @param {boolean} isGoverned */
  const part = (isGoverned) =>
    Object.fromEntries(
      Object.entries(rules).filter(([name]) => names.includes(name) === isGoverned),
    );
  return { governed: part(true), rest: part(false) };
}

/**
 * Shows some `rules`. A menu that is there already is kept, and so is its focus.
 * @param {RuleMenu[]} menus
 * @param {Rules} rules
 * @param {(changes: Rules) => void} onChange
 */
export function drawRuleMenus(menus, rules, onChange) {
  const row = byId("rule-menus");
  const ids = menus.map(({ rule }) => `rule-${rule}`);
  if (String([...row.querySelectorAll("select")].map(({ id }) => id)) !== String(ids)) {
    row.replaceChildren(
      ...menus.map(({ title }, at) => html("label", {}, title, html("select", { id: ids[at] }))),
    );
  }
  row.hidden = menus.length === 0;
  row.querySelectorAll("select").forEach((menu, at) => {
    const { rule, choices, resets = [] } = menus[at];
    const played = rules[rule];
    const isListed = choices.some(({ value }) => value === played);
    const all = isListed
      ? choices
      : [...choices, { title: String(played ?? "Default"), value: played }];
    menu.replaceChildren(...all.map(({ title }) => new Option(title)));
    menu.selectedIndex = all.findIndex(({ value }) => value === played);
    // A rule that is left out takes the server's default.
    const defaults = Object.fromEntries(resets.map((name) => [name, undefined]));
    menu.onchange = () => onChange({ ...defaults, [rule]: all[menu.selectedIndex].value });
  });
}
