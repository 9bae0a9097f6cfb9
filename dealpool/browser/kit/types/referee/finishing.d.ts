/** @type {(rules: Rules, table: Table) => (Move | null)[] | null} */
export const finishingLine: (rules: Rules, table: Table) => (Move | null)[] | null;
export type Move = import("./moves.js").Move;
export type Rules = import("./rules.js").Rules;
export type Table = import("./table.js").Table;
/**
 * A move, and the table that it
 * is made on. The first step has no `before`, and makes no move.
 */
export type Step = {
    table: Table;
    move: Move | null;
    before?: Step;
};
