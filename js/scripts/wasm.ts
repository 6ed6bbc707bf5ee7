/** Builds the WASM modules into `src/wasm/`. */

import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { run, TARGET, wasmBindgen, wasmEnvironment } from "./toolchain.js";

export const MODULES = [
  { name: "core", features: "answers", profile: "small", level: "-Oz" },
  { name: "math", features: "math", profile: "small", level: "-Oz" },
  { name: "server", features: "server", profile: "release", level: "-O3" },
  // The schema validator is larger than all the rest, so only those who use it compile it.
  { name: "gate", features: "gate", profile: "small", level: "-Oz" },
];

export function buildWasm(): void {
  const crate = resolve("../wasm");
  const bindgen = wasmBindgen(join(crate, "Cargo.lock"));
  // Panic messages would otherwise carry the builder's paths into the package.
  const remapped = [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), resolve("..")];
  const flags = remapped.map((path) => `--remap-path-prefix=${path}=`).join("\x1f");
  const env = { ...wasmEnvironment(), CARGO_ENCODED_RUSTFLAGS: flags };

  for (const { name, features, profile, level } of MODULES) {
    // A folder each, so that neither other features nor another compiler cause a rebuild.
    const folder = join(crate, "target", name);
    const options = ["--locked", "--no-default-features", "--features", features, "--profile", profile];
    const places = ["--manifest-path", join(crate, "Cargo.toml"), "--target-dir", folder];
    run("cargo", ["build", "--target", TARGET, ...options, ...places], env);

    const built = join(folder, TARGET, profile, "claimdown_wasm.wasm");
    run(bindgen, [
      built,
      "--target=web",
      "--omit-default-module-path",
      "--out-dir=src/wasm",
      `--out-name=${name}`,
    ]);
    const file = `src/wasm/${name}_bg.wasm`;
    const wasmOpt = "node_modules/binaryen/bin/wasm-opt";
    run(process.execPath, [wasmOpt, file, level, "--strip-debug", "--strip-producers", "-o", file]);

    // Bundlers lose a separate .wasm file. Deflated first, the base64 gzips to the same size.
    const packed = deflateRawSync(readFileSync(file), { level: 9, memLevel: 9 }).toString("base64");
    const module = `export const compiled: string | WebAssembly.Module = "${packed}";\n`;
    writeFileSync(`src/wasm/${name}-module.ts`, module);
  }
}
