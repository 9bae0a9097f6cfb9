// The uniform shuffles of a seed: the same ones as `dealpool generate --seed` draws.
//
// Each card gets a 64-bit key from SHAKE-128 (FIPS 202), and the deck is sorted by its keys.

const SHUFFLES_PER_HASH = 64;
const PLACE_MASK = 0x7fn;
const [RATE_WORDS, ROUNDS, SIDE] = [21, 24, 5];

/** @type {(word: bigint, bits: number) => bigint} Only the low 64 bits of the result count. */
const rotated = (word, bits) => (word << BigInt(bits)) | (word >> BigInt(64 - bits));

/** @param {BigUint64Array} state The Keccak permutation. */
function permute(state) {
  const row = new BigUint64Array(SIDE);
  for (let round = 0, register = 1; round < ROUNDS; round++) {
    for (let x = 0; x < SIDE; x++)
      row[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
    for (let x = 0; x < SIDE; x++) {
      const parity = row[(x + 4) % SIDE] ^ rotated(row[(x + 1) % SIDE], 1);
      for (let y = 0; y < SIDE; y++) state[x + SIDE * y] ^= parity;
    }
    for (let step = 0, x = 1, y = 0, carried = state[1]; step < ROUNDS; step++) {
      [x, y] = [y, (2 * x + 3 * y) % SIDE];
      const moved = rotated(carried, (((step + 1) * (step + 2)) / 2) % 64);
      [carried, state[x + SIDE * y]] = [state[x + SIDE * y], moved];
    }
    for (let y = 0; y < SIDE * SIDE; y += SIDE) {
      row.set(state.subarray(y, y + SIDE));
      for (let x = 0; x < SIDE; x++) state[y + x] ^= ~row[(x + 1) % SIDE] & row[(x + 2) % SIDE];
    }
    for (let bit = 0; bit < 7; bit++) {
      if (register & 1) state[0] ^= 1n << BigInt(2 ** bit - 1);
      register = ((register << 1) ^ ((register >> 7) * 0x71)) & 0xff;
    }
  }
}

/** @type {(text: string) => Generator<bigint, never>} SHAKE-128 of the text, as endless words. */
function* shake(text) {
  const state = new BigUint64Array(SIDE * SIDE);
  const [bytes, rate] = [new Uint8Array(state.buffer), 8 * RATE_WORDS];
  const message = new TextEncoder().encode(text);
  message.forEach((byte, place) => {
    bytes[place % rate] ^= byte;
    if (place % rate === rate - 1) permute(state);
  });
  bytes[message.length % rate] ^= 0x1f;
  bytes[rate - 1] ^= 0x80;
  for (;;) {
    permute(state);
    yield* state.subarray(0, RATE_WORDS);
  }
}

/** @type {(deck: number[], seed: string) => Generator<number[], never>} */
export function* shuffles(deck, seed) {
  for (let block = 0; ; block++) {
    const words = shake(`${seed}:${block}`);
    for (let index = 0; index < SHUFFLES_PER_HASH; index++) {
      const keys = BigUint64Array.from(
        deck,
        (_, place) => (words.next().value & ~PLACE_MASK) | BigInt(place),
      );
      yield Array.from(keys.sort(), (key) => deck[Number(key & PLACE_MASK)]);
    }
  }
}
