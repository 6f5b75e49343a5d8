// Starts the page, and shows the part of it that the address names.

import { byId } from "./dom.js";
import { openLab } from "./lab/lab.js";
import { currentMatch, enterLobby } from "./play/lobby.js";
import { attempt } from "./problems.js";

async function route() {
  const sessionId = /^#session=([\w-]+)$/.exec(location.hash)?.[1];
  // Whoever knows the id controls the session, so it does not stay in the address bar.
  if (sessionId) history.replaceState(null, "", "#play");
  const page = location.hash === "#lab" ? "lab" : "play";
  for (const name of ["play", "lab"]) {
    byId(name).hidden = name !== page;
    byId(`to-${name}`).ariaCurrent = name === page ? "page" : null;
  }
  const open = async () => {
    if (sessionId || !currentMatch()) await enterLobby(sessionId);
    if (page === "lab") await openLab();
  };
  await attempt(open, { offersRetry: true });
}

addEventListener("hashchange", route);
route();
