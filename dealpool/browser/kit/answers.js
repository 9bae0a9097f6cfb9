// The solver's answers. No line is believed until the kit's rules have played it to a win.

import { History, hintOf, planOf } from "./history.js";
import { loadEngine } from "./loading.js";
import { DEAL } from "./referee/moves.js";
import { deckOf } from "./referee/rules.js";
import { keyOf } from "./referee/table.js";
import { shuffles } from "./shuffles.js";
import { sightsOf, why } from "./sights.js";
import { movesOf, nameOf, numberOf, Past } from "./tables.js";

/**
 * @typedef {{ line: string[], chance: number }} Advice
 * @typedef {import("./history.js").Finding} Finding
 * @typedef {import("./history.js").Hint} Hint
 * @typedef {import("./referee/rules.js").Rules} Rules
 * @typedef {import("./sights.js").Sight} Sight
 */

const ANSWERS_KEPT = 256; // The next hint asks about many of the same positions as this one.
const MOST_SHUFFLES = 100_000;
const MILLISECONDS_BETWEEN_PAUSES = 30;

const WITHOUT_A_MOVE = {
  win: "The game is won.",
  loss: "The cards in sight prove that no move wins.",
  unknown: "No move in sight leads anywhere.",
};

/** @type {(past: Past, step: number, budget: number) => string} */
const findingKey = (past, step, budget) => `${budget} ${keyOf(past.tables[step])}`;

/**
 * The answer under a key, which is worked out unless it is among the latest.
 * @type {<T>(answers: Map<string, T>, key: string, workOut: () => Promise<T>) => Promise<T>}
 */
async function kept(answers, key, workOut) {
  const answer = answers.get(key) ?? (await workOut());
  answers.delete(key); // A Map keeps its keys in order, so the oldest comes first.
  answers.set(key, answer);
  if (answers.size > ANSWERS_KEPT) answers.delete([...answers.keys()][0]);
  return answer;
}

export class Answers {
  #rules;
  #engine;
  /** @type {Map<string, Finding>} */
  #findings = new Map();
  /** @type {Map<string, Advice>} */
  #advice = new Map();
  /** @type {Promise<unknown>} Questions share one memory, so each waits for the one before. */
  #turn = Promise.resolve();

  /** @param {{ rules: Rules, file: import("./reading.js").SolverFile }} solver */
  static async load({ rules, file }) {
    return new Answers(rules, await loadEngine(rules, file));
  }

  /**
   * @param {Rules} rules
   * @param {import("./engine.js").Engine} engine
   */
  constructor(rules, engine) {
    this.#rules = rules;
    this.#engine = engine;
  }

