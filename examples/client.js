// Plays a whole game of Connect Four through the session routes, moving at random.
// Usage: node examples/client.js [URL]. Set MINIMAXD_KEY if the server wants a key.

/**
 * @typedef {object} Session
 * @property {string} id
 * @property {number} version
 * @property {number[]} legal_moves
 * @property {{side: string, move: number}[]} played
 * @property {{board: string[], status: {state: string, winner?: string}}} position
 */

const server = (process.argv[2] ?? "http://127.0.0.1:8080").replace(/\/+$/, "");
const key = process.env.MINIMAXD_KEY;

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Session>}
 */
async function post(path, body) {
  const response = await fetch(server + path, {
    method: "POST",
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error(`cannot reach ${server}; start minimaxd, or give its URL`);
  });
  const reply = /** @type {Session & {detail?: string}} */ (await response.json());
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}

async function main() {
  let session = await post("/v1/sessions", { game: "connect-four", engine: { level: 5 } });
  while (session.position.status.state === "in_progress") {
    const { id, version, legal_moves } = session;
    const move = legal_moves[Math.floor(Math.random() * legal_moves.length)];
    // The reply holds the engine's answer too.
    session = await post(`/v1/sessions/${id}/moves`, { move, version });
    for (const { side, move } of session.played) console.log(`${side} plays column ${move}`);
  }
  const { board, status } = session.position;
  console.log(board.join("\n"));
  console.log(status.winner ? `${status.winner} wins` : "a draw");
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
