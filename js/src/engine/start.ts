import { initSync as startUnpacker, unpack } from "../wasm/unpack.js";
import { ClaimdownError } from "./error.js";

const FIX =
  "If a Content-Security-Policy forbids it, add 'wasm-unsafe-eval' to script-src, " +
  "or check the answer on the server and show it with claimdown/tree.";

export type Initializer = (options: { module: WebAssembly.Module }) => unknown;

/** A module and the one that unpacks it, in base64. Workers get it compiled. */
export type Source = { unpacker: string; packed: string } | WebAssembly.Module;

/** Gives a function that starts `source` when first called. */
export function starter(initSync: Initializer, source: Source): () => void {
  let outcome: ClaimdownError | "started" | undefined;
  return () => {
    try {
      if (!outcome)
        initSync({ module: "packed" in source ? unpacked(source.unpacker, source.packed) : source });
      outcome ??= "started";
    } catch (cause) {
      outcome = new ClaimdownError("wasm_unavailable", `WebAssembly could not start (${cause}). ${FIX}`);
    }
    if (outcome !== "started") throw outcome;
  };
}

/**
 * A page usually loads well before its first answer, so `steps` are taken then, in a task each.
 * A failure is met again, and reported, when the module is needed.
 */
export function prepare(...steps: (() => unknown)[]): void {
  if (typeof document !== "object") return;
  for (const step of steps)
    setTimeout(() =>
      Promise.resolve()
        .then(step)
        .catch(() => {}),
    );
}

function unpacked(unpacker: string, packed: string): WebAssembly.Module {
  startUnpacker({ module: bytesOf(unpacker) });
  return new WebAssembly.Module(unpack(bytesOf(packed)) as Uint8Array<ArrayBuffer>);
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
