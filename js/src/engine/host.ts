/** The life of one WASM module: it starts when first needed, and again after a trap or a large answer. */

import { codecs } from "./codecs.js";
import { ClaimdownError } from "./error.js";

/** WASM memory never shrinks, so an instance that has grown past this is dropped once it is idle. */
const MAX_IDLE_BYTES = 32 << 20;
/** The wait doubles each time, so that work which needs that much memory does not keep starting afresh. */
const FIRST_IDLE_MS = 1000;
const LONGEST_IDLE_MS = 60_000;

const FIX =
  "If a Content-Security-Policy forbids it, add 'wasm-unsafe-eval' to script-src, " +
  "or check the answer on the server and show it with claimdown/tree.";

export interface Bindings {
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
}

/** Gives fresh bindings, which hold one instance. */
export type Load<Wasm> = (encoder: typeof TextEncoder, decoder: typeof TextDecoder) => Wasm;

/** One Rust value, in each instance that has made it. */
export type Handles<Wasm extends object> = Pick<WeakMap<Wasm, { free(): void }>, "get">;

/**
 * What lives in an instance dies with it. So keep a handle only in a `WeakMap` whose key is the
 * bindings that made it, beside what it takes to make it again.
 */
export class Host<Wasm extends Bindings> {
  readonly #load: Load<Wasm>;
  readonly #compile: () => WebAssembly.Module;
  /** Some workers have no finalizers, and end soon. */
  readonly #owners =
    typeof FinalizationRegistry === "function"
      ? new FinalizationRegistry((handles: Handles<Wasm>) => this.free(handles))
      : undefined;
  #module: WebAssembly.Module | ClaimdownError | undefined;
  #instance: { wasm: Wasm; memory: WebAssembly.Memory } | undefined;
  #isWatched = false;
  #wasUsed = false;
  #idleMs = FIRST_IDLE_MS;

  constructor(load: Load<Wasm>, compile: () => WebAssembly.Module) {
    this.#load = load;
    this.#compile = compile;
  }

  get memoryBytes(): number {
    return this.#instance?.memory.buffer.byteLength ?? 0;
  }

  /** Compiles the module before it is needed. Gives false if it was needed sooner. */
  async prepare(compile: () => WebAssembly.Module | Promise<WebAssembly.Module>): Promise<boolean> {
    const module = this.#module ? undefined : await compile();
    if (this.#module) return false;
    this.#module = module;
    return true;
  }

  /** Makes calls into WASM. `job` must run none of the application's code, whose errors would pass for traps. */
  run<T>(job: (wasm: Wasm) => T): T {
    this.#instance ??= this.#start();
    try {
      return job(this.#instance.wasm);
    } catch (thrown) {
      // Rust throws its errors as JSON.
      if (typeof thrown === "string")
        throw new ClaimdownError(...(JSON.parse(thrown) as ConstructorParameters<typeof ClaimdownError>));
      // Anything else left Rust midway, with its stack and heap in no known state.
      this.#instance = undefined;
      const message = "the engine stopped on this input, and starts again for the next";
      throw new ClaimdownError("engine_failed", message, null, String(thrown));
    } finally {
      this.#wasUsed = true;
      if (!this.#isWatched && this.memoryBytes > MAX_IDLE_BYTES) this.#dropWhenIdle();
    }
  }

  /** Frees the value when `owner` is collected, unless that has been done. */
  freeWith(owner: object, handles: Handles<Wasm>): void {
    this.#owners?.register(owner, handles, handles);
  }

  free(handles: Handles<Wasm>): void {
    this.#owners?.unregister(handles);
    const handle = this.#instance && handles.get(this.#instance.wasm);
    try {
      handle?.free();
    } catch {
      // A finalizer that threw would end the process, and nothing is lost with the instance.
      this.#instance = undefined;
    }
  }

  #start(): { wasm: Wasm; memory: WebAssembly.Memory } {
    try {
      this.#module ??= this.#compile();
    } catch (cause) {
      this.#module = unavailable(cause);
    }
    if (this.#module instanceof ClaimdownError) throw this.#module;
    try {
      const wasm = this.#load(codecs.TextEncoder, codecs.TextDecoder);
      return { wasm, memory: wasm.initSync({ module: this.#module }).memory };
    } catch (cause) {
      // Unlike a refusal to compile, a want of memory may pass.
      throw unavailable(cause);
    }
  }

  #dropWhenIdle(): void {
    this.#isWatched = true;
    this.#wasUsed = false;
    const timer: number | { unref(): void } = setTimeout(() => {
      this.#isWatched = false;
      if (this.memoryBytes <= MAX_IDLE_BYTES) return;
      if (this.#wasUsed) return this.#dropWhenIdle();
      this.#instance = undefined;
      this.#idleMs = Math.min(2 * this.#idleMs, LONGEST_IDLE_MS);
    }, this.#idleMs);
    // Node must not stay alive for it.
    if (typeof timer === "object") timer.unref();
  }
}

function unavailable(cause: unknown): ClaimdownError {
  return new ClaimdownError("wasm_unavailable", `WebAssembly could not start (${cause}). ${FIX}`);
}
