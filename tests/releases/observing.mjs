// Prints what the docs show of the kit: its exports, their methods, and the start of a game of each
// recorded deal. The arguments are the kit's URL and a recorded pool's contents.json.

import { readFileSync } from "node:fs";

const kit = await import(process.argv[2]);
const { deals } = JSON.parse(readFileSync(process.argv[3], "utf8"));

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

const manual = ["kit.md", "shipping.md"]
  .map((page) => readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8"))
  .join();
const isDocumented = (name) => new RegExp(`\`(new )?${name}[(\`]`).test(manual);
const documented = (object) =>
  Object.fromEntries(Object.entries(object).filter(([name]) => isDocumented(name)));

function methods({ prototype = {} }) {
  const members = Object.entries(documented(Object.getOwnPropertyDescriptors(prototype)));
  return Object.fromEntries(members.filter(([, { get }]) => !get).map(([name]) => [name, true]));
}

function refusal(action) {
  try {
    action();
  } catch ({ name, position, move }) {
    return { name, position, move };
  }
}

function start({ game: name, cards, solution }) {
  const game = new kit.Game(name, cards);
  const moves = solution.split(" ");
  const { title, summary, houseRules } = game.rules;
  const seen = {
    title: kit.rulesOf(name).title,
    rules: mapValues({ title, summary, houseRules }, (value) => typeof value),
    stuck: game.stuck,
    illegal: refusal(() => game.play("KS-F")),
    unreadable: refusal(() => game.play("nonsense")),
    change: game.play(moves[0]),
    position: game.position(),
    legalMoves: game.legalMoves(),
    line: game.line,
    undone: [game.undo(), game.undo()],
  };
  for (const move of moves) game.play(move);
  return { ...seen, won: game.won };
}

const games = mapValues(Object.fromEntries(deals.map((deal) => [deal.game, deal])), start);
const unknownGame = refusal(() => new kit.Game("no such game", ""));
console.log(JSON.stringify({ exports: mapValues(documented(kit), methods), games, unknownGame }));
