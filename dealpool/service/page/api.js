// The server. Addresses are relative, so the page works under any prefix.

export class Refusal extends Error {
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

async function call(path, options = {}) {
  let response, record;
  try {
    response = await fetch(`v1/${path}`, { cache: "no-cache", ...options });
    record = await response.json();
  } catch {
    throw new Refusal({ error: "unreachable", message: "The server is not answering; try again." });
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
export const deal = (id) => call(dealPath(id));
export const random = (filter) => call(`deals/random?${query(filter)}`);
export const daily = (filter) => call(`daily?${query(filter)}`);
export const hint = (id, line, noPeek) =>
  call(`${dealPath(id)}/hint`, posting({ line: line.join(" "), no_peek: noPeek }));
export const solution = async (id) => (await call(`${dealPath(id)}/solution`)).solution.split(" ");
