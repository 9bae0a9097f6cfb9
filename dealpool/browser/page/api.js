// The server. Addresses are relative, so the page works under any prefix.
//
// An exported site has ../site/api.js in this file's place, so the two must export the same.

import { Refusal } from "./refusal.js";

export { Refusal };

/** How long to wait for an answer. The server itself gives up on a hint after 50 seconds. */
const [USUAL_SECONDS, HINT_SECONDS] = [10, 55];

async function call(path, options = {}, seconds = USUAL_SECONDS) {
  let response, record;
  try {
    const signal = AbortSignal.timeout(1000 * seconds);
    response = await fetch(`v1/${path}`, { cache: "no-cache", signal, ...options });
    record = await response.json();
  } catch {
    throw new Refusal({ error: "unreachable", message: "The server is not answering." });
  }
  if (!response.ok) throw new Refusal(record);
  return record;
}

const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));
const dealPath = (id) => `deals/${encodeURIComponent(id)}`;
const posting = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export const about = () => call("about");
export const stats = () => call("stats");
export const rules = (game) => call(`games/${encodeURIComponent(game)}`);
export const deal = (id) => call(dealPath(id));
export const random = (filter) => call(`deals/random?${query(filter)}`);
export const daily = (filter) => call(`daily?${query({ ...filter, fallback: true })}`);
export const hint = (id, line, noPeek) =>
  call(`${dealPath(id)}/hint`, posting({ line: line.join(" "), no_peek: noPeek }), HINT_SECONDS);
export const solution = async (id) => (await call(`${dealPath(id)}/solution`)).solution.split(" ");
