/** Reads the server's binary replies: a length, that much JSON, then the arrays that it refers to. */
/** @import { Reply } from "./protocol.js" */

const ARRAYS = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };
const decoder = new TextDecoder();

/**
 * @param {ArrayBuffer} buffer
 * @returns {Reply}
 */
export function unpack(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  return JSON.parse(decoder.decode(new Uint8Array(buffer, 4, length)), (_, value) => {
    if (!value?.$array) return value;
    const [type, offset, size] = /** @type {[keyof typeof ARRAYS, number, number]} */ (value.$array);
    return new ARRAYS[type](buffer, 4 + length + offset, size);
  });
}
