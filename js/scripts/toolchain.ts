/** Finds or installs what the WASM build needs. Nothing is installed into the checkout. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
/** Pinned, because rebuilding the standard library takes unstable flags. */
const RUST = "1.96.0";

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "claimdown");

export function run(command: string, args: string[], env: NodeJS.ProcessEnv = process.env): void {
  execFileSync(command, args, { stdio: "inherit", env });
}

/** The command's output, or nothing if it is missing or fails. */
function output(command: string, ...args: string[]): string {
  const result = spawnSync(command, args, { encoding: "utf8", timeout: 300_000 });
  return result.status === 0 ? result.stdout.trim() : "";
}

/** An environment in which `cargo` is that Rust, with the source of its standard library. */
export function wasmEnvironment(): NodeJS.ProcessEnv {
  const conda = join(cache, "rust-wasm");
  if (!existsSync(join(conda, "lib/rustlib/src"))) {
    const parts = ["--profile=minimal", "--component=rust-src", `--target=${TARGET}`, "--no-self-update"];
    const hasSource = () =>
      existsSync(join(output("rustup", "run", RUST, "rustc", "--print", "sysroot"), "lib/rustlib/src"));
    if (!hasSource()) output("rustup", "toolchain", "install", RUST, ...parts);
    if (hasSource()) return withPath(dirname(output("rustup", "which", "cargo", "--toolchain", RUST)));
    if (!output("micromamba", "--version"))
      throw new Error(
        `The WASM build needs Rust ${RUST}. Install rustup or micromamba, and it will fetch it.`,
      );
    const packages = ["rust", "rust-src", `rust-std-${TARGET}`].map((name) => `${name}=${RUST}`);
    run("micromamba", ["create", "-y", "-q", "-p", conda, "-c", "conda-forge", ...packages]);
  }
  return withPath(join(conda, "bin"));
}

function withPath(folder: string): NodeJS.ProcessEnv {
  return { ...process.env, PATH: folder + delimiter + process.env.PATH };
}

/** The wasm-bindgen command, whose version must be that of the crate in `lockFile`. */
export function wasmBindgen(lockFile: string): string {
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(lockFile, "utf8"))?.[1];
  const root = join(cache, `wasm-bindgen-${version}`);
  const installed = join(root, "bin/wasm-bindgen");
  const found = ["wasm-bindgen", installed].find(
    (it) => output(it, "--version") === `wasm-bindgen ${version}`,
  );
  if (found) return found;
  // An unoptimized build is ready minutes sooner, and runs for only a second.
  const options = ["--locked", "--debug", "--bin", "wasm-bindgen", "--root", root];
  run("cargo", ["install", `wasm-bindgen-cli@${version}`, ...options]);
  return installed;
}
