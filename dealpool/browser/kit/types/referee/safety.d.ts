export function safeMoves(rules: Rules, table: Table): Move[];
/**
 * When several cards are drawn, one that leaves the waste changes which show on the next pass.
 * @type {(rules: Rules, table: Table, move: Move) => boolean}
 */
export const changesTheDraw: (rules: Rules, table: Table, move: Move) => boolean;
/**
 * With repeated cards, another copy may need the same foundation first.
 * @type {(rules: Rules, table: Table, move: Move) => boolean}
 */
export const takesTheOnlyPlace: (rules: Rules, table: Table, move: Move) => boolean;
export type Card = import("./cards.js").Card;
export type Move = import("./moves.js").Move;
export type Rules = import("./rules.js").Rules;
export type Table = import("./table.js").Table;
