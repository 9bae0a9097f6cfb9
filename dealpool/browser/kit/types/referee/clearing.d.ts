export function whyNotMove(rules: Rules, table: Table, move: Move): Refusal | undefined;
export function cardMoves(rules: Rules, table: Table): Move[];
export function make(rules: Rules, table: Table, move: Move | null): import("./table.js").Change;
export function stageOf(rules: Rules, table: Table): string;
/** @type {(rules: Rules, table: Table) => Card[]} The cards of the layout that nothing overlaps. */
export const freeCards: (rules: Rules, table: Table) => Card[];
/** @type {(rules: Rules, table: Table) => Refusal | undefined} */
export const whyNotDeal: (rules: Rules, table: Table) => Refusal | undefined;
/** @type {(rules: Rules, table: Table) => Card[]} The cards that must still go, to win. */
export const cardsToClear: (rules: Rules, table: Table) => Card[];
/** @type {(rules: Rules, table: Table) => boolean} */
export const isWon: (rules: Rules, table: Table) => boolean;
export type Card = import("./cards.js").Card;
export type Move = import("./moves.js").Move;
export type Refusal = import("./refusals.js").Refusal;
export type Rules = import("./rules.js").Rules;
export type Table = import("./table.js").Table;
