export function summaryOf(rules: Tables): string[];
export type Tables = import("./rules.js").Tables;
