/** What turns strings into a module's bytes, and its bytes into strings. */

type Codecs = Pick<typeof globalThis, "TextEncoder" | "TextDecoder">;

/** One of Node's own modules, without an import that a bundler would follow. */
export function builtin<T>(name: string): T | undefined {
  return (globalThis as { process?: { getBuiltinModule?(name: string): T } }).process?.getBuiltinModule?.(
    name,
  );
}

/** Jest's jsdom hides Node's own. */
export const codecs: Codecs = typeof TextEncoder === "function" ? globalThis : (builtin("util") as Codecs);
