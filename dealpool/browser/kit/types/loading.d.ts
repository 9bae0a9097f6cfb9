/** @param {import("./referee/rules.js").Rules} rules */
export function loadEngine(rules: import("./referee/rules.js").Rules): Promise<Engine>;
import { Engine } from "./engine.js";
