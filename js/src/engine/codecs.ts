/** What turns strings into a module's bytes, and its bytes into strings. */

type Codecs = Pick<typeof globalThis, "TextEncoder" | "TextDecoder">;

interface Process {
  versions?: { node?: string };
  getBuiltinModule?(name: string): unknown;
}

/** One of Node's own modules, without an import that a bundler would follow. */
export function builtin<T>(name: string): T | undefined {
  const { process } = globalThis as { process?: Process };
  // Next's edge runtime has the function too, but it throws.
  return process?.versions?.node ? (process.getBuiltinModule?.(name) as T) : undefined;
}

/** Jest's jsdom hides Node's own. */
export const codecs: Codecs = typeof TextEncoder === "function" ? globalThis : (builtin("util") as Codecs);
