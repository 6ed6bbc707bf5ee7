import { inflateSync } from "fflate/browser";
import { ClaimdownError } from "./error.js";

const FIX =
  "If a Content-Security-Policy forbids it, add 'wasm-unsafe-eval' to script-src, " +
  "or check the answer on the server and show it with claimdown/tree.";

export type Initializer = (options: { module: WebAssembly.Module }) => unknown;

/** Gives a function that compiles `module` when first called: deflated base64, or already compiled. */
export function starter(initSync: Initializer, module: string | WebAssembly.Module): () => void {
  let outcome: ClaimdownError | "started" | undefined;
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
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new WebAssembly.Module(inflateSync(bytes) as Uint8Array<ArrayBuffer>);
}
