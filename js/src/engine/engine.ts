import type { Diagnostic, Engine, Finding, Options, Parsed, Rendered, Report, Stream } from "../types.js";
import type * as Wasm from "../wasm/core.js";
import { ClaimdownError, call } from "./error.js";
import { type Initializer, prepare, type Source, starter } from "./start.js";

type Bindings = Pick<typeof Wasm, "Policy" | "Sources" | "Stream" | "render"> & { initSync: Initializer };

/** How many compiled policies, and how many sets of sources, are kept. */
const MAX_KEPT = 8;

/** A browser compiles each function as it is first called, which would cost the first answer a frame. */
const REHEARSAL =
  "# a\n1. **b** `c` [1]\n   - [d_e](https://f.example/g) $h$\n\n|i|j|\n|-|-|\n|k|é|\n```l\nm\n```\n> n\no";

/** Compiled settings. Asking for any starts the module. */
export interface Settings {
  start(): void;
  policy(value: unknown): Wasm.Policy;
  sources(value: unknown): Wasm.Sources;
  of(options: Options): readonly [from: string, Wasm.Policy, Wasm.Sources];
}

export function createSettings(wasm: Bindings, module: Source): Settings {
  const start = starter(wasm.initSync, module);
  const policy = keeping(start, (json) => new wasm.Policy(json), "{}");
  const sources = keeping(start, (json) => new wasm.Sources(json), "[]");
  const of: Settings["of"] = (it) => [String(it.from ?? "markdown"), policy(it.policy), sources(it.sources)];
  return { start, policy, sources, of };
}

export function createEngine(wasm: Bindings, { start, of: settings, sources: sourcesOf }: Settings): Engine {
  function render(text: string, options: Options, asHtml: boolean): Rendered | Parsed {
    return read(
      call(() => wasm.render(asText(text), ...settings(options), asHtml)),
      asHtml,
    );
  }

  function createStream(options: Options & { to?: string } = {}): Stream<unknown, unknown> {
    const asHtml = options.to === "html";
    return wrap(
      call(() => new wasm.Stream(...settings(options), asHtml)),
      asHtml,
      sourcesOf,
    );
  }

  prepare(start, () => {
    const stream = createStream({ sources: [{ id: 1, title: "" }] });
    for (const chunk of REHEARSAL.split(/(?=[ekm])/)) stream.push(chunk);
    stream.finish();
    stream.free();
  });

  return {
    renderHtml: (text, options = {}) => render(text, options, true) as Rendered,
    parse: (text, options = {}) => render(text, options, false) as Parsed,
    createStream: createStream as Engine["createStream"],
  };
}

function wrap(
  handle: Wasm.Stream,
  asHtml: boolean,
  sourcesOf: (value: unknown) => Wasm.Sources,
): Stream<unknown, unknown> {
  let isFreed = false;
  /** The first half of a pair that the last chunk split. */
  let surrogate = "";

  function use<T>(method: () => T): T {
    if (isFreed) throw new ClaimdownError("stream_closed", "the stream has been freed");
    return call(method);
  }

  function pushText(text: string, keepsSurrogate: boolean): unknown[] {
    const whole = surrogate + text;
    const isSplit = keepsSurrogate && (whole.charCodeAt(whole.length - 1) & 0xfc00) === 0xd800;
    surrogate = isSplit ? whole.slice(-1) : "";
    return JSON.parse(use(() => handle.push(isSplit ? whole.slice(0, -1) : whole)));
  }

  function afterSurrogate(method: () => string): unknown[] {
    return [...(surrogate ? pushText("", false) : []), ...JSON.parse(use(method))];
  }

  return {
    push: (chunk) =>
      ArrayBuffer.isView(chunk)
        ? afterSurrogate(() => handle.push_bytes(chunk))
        : pushText(asText(chunk), true),
    finish: () => afterSurrogate(() => handle.finish()),
    setSources: (sources) => JSON.parse(use(() => handle.set_sources(sourcesOf(sources)))),
    frame: () =>
      read(
        use(() => handle.frame()),
        asHtml,
      ),
    failure: () => JSON.parse(use(() => handle.failure()) ?? "null") ?? undefined,
    free() {
      if (!isFreed) handle.free();
      isFreed = true;
    },
  };
}

/** Compiles settings once, however often equal ones are passed. */
function keeping<Handle extends { free(): void }>(
  start: () => void,
  compile: (json: string) => Handle,
  empty: string,
): (value: unknown) => Handle {
  const kept: { json: string; handle: Handle }[] = [];
  return (value) => {
    start();
    const json = toJson(value) ?? empty;
    const index = kept.findIndex((entry) => entry.json === json);
    const entry = (index < 0 ? undefined : kept.splice(index, 1)[0]) ?? { json, handle: compile(json) };
    if (kept.unshift(entry) > MAX_KEPT) kept.pop()?.handle.free();
    return entry.handle;
  };
}

export function toJson(settings: unknown): string | undefined {
  if (settings === undefined || settings === null) return undefined;
  if (typeof settings === "string") return settings;
  const json = JSON.stringify(settings);
  if (!json.includes("\\ud")) return json;
  // An excerpt that was cut to a length may end in half a surrogate pair, which UTF-8 cannot carry.
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (it) => (it.length > 2 ? "\ufffd" : it));
}

export function asText(text: unknown): string {
  if (typeof text === "string") return text;
  throw new ClaimdownError("invalid_input", `the text must be a string, not ${typeof text}`);
}

function read(reported: string, asHtml: boolean): Rendered | Parsed {
  const [report, output] = readReport(reported);
  return asHtml ? { html: output, ...report } : { tree: JSON.parse(output), ...report };
}

export function readReport(reported: string): [Report, output: string] {
  const lineEnd = reported.indexOf("\n");
  const [findings, retry, diagnostics]: [Finding[], string | null, Diagnostic[]] = JSON.parse(
    reported.slice(0, lineEnd),
  );
  const report = { findings, retryMessage: retry ?? undefined, restrictedDiagnostics: () => diagnostics };
  return [report, reported.slice(lineEnd + 1)];
}
