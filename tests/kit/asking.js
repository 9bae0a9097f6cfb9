// Answers questions with the kit in the folder that is named: one JSON question a line, in and out.

import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const kit = pathToFileURL(`${process.argv[2]}/`);
const { Game } = await import(new URL("dealpool.js", kit));
const { loadSolver } = await import(new URL("solver.js", kit));
const solvers = new Map();

async function answer({ kind, game, cards, line, ...options }) {
  if (!solvers.has(game)) solvers.set(game, await loadSolver(game));
  const solver = solvers.get(game);
  if (kind === "deal") return solver.deal(options);
  if (kind === "solve") return solver.solve(cards, options);
  const played = new Game(game, cards);
  for (const move of line.match(/\S+/g) ?? []) played.play(move);
  if (kind === "hint") return solver.hint(played, options);
  while (true) {
    const { move } = await solver.hint(played, options);
    if (!move) return { won: played.won, line: played.line };
    played.play(move);
  }
}

for await (const question of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await answer(JSON.parse(question))));
}
