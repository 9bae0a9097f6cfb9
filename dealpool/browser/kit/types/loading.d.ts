/**
 * @param {import("./referee/rules.js").Rules} rules
 * @param {import("./reading.js").SolverFile} file
 */
export function loadEngine(rules: import("./referee/rules.js").Rules, { name, bytes }: import("./reading.js").SolverFile): Promise<Engine>;
export const REBUILD: "Write the kit again with `dealpool kit`, and keep its files together.";
import { Engine } from "./engine.js";
