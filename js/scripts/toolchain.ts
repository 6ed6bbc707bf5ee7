/** Finds or installs what the WASM build needs. Nothing is installed into the checkout. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
/** The oldest Rust with a WASM standard library on conda-forge that builds the crate. */
const CONDA_RUST = "1.96.0";

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "claimdown");

export function run(command: string, args: string[], env: NodeJS.ProcessEnv = process.env): void {
  execFileSync(command, args, { stdio: "inherit", env });
}

/** The command's output, or nothing if it is missing or fails. */
function output(command: string, ...args: string[]): string {
  const result = spawnSync(command, args, { encoding: "utf8", timeout: 300_000 });
  return result.status === 0 ? result.stdout.trim() : "";
}

/** An environment in which `cargo` can build for WASM. */
export function wasmEnvironment(): NodeJS.ProcessEnv {
  const hasTarget = () => existsSync(output("rustc", "--print", "target-libdir", "--target", TARGET));
  const conda = join(cache, "rust-wasm");
  const hasConda = existsSync(join(conda, "lib/rustlib", TARGET));
  if (!hasTarget() && !hasConda) output("rustup", "target", "add", TARGET);
  if (hasTarget()) return process.env;
  if (!hasConda) {
    if (!output("micromamba", "--version")) {
      throw new Error(
        `Rust has no ${TARGET} target. Run \`rustup target add ${TARGET}\`, or install micromamba.`,
      );
    }
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    run("micromamba", ["create", "-y", "-q", "-p", conda, "-c", "conda-forge", ...packages]);
  }
  return { ...process.env, PATH: join(conda, "bin") + delimiter + process.env.PATH };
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
