// A request as a shell command.

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/**
 * It is not told the key, so it cannot show it.
 * @param {{url: string, body?: string, method?: string, hasKey: boolean}} request
 */
export function curlCommand({ url, body, method, hasKey }) {
  const lines = [`curl ${quoted(url)}`];
  if (method) lines.push(`-X ${method}`);
  if (hasKey) lines.push('-H "Authorization: Bearer $MINIMAXD_KEY"');
  if (body !== undefined) lines.push(`-d ${quoted(body)}`);
  return lines.join(" \\\n  ");
}
