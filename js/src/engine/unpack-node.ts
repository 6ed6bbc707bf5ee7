/// <reference types="node" />

import { gunzipSync } from "node:zlib";

/** As `unpack.ts`, several times faster. */
export function unpack(base64: string): Uint8Array {
  return gunzipSync(Buffer.from(base64, "base64"), { chunkSize: 1 << 20 });
}

export { unpack as unpackAhead };
