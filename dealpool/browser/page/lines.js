// The lines of an attempt, as text: "7H-3 !AS-F deal ". Each move ends in a space, so a line leads
// to another exactly if the other starts with it. "!" marks a move that the page made by itself.

import { movesOf } from "./notation.js";

export const written = (move, isAutomatic = false) => `${isAutomatic ? "!" : ""}${move} `;

export const movesIn = (line) => movesOf(line.replaceAll("!", ""));

/** A turn is one move of the player's, with the automatic ones that followed it. */
export const turnsIn = (line) => line.match(/\S+ (?:!\S+ )*/g) ?? [];

/** These lines in order, less each that only leads to another. */
export const longestOf = (lines) =>
  lines.toSorted().filter((line, index, all) => line && !all[index + 1]?.startsWith(line));

/** How many items two texts, or two lists, have in common at their start. */
export function sharedLength(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length += 1;
  return length;
}

/** Each line as how much it shares with the one before, and the rest. */
export const packed = (lines) =>
  lines.map((line, index) => {
    const shared = sharedLength(line, lines[index - 1] ?? "");
    return [shared, line.slice(shared)];
  });

export function unpacked(pairs) {
  const lines = [];
  for (const [shared, rest] of pairs.filter(Array.isArray))
    lines.push((lines.at(-1) ?? "").slice(0, shared) + rest);
  return lines;
}
