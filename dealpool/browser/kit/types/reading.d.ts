export function readSolver(rules: import("./referee/rules.js").Rules): Promise<SolverFile>;
export type SolverFile = {
    /**
     * For errors: its address, if it has one.
     */
    name: string;
    bytes: Uint8Array<ArrayBuffer>;
    /**
     * The kit's files are out of reach, and so is `worker.js`.
     */
    isEmbedded: boolean;
};
