// What differs between runtimes: see `imports` in package.json.

/** A module, inline or as a file that a worker's bundler has compiled. The build writes these. */
declare module "#module/*" {
  export function compile(): WebAssembly.Module;
  export function compileAhead(): WebAssembly.Module | Promise<WebAssembly.Module>;
}

declare module "#unpack" {
  export const { unpack, unpackAhead }: typeof import("./unpack.js");
}
