/// <reference types="node" />

import { builtin, codecs } from "../engine/codecs.js";

/** For fewer, the calls cost more than they save. */
const MIN_TRANSCODED_BYTES = 512;

const { isAscii, transcode } = builtin<typeof import("node:buffer")>("buffer") ?? {};

/** Node's decoder is slow once it meets a byte past ASCII. By way of UTF-16 it is three times as fast. */
export class Decoder extends codecs.TextDecoder {
  override decode(bytes?: Uint8Array): string {
    if (!bytes || bytes.length < MIN_TRANSCODED_BYTES || !transcode || isAscii?.(bytes))
      return super.decode(bytes);
    return transcode(bytes, "utf8", "utf16le").toString("utf16le");
  }
}
