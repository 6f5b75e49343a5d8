// A request as a shell command.

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/**
 * It is not told the key, so it cannot show it.
 * @param {{url: string, body?: string, hasKey: boolean}} request
 */
export function curlCommand({ url, body, hasKey }) {
  const lines = [`curl ${quoted(url)}`];
  if (hasKey) lines.push('-H "Authorization: Bearer $MINIMAXD_KEY"');
  if (body !== undefined) lines.push(`-d ${quoted(body)}`);
  return lines.join(" \\\n  ");
}
