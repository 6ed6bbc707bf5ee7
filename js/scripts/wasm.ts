/** Builds the WASM modules into `src/wasm/`. */

import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { run, TARGET, wasmBindgen, wasmEnvironment } from "./toolchain.js";

/** How a module is built. */
interface Aim {
  profile: string;
  rustc: string[];
  std: string;
  wasmOpt: string[];
}

const SPEED: Aim = { profile: "release", rustc: [], std: "", wasmOpt: ["-O3"] };
const SIZE: Aim = { profile: "small", rustc: [], std: "optimize_for_size", wasmOpt: ["-Oz"] };
/** For modules that format nothing with `Debug`. The skipped passes make code shorter, but pack worse. */
const LEAST_SIZE: Aim = {
  ...SIZE,
  rustc: ["-Zfmt-debug=none"],
  wasmOpt: [
    ...[
      "memory-packing",
      "inlining-optimizing",
      "merge-similar-functions",
      "local-cse",
      "simplify-locals",
    ].map((it) => `--skip-pass=${it}`),
    ...["--low-memory-unused", "--flatten", "--rereloop", "-Oz", "-Oz", "--dealign"],
  ],
};

export const MODULES = [
  { name: "trees", features: "answers", aim: LEAST_SIZE },
  { name: "trees-fast", features: "answers", aim: SPEED },
  { name: "core", features: "writers", aim: LEAST_SIZE },
  { name: "math", features: "math", aim: SIZE },
  { name: "server", features: "server", aim: SPEED },
  // The schema validator is larger than all the rest, so only those who use it compile it.
  { name: "gate", features: "gate", aim: SIZE },
];

export async function buildWasm(isWanted: (name: string) => boolean): Promise<void> {
  const build = builder();
  const tools = resolve("../wasm/target/tools");
  if (isWanted("unpack")) {
    const unpacker = build("unpack", "unpack", LEAST_SIZE).toString("base64");
    writeFileSync("src/wasm/unpack-module.ts", `export const unpacker: string = "${unpacker}";\n`);
    build("pack", "pack", SIZE, tools);
    writeFileSync(join(tools, "package.json"), '{ "type": "module" }\n');
  }
  const { pack } = await load(join(tools, "pack"));
  const { unpack } = await load("src/wasm/unpack");

  for (const { name, features, aim } of MODULES.filter((it) => isWanted(it.name))) {
    const module = build(name, features, aim);
    const packed = Buffer.from(pack(module));
    if (!module.equals(unpack(packed))) throw new Error(`The module ${name} does not unpack to itself.`);
    // Bundlers lose a separate .wasm file. Packed first, the base64 gzips back to the same size.
    const script = `import { unpacker } from "./unpack-module.js";
export const compiled = { unpacker, packed: "${packed.toString("base64")}" };\n`;
    writeFileSync(`src/wasm/${name}-module.ts`, script);
  }
}

async function load(path: string): Promise<Record<"pack" | "unpack", (bytes: Uint8Array) => Uint8Array>> {
  const bindings = await import(pathToFileURL(`${path}.js`).href);
  bindings.initSync({ module: readFileSync(`${path}_bg.wasm`) });
  return bindings;
}

/** Gives a function that writes a module and its bindings into a folder, and returns the module. */
function builder(): (name: string, features: string, aim: Aim, folder?: string) => Buffer {
  const crate = resolve("../wasm");
  const bindgen = wasmBindgen(join(crate, "Cargo.lock"));
  const toolchain = wasmEnvironment();
  const paths = [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), resolve("..")];
  const flags = [
    // A panic in WASM is a trap, and nothing would print its message.
    ...["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none"],
    "-Ctarget-feature=+simd128",
    ...paths.map((path) => `--remap-path-prefix=${path}=`),
  ];

  return (name, features, { profile, rustc, std, wasmOpt }, folder = "src/wasm") => {
    const target = join(crate, "target");
    const options = ["--locked", "--no-default-features", "--features", features, "--profile", profile];
    const places = ["--manifest-path", join(crate, "Cargo.toml"), "--target-dir", target];
    const library = ["-Zbuild-std=std,panic_abort", `-Zbuild-std-features=${std}`];
    const env = {
      ...toolchain,
      RUSTC_BOOTSTRAP: "1",
      CARGO_ENCODED_RUSTFLAGS: [...flags, ...rustc].join("\x1f"),
    };
    run("cargo", ["build", "--target", TARGET, ...options, ...places, ...library], env);

    const built = join(target, TARGET, profile, "claimdown_wasm.wasm");
    run(bindgen, [
      built,
      "--target=web",
      "--omit-default-module-path",
      `--out-dir=${folder}`,
      `--out-name=${name}`,
    ]);
    const file = join(folder, `${name}_bg.wasm`);
    const optimizer = "node_modules/binaryen/bin/wasm-opt";
    run(process.execPath, [
      optimizer,
      file,
      ...wasmOpt,
      "--strip-debug",
      "--strip-producers",
      "--strip-target-features",
      "-o",
      file,
    ]);
    return readFileSync(file);
  };
}
