/** Implements SHA-256 (FIPS 180-4) and HMAC (RFC 2104), which browsers offer only to pages on HTTPS. */

const BLOCK_BYTES = 64;

/** @type {number[]} */
const primes = [];
for (let candidate = 2; primes.length < 64; candidate++) {
  if (primes.every((prime) => candidate % prime)) primes.push(candidate);
}

/**
 * Returns the first 32 fractional bits of a prime's root. Integers keep engines from rounding differently.
 * @param {number} prime
 * @param {bigint} degree
 */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit > 0n; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return Number(root & 0xffffffffn);
}

const INITIAL = primes.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = primes.map((prime) => rootBits(prime, 3n));

/**
 * @param {number} word
 * @param {number} bits
 */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * @param {Uint32Array} state
 * @param {DataView} block
 */
function compress(state, block) {
  const schedule = new Uint32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let round = 0; round < 64; round++) {
    if (round < 16) {
      schedule[round] = block.getUint32(round * 4);
    } else {
      const [early, late] = [schedule[round - 15], schedule[round - 2]];
      const small0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
      const small1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
      schedule[round] = schedule[round - 16] + small0 + schedule[round - 7] + small1;
    }
    const big1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const first = h + big1 + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[round] + schedule[round];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  for (const [index, word] of [a, b, c, d, e, f, g, h].entries()) state[index] += word;
}

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  padded.set(message);
  padded[message.length] = 0x80;
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(message.length * 8));
  const state = Uint32Array.from(INITIAL);
  for (let start = 0; start < padded.length; start += BLOCK_BYTES) {
    compress(state, new DataView(padded.buffer, start, BLOCK_BYTES));
  }
  return Uint8Array.from({ length: 32 }, (_, index) => state[index >> 2] >>> (24 - 8 * (index % 4)));
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmacSha256(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const inner = sha256(Uint8Array.from([...block.map((byte) => byte ^ 0x36), ...message]));
  return sha256(Uint8Array.from([...block.map((byte) => byte ^ 0x5c), ...inner]));
}

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
