export class Heap {
    /** @param {number} start The first address that is free for blocks. */
    constructor(start: number);
    memory: WebAssembly.Memory;
    /** The memory never grows past this many bytes. */
    limit: number;
    /** The address after the last block. */
    get end(): number;
    freeAll(): void;
    /**
     * A new block, all zeros, or 0 if there is no room.
     * @param {number} size
     */
    allocate(size: number): number;
    /**
     * As C's `realloc`: moves a block to the first gap that fits its new size, which may be its own.
     * @param {number} from
     * @param {number} bytes
     */
    reallocate(from: number, bytes: number): number;
    #private;
}
