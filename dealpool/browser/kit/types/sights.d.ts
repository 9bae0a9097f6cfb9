export function sightsOf(past: Past): Sight[];
export function why(past: Past, sight: Sight, line: string[]): string;
export type Table = import("./referee/table.js").Table;
export type Rules = import("./dealpool.js").Rules;
export type Past = import("./tables.js").Past;
export type Sight = {
    table: Table;
    unseen: number[];
    tellsAll: boolean;
};
