/** @param {string} name */
export function loadEngine(name: string): Promise<Engine>;
import { Engine } from "./engine.js";
