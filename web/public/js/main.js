// Starts the page, and shows the part of it that the address names.

import { Problem } from "./api.js";
import { byId } from "./dom.js";
import { openLab } from "./lab/lab.js";
import { openPayoffs } from "./lab/payoffs.js";
import { readInvitation, readLink } from "./play/links.js";
import { enterLobby, joinTable, openLobby, openSession, startFrom } from "./play/lobby.js";
import { attempt } from "./problems.js";

/** @type {Record<string, () => Promise<unknown>>} */
const PAGES = { play: openLobby, lab: openLab, payoffs: openPayoffs };

/** @type {Record<string, (value: string) => Promise<unknown>>} */
const LINKS = {
  session: openSession,
  position: async (code) => startFrom([readLink(code)]),
  table: async (code) => joinTable(readInvitation(code)),
};

async function route() {
  const [, kind, value] = /^#(session|position|table)=([\w-]+)/.exec(location.hash) ?? [];
  // Whoever knows a session's id controls it, and a reload should not start a position afresh.
  if (kind) history.replaceState(null, "", "#play");
  const page = Object.keys(PAGES).find((name) => location.hash === `#${name}`) ?? "play";
  for (const name of Object.keys(PAGES)) {
    byId(name).hidden = name !== page;
    byId(`to-${name}`).ariaCurrent = name === page ? "page" : null;
  }
  const followLink = () =>
    LINKS[kind](value).catch(async (error) => {
      // A bad link should not leave the page empty.
      if (!(error instanceof Problem) || error.status !== 401) await enterLobby();
      throw error;
    });
  await attempt(kind ? followLink : PAGES[page], {
    offersRetry: true,
    outlastsOutage: page !== "play",
  });
}

addEventListener("hashchange", route);
route();
