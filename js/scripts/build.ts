/** Builds the package into `dist/`. `--wasm=trees,core` rebuilds only those modules, and `--wasm=` none. */

import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildSync, transformSync } from "esbuild";
import { notices } from "./notices.js";
import { run } from "./toolchain.js";
import { buildWasm, MODULES } from "./wasm.js";

const { wasm } = parseArgs({ options: { wasm: { type: "string" } } }).values;
await buildWasm((name) => wasm?.split(",").includes(name) ?? true);
rmSync("dist", { recursive: true, force: true });

const isForNodeEsm = (name: string) => name.includes("trees-fast");
const everywhere = MODULES.filter(({ name }) => !isForNodeEsm(name));

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => /(?<!\.d)\.(ts|tsx|js)$/.test(file))
  .map((file) => `src/${file}`);

// File by file, so that each "use client" stays on the module that it marks.
for (const format of ["esm", "cjs"] as const) {
  const entryPoints = sources.filter((path) => format === "esm" || !isForNodeEsm(path));
  // Jest cannot run `import()` in CommonJS.
  const supported = { "dynamic-import": format === "esm" };
  buildSync({ entryPoints, outdir: `dist/${format}`, format, supported, target: "es2022", jsx: "automatic" });
}
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
// That file hides the package's `imports`, so CommonJS gets the build that suits browsers too.
const session = "dist/cjs/react/session.js";
writeFileSync(session, readFileSync(session, "utf8").replace("#trees", "../engine/trees.js"));

// Workers refuse to compile bytes, and import the module instead.
cpSync("dist/esm", "dist/workerd", { recursive: true, filter: (path) => !isForNodeEsm(path) });
for (const { name } of everywhere) {
  copyFileSync(`src/wasm/${name}_bg.wasm`, `dist/workerd/wasm/${name}.wasm`);
  writeFileSync(
    `dist/workerd/wasm/${name}-module.js`,
    `export { default as compiled } from "./${name}.wasm";\n`,
  );
}
for (const { name } of [...everywhere, { name: "unpack" }]) {
  // Jest's jsdom has no TextEncoder, which the bindings need as they load.
  const bindings = `dist/cjs/wasm/${name}.js`;
  const codecs = 'globalThis.TextEncoder ? globalThis : process.getBuiltinModule("util")';
  writeFileSync(
    bindings,
    `const { TextEncoder, TextDecoder } = ${codecs};\n${readFileSync(bindings, "utf8")}`,
  );
}

for (const format of ["esm", "cjs"]) {
  run(process.execPath, [
    "node_modules/typescript/bin/tsc",
    "-p",
    "tsconfig.build.json",
    "--outDir",
    `dist/${format}`,
  ]);
}
// A Rust server sends this to its pages, and then needs no JavaScript toolchain.
const patchScript = transformSync(readFileSync("src/dom/html.ts", "utf8"), { loader: "ts" }).code;
const generated = `// Generated from the npm package's dom/html.ts by its build. Do not edit.\n${patchScript}`;
if (readFileSync("../src/render/patch.js", "utf8") !== generated)
  writeFileSync("../src/render/patch.js", generated);

copyFileSync("../src/render/style.css", "dist/style.css");
writeFileSync("dist/style.css", readFileSync("src/controls.css"), { flag: "a" });
writeFileSync("dist/style.css.d.ts", "export {};\n");
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../${licence}`, `dist/${licence}`);
writeFileSync("dist/THIRD-PARTY-LICENSES", notices());
