// solver.js: verdicts, hints and winnable deals on the player's own device, with no server.
//
//     const solver = await loadSolver("klondike3");
//     const deal = await solver.deal();
//     const game = new Game(deal.game, deal.cards);
//     game.play((await solver.hint(game)).move);

import { readSolver } from "./reading.js";
import { areSameRules, rulesOf } from "./referee/rules.js";
import { inside } from "./tables.js";

/**
 * @typedef {import("./dealpool.js").Game} Game
 * @typedef {import("./history.js").Hint} Hint
 *
 * @typedef {object} Options
 * @property {number} [budget] A multiple of the usual effort, and of the usual 64 MB.
 * @property {AbortSignal} [signal] Cancels the search.
 *
 * @typedef {object} Solver
 * @property {(cards: string, options?: Options) => Promise<{ verdict: Hint["verdict"], solution: string | null }>} solve Decides a deal.
 * @property {(game: Game, options?: Options & { solution?: string, noPeek?: boolean }) => Promise<Hint>} hint Judges a game in progress.
 * @property {(options?: Options & { seed?: string | number }) => Promise<{ game: string, cards: string, solution: string }>} deal The first winnable shuffle of a seed.
 * @property {() => void} close Cancels all searches, and frees the memory.
 */

const MOST_BUDGET = 1_000;
const MOST_SEED_CHARACTERS = 200;

/** A browser starts no worker from another origin, but a script of its own may import one. */
function startWorker() {
  let here = "";
  try {
    here = import.meta.url; // With `new URL`, a bundler would copy the worker a second time.
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  } catch {
    const script = `import "${here.slice(0, here.lastIndexOf("/"))}/worker.js";`;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    return new Worker(address, { type: "module" });
  }
}

/**
 * The same `ask` as `Answers` has, answered by a Web Worker, which ends when `closing` is aborted.
 * @param {{ rules: import("./dealpool.js").Rules, file: import("./reading.js").SolverFile }} solver
 * @param {AbortController} closing
 */
async function answersInWorker(solver, closing) {
  const worker = startWorker();
  /** @type {Map<number, (reply: { answer?: unknown, error?: Error }) => void>} */
  const waiting = new Map();
  let asked = 0;
  worker.onmessage = ({ data }) => waiting.get(data.id)?.(data);
  worker.onerror = () => closing.abort(new Error("The solver's worker.js failed to start or run."));
  closing.signal.addEventListener("abort", () => worker.terminate());

  /** @type {(kind: string, question: unknown, signal: AbortSignal) => Promise<any>} */
  function ask(kind, question, signal) {
    const id = asked++;
    signal.addEventListener("abort", () => worker.postMessage({ id, kind: "cancel" }));
    worker.postMessage({ id, kind, question });
    return new Promise((resolve, reject) => {
      waiting.set(id, ({ answer, error }) => (error ? reject(error) : resolve(answer)));
    }).finally(() => waiting.delete(id));
  }

  await unlessAborted([closing.signal], (signal) => ask("load", solver, signal));
  return { ask };
}

/**
 * Runs a task, but rejects at once when any of the signals is aborted, and tells the task so.
 * @type {(signals: (AbortSignal | undefined)[], task: (signal: AbortSignal) => Promise<any>) => Promise<any>}
 */
function unlessAborted(signals, task) {
  const [either, done] = [new AbortController(), new AbortController()];
  return new Promise((resolve, reject) => {
    for (const signal of signals) {
      signal?.throwIfAborted();
      const abort = () => [reject(signal?.reason), either.abort()];
      signal?.addEventListener("abort", abort, { signal: done.signal });
    }
    task(either.signal).then(resolve, reject);
  }).finally(() => done.abort());
}

/** @param {string | number | undefined} seed */
function seedText(seed) {
  const text = String(seed ?? crypto.getRandomValues(new Uint32Array(8)).join("-")).trim();
  if (text && [...text].length <= MOST_SEED_CHARACTERS) return text;
  throw new RangeError(`A seed is a number, or text of 1 to ${MOST_SEED_CHARACTERS} characters.`);
}

/**
 * Loads the solver of a game such as "klondike3-3pass", or of a record of rules. In a browser it
 * runs in a Web Worker, if the kit's files can be fetched.
 * @param {string | import("./dealpool.js").RulesRecord} game
 * @returns {Promise<Solver>}
 */
export async function loadSolver(game) {
  const [rules, closing] = [rulesOf(game), new AbortController()];
  const file = await readSolver(rules);
  const loading =
    globalThis.Worker && !file.isEmbedded
      ? answersInWorker({ rules, file }, closing)
      : import("./answers.js").then(({ Answers }) => Answers.load({ rules, file }));
  const answers = await loading.catch((error) => {
    closing.abort();
    throw error;
  });

  /** @type {(kind: "solve" | "hint" | "deal", question: object, options: Options) => Promise<any>} */
  async function ask(kind, question, { budget = 1, signal }) {
    if (typeof budget !== "number" || !(budget > 0 && budget <= MOST_BUDGET)) {
      throw new RangeError(
        `The budget is a multiple of the usual effort, above 0 and at most ${MOST_BUDGET}, not ${budget}.`,
      );
    }
    return unlessAborted([closing.signal, signal], (either) =>
      answers.ask(kind, { ...question, budget }, either),
    );
  }

  return {
    solve: (cards, options = {}) => ask("solve", { cards }, options),
    deal: async (options = {}) => ask("deal", { seed: seedText(options.seed) }, options),
    async hint(played, options = {}) {
      if (!inside(Object(played))) throw new TypeError("A hint is for a Game of this kit.");
      if (!areSameRules(played.rules, rules))
        throw new RangeError(`This solver is for ${rules.title}, not ${played.rules.title}.`);
      const { solution, noPeek } = options;
      return ask(
        "hint",
        { cards: inside(played).cards, line: played.line, solution, noPeek },
        options,
      );
    },
    close: () => closing.abort(new Error("The solver is closed.")),
  };
}
