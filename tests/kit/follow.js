// Plays on the kit the games that test_kit.py played on the referee, one a line of standard input,
// and fails at the first difference.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";

const { Game } = await import(process.argv[2]);

const shown = ({ columns, rows }) => [
  ...columns.map(({ up }) => up),
  ...rows.flat().map((card) => (card && card !== "??" ? [card] : [])),
];

/** What `play` reports must be enough to take the face-up cards from one position to the next. */
function redraw(before, { moved, turnedUp, left, filled }) {
  const columns = shown(before).map((cards) => [...cards]);
  for (const { from } of moved) columns[from - 1]?.pop();
  for (const { card, to } of moved) columns[to - 1]?.push(card);
  for (const { card, from } of turnedUp) columns[from - 1]?.unshift(card);
  for (const { card, from } of [...left].reverse()) assert.equal(columns[from - 1].pop(), card);
  for (const { card, to } of filled) columns[to - 1].push(card);
  return columns;
}

function follow(game, { opening, steps }) {
  assert.deepEqual(game.position(), opening);
  let before = opening;
  for (const { refusals, move, position } of steps) {
    for (const refusal of refusals) assert.throws(() => game.play(refusal.move), refusal);
    const change = game.play(move);
    assert.deepEqual(game.position(), position);
    assert.deepEqual(redraw(before, change), shown(position));
    before = position;
  }
  assert.equal(game.line, steps.map(({ move }) => move).join(" "));
  for (const { move } of [...steps].reverse()) assert.equal(game.undo(), move);
  assert.equal(game.undo(), null);
  assert.deepEqual(game.position(), opening);
  for (const { move } of steps) assert.equal(game.redo(), move);
  assert.equal(game.redo(), null);
  assert.deepEqual(game.position(), before);
}

let followed = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const played = JSON.parse(line);
  const game = new Game(played.game, played.cards);
  try {
    follow(game, played);
  } catch (error) {
    console.error(
      `${game.rules.name}, dealt ${played.cards}, after ${game.line}: ${error.message}`,
    );
    process.exit(1);
  }
  followed += 1;
}
console.log(followed);
