import { gunzipSync } from "fflate/browser";

/** Reads the base64 of a gzip file. */
export function unpack(base64: string): Uint8Array {
  return gunzipSync(bytesOf(base64));
}

/** The same with the browser's own decompressor, which is several times as fast but cannot be waited for. */
export function unpackAhead(base64: string): Promise<ArrayBuffer> {
  const unpacked = new Response(bytesOf(base64)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const { fromBase64 } = Uint8Array as { fromBase64?(base64: string): Uint8Array<ArrayBuffer> };
  if (fromBase64) return fromBase64(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
