export function isStuck(rules: Rules, table: Table): boolean;
export function leadsBack(rules: Rules, table: Table, before: Table): boolean;
export type Rules = import("./rules.js").Rules;
export type Table = import("./table.js").Table;
