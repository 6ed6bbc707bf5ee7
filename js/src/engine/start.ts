import { inflateSync } from "fflate/browser";
import { ClaimdownError } from "./error.js";

const FIX =
  "If a Content-Security-Policy forbids it, add 'wasm-unsafe-eval' to script-src, " +
  "or check the answer on the server and show it with claimdown/tree.";

export type Initializer = (options: { module: WebAssembly.Module }) => unknown;

/** Gives a function that starts `source` when first called: deflated base64, or already compiled. */
export function starter(initSync: Initializer, source: string | WebAssembly.Module): () => void {
  let module = source;
  let outcome: ClaimdownError | "started" | undefined;
  // A page usually loads well before its first answer. A failure here is met again, and reported, below.
  if (typeof source === "string" && typeof document === "object") {
    compileInBackground(source, () => !outcome).then(
      (compiled) => {
        module = compiled ?? module;
      },
      () => {},
    );
  }
  return () => {
    try {
      if (!outcome) initSync({ module: typeof module === "string" ? compile(module) : module });
      outcome ??= "started";
    } catch (cause) {
      outcome = new ClaimdownError("wasm_unavailable", `WebAssembly could not start (${cause}). ${FIX}`);
    }
    if (outcome !== "started") throw outcome;
  };
}

function compile(base64: string): WebAssembly.Module {
  return new WebAssembly.Module(inflateSync(decode(base64)) as Uint8Array<ArrayBuffer>);
}

async function compileInBackground(
  base64: string,
  isWanted: () => boolean,
): Promise<WebAssembly.Module | undefined> {
  const inflater = new DecompressionStream("deflate-raw");
  // Code that renders as it loads has started the module by now.
  await Promise.resolve();
  if (!isWanted()) return undefined;
  const inflated = new Blob([decode(base64)]).stream().pipeThrough(inflater);
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
