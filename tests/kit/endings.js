// Plays games for test_endings.py, one per line of standard input, and prints what `stuck` and
// `finish()` say in each position. A game follows its line, then makes seeded random moves.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";

const { Game } = await import(process.argv[2]);

let seed = 1;
function pick(moves) {
  seed = (seed * 48271) % 2147483647;
  return moves[seed % moves.length];
}

for await (const text of createInterface({ input: process.stdin })) {
  const { rules, cards, line, randomMoves } = JSON.parse(text);
  const game = new Game(rules, cards);
  const ask = () => ({ stuck: game.stuck, finish: game.finish(), safe: game.safeMoves() });
  const answers = [ask()];
  const play = (move) => {
    game.play(move);
    answers.push(ask());
  };
  line.forEach(play);
  for (let left = randomMoves; left && !game.won && !game.stuck; left--) {
    play(pick(game.legalMoves()));
  }
  console.log(JSON.stringify({ line: game.line, answers }));
  for (const answer of answers.reverse().slice(0, 5)) {
    assert.deepEqual(ask(), answer);
    game.undo();
  }
}