  /**
   * Answers a question in its turn. The signal is looked at between the slices of a search.
   * @param {"solve" | "hint" | "deal"} kind
   * @param {any} question
   * @param {AbortSignal} signal
   */
  ask(kind, question, signal) {
    const answer = this.#turn.then(() => {
      let paused = performance.now();
      signal.throwIfAborted();
      this.#engine.pause = async () => {
        if (performance.now() - paused < MILLISECONDS_BETWEEN_PAUSES) return;
        await new Promise((resolve) => setTimeout(resolve));
        paused = performance.now();
        signal.throwIfAborted();
      };
      return /** @type {Promise<any>} */ (this[kind](question));
    });
    this.#turn = answer.catch(() => {});
    return answer;
  }

  /** @param {{ cards: string, budget: number }} question */
  async solve({ cards, budget }) {
    const past = new Past(this.#rules, cards, []);
    const { verdict, plan } = await this.#search(past, 0, budget);
    return { verdict, solution: plan?.get(keyOf(past.tables[0]))?.join(" ") ?? null };
  }

  /** @param {{ seed: string, budget: number }} question */
  async deal({ seed, budget }) {
    const decks = shuffles(deckOf(this.#rules).map(numberOf), seed);
    for (let tried = 0; tried < MOST_SHUFFLES; tried++) {
      const cards = decks.next().value.map(nameOf).join(" ");
      const { solution } = await this.solve({ cards, budget });
      if (solution) return { game: this.#rules.name, cards, solution };
    }
    throw new RangeError(`None of ${MOST_SHUFFLES} shuffles was won; raise the budget.`);
  }

  /** @param {{ cards: string, line: string, solution?: string, noPeek: boolean, budget: number }} question */
  async hint({ cards, line, solution, noPeek, budget }) {
    const past = new Past(this.#rules, cards, movesOf(line));
    if (noPeek) return this.#blindHint(past, budget);
    const history = this.#history(past, 0, budget);
    const stored = solution ? planOf(past, 0, movesOf(solution)) : undefined;
    if (stored) {
      const moves = past.branch(0, movesOf(solution ?? ""))?.moves ?? [];
      // A line that starts by dealing onto the columns may have a more natural form.
      if (!past.moves.length && (moves[0] !== DEAL || this.#rules.stock.to !== "columns"))
        return hintOf("win", { move: moves[0], last_winnable: 0 });
      history.learn(stored);
      history.learn(planOf(past, 0, await this.#engine.natural(past.tables[0], moves)));
    }
    const { hint } = await history.judge();
    return hint.verdict === "unknown" ? this.#withSuggestion(hint, past) : hint;
  }

  /** @type {(hint: Hint, past: Past) => Promise<Hint>} */
  async #withSuggestion(hint, past) {
    if (!this.#engine.about.advise) return hint;
    return { ...hint, suggestion: (await this.#estimated(past, sightsOf(past))).hint.move };
  }

  /** @type {(past: Past, budget: number) => Promise<Hint>} */
  async #blindHint(past, budget) {
    const sights = sightsOf(past);
    const [first, now] = [sights.findIndex(({ tellsAll }) => tellsAll), sights[sights.length - 1]];
    const { hint, next } = now.tellsAll
      ? await this.#proven(past, first, budget)
      : await this.#estimated(past, sights);
    const ended = "The budget ended before a winning move was found.";
    if (hint.chance === null) return this.#withSuggestion({ ...hint, why: ended }, past);
    return { ...hint, why: hint.move ? why(past, now, next) : WITHOUT_A_MOVE[hint.verdict] };
  }

  /**
   * A hint once every card is known. It follows the line that was found at that step.
   * @type {(past: Past, first: number, budget: number) => ReturnType<History["judge"]>}
   */
  async #proven(past, first, budget) {
    const history = this.#history(past, first, budget);
    history.learn((await this.#prove(past, first, 1)).plan);
    const { hint, next } = await history.judge();
    const chance = { win: 1, loss: 0, unknown: null }[hint.verdict];
    return { hint: { ...hint, chance }, next };
  }

  /** @type {(past: Past, sights: Sight[]) => ReturnType<History["judge"]>} */
  async #estimated(past, sights) {
    if (!past.played.legalMoves().length) return { hint: hintOf("loss", { chance: 0 }), next: [] };
    const { line, chance } = await this.#plannedAdvice(past, sights);
    const move = line[0] ?? null;
    return { hint: hintOf("unknown", { move, suggestion: move, chance }), next: line };
  }

  /**
   * The rest of the plan under way. One is made where a card is shown, or the last is over or left.
   * @type {(past: Past, sights: Sight[]) => Promise<Advice>}
   */
  async #plannedAdvice(past, sights) {
    const [now, { longestPlan = 1 }] = [sights.length - 1, this.#engine.about];
    if (longestPlan === 1) return this.#advise(sights[now], 1);
    const shown = sights.findIndex(({ unseen }) => unseen.length === sights[now].unseen.length);
    /** @type {Advice} */
    let plan = { line: [], chance: 0 };
    for (let step = shown; step <= now; step++) {
      const reached = plan.line.length > 1 && past.branch(step - 1, [plan.line[0]])?.tables[1];
      if (reached && keyOf(reached) === keyOf(past.tables[step])) {
        plan = { ...plan, line: plan.line.slice(1) };
      } else {
        // Each position since the last new card may need advice, so later ones get less thought.
        const { line, chance } = await this.#advise(sights[step], 1 / (1 + (step - shown) / 2));
        plan = { line: line.slice(0, longestPlan), chance };
      }
    }
    return plan;
  }

  /** @type {(sight: Sight, budget: number) => Promise<Advice>} */
  async #advise({ table, unseen }, budget) {
    await this.#engine.pause();
    const key = `${budget} ${keyOf(table)} ${unseen}`;
    return kept(this.#advice, key, () => this.#engine.advise(table, unseen, budget));
  }

  /** @type {(past: Past, first: number, budget: number) => History} */
  #history(past, first, budget) {
    return new History(past, first, {
      prove: (step, share) => this.#prove(past, step, budget * share),
      recall: (step, share) => this.#findings.get(findingKey(past, step, budget * share)),
    });
  }

  /** @type {(past: Past, step: number, budget: number) => Promise<Finding>} */
  async #search(past, step, budget) {
    await this.#engine.pause();
    const { verdict, line } = await this.#engine.decide(past.tables[step], budget);
    const plan = line ? planOf(past, step, line) : undefined;
    return { verdict: line && !plan ? "unknown" : verdict, plan };
  }

  /** @type {(past: Past, step: number, budget: number) => Promise<Finding>} It keeps the finding. */
  #prove(past, step, budget) {
    const key = findingKey(past, step, budget);
    return kept(this.#findings, key, () => this.#search(past, step, budget));
  }
}
