export function legalMoves(rules: Rules, table: Table): (Move | null)[];
export function after(rules: Rules, table: Table, move: Move | null): Table;
export function refereeOf(rules: Rules): typeof building | typeof clearing;
export type Move = import("./moves.js").Move;
export type Rules = import("./rules.js").Rules;
export type Table = import("./table.js").Table;
import * as building from "./building.js";
import * as clearing from "./clearing.js";
