// The memory of a WebAssembly solver, and the allocator that its growing arrays call.

const PAGE_BYTES = 65_536;
const ALIGNMENT = 64;

export class Heap {
  memory = new WebAssembly.Memory({ initial: 0 });
  /** The memory never grows past this many bytes. */
  limit = Infinity;
  #start;
  /** @type {{ address: number, size: number }[]} The blocks in use, in order of address. */
  #blocks = [];

  /** @param {number} start The first address that is free for blocks. */
  constructor(start) {
    this.#start = start;
    this.#growTo(start);
  }

  /** The address after the last block. */
  get end() {
    const last = this.#blocks.at(-1);
    return last ? last.address + last.size : this.#start;
  }

  freeAll() {
    this.#blocks = [];
  }

  /**
   * A new block, all zeros, or 0 if there is no room.
   * @param {number} size
   */
  allocate(size) {
    const address = this.reallocate(0, size);
    if (address) new Uint8Array(this.memory.buffer, address, size).fill(0);
    return address;
  }

  /**
   * As C's `realloc`: moves a block to the first gap that fits its new size, which may be its own.
   * @param {number} from
   * @param {number} bytes
   */
  reallocate(from, bytes) {
    const size = Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
    const old = this.#blocks.find(({ address }) => address === from);
    const others = this.#blocks.filter((block) => block !== old);
    let [address, index] = [this.#start, 0];
    for (; index < others.length && others[index].address < address + size; index++) {
      address = others[index].address + others[index].size;
    }
    if (!this.#growTo(address + size)) return 0;
    if (old) new Uint8Array(this.memory.buffer).copyWithin(address, from, from + old.size);
    others.splice(index, 0, { address, size });
    this.#blocks = others;
    return address;
  }

  /** @param {number} end */
  #growTo(end) {
    const pages = Math.ceil((end - this.memory.buffer.byteLength) / PAGE_BYTES);
    try {
      if (end <= this.limit && pages > 0) this.memory.grow(pages);
      return end <= this.limit;
    } catch {
      return false; // The device has no more.
    }
  }
}
