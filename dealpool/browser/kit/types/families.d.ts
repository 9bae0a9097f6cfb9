export function familyOf(rules: Rules): {
    family: string;
    builtIn?: string;
};
export function aboutOtherRules(others: NonNullable<import("./engine.js").Manifest["others"]>, rules: Rules): About;
export type Rules = import("./referee/rules.js").Rules;
export type About = import("./engine.js").About;
