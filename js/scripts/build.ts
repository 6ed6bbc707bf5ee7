/**
 * Builds the package into `dist/`. `CLAIMDOWN_WASM` says how to build the modules: `standard` (the default),
 * `quick` or `release`, or `keep` for those in `src/wasm/`. Names as arguments build only those modules.
 */

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { build, type OnResolveArgs, type Plugin, transformSync } from "esbuild";
import { run } from "./toolchain.js";
import { buildWasm, FOR_BROWSERS, MODES, MODULES } from "./wasm.js";

const FORMATS = ["esm", "cjs"] as const;
type Format = (typeof FORMATS)[number];

const mode = oneOf([...MODES, "keep"], process.env.CLAIMDOWN_WASM ?? "standard");
const names = process.argv.slice(2).map((name) => oneOf(MODULES, name));
if (mode !== "keep") await buildWasm(mode, names.length > 0 ? names : MODULES);

rmSync("dist", { recursive: true, force: true });
writeStyles();
for (const format of FORMATS) await writeScripts(format);
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
writeModules();
await writeCrateScripts();
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../${licence}`, `dist/${licence}`);
copyFileSync("src/wasm/THIRD-PARTY-LICENSES", "dist/THIRD-PARTY-LICENSES");
const tsc = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json", "--outDir"];
await Promise.all(FORMATS.map((format) => run(process.execPath, [...tsc, `dist/${format}`])));

function oneOf<const T extends string>(allowed: readonly T[], given: string): T {
  const found = allowed.find((it) => it === given);
  if (!found) throw new Error(`"${given}" is not one of ${allowed.join(", ")}.`);
  return found;
}

function read(...paths: string[]): string {
  return paths.map((path) => readFileSync(path, "utf8")).join("");
}

function writeStyles(): void {
  mkdirSync("dist");
  writeFileSync("dist/style.css", read("../src/render/style.css", "../src/render/controls.css"));
  copyFileSync("src/math.css", "dist/math.css");
  const font = "node_modules/@fontsource/stix-two-math";
  copyFileSync(`${font}/files/stix-two-math-latin-400-normal.woff2`, "dist/stix-two-math.woff2");
  copyFileSync(`${font}/LICENSE`, "dist/LICENSE-STIX");
  writeFileSync("dist/style.css.d.ts", "export {};\n");
}

/** File by file, so that each "use client" stays on the module that it marks. */
async function writeScripts(format: Format): Promise<void> {
  const entryPoints = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.d)\.(ts|tsx|js)$/.test(file))
    .map((file) => `src/${file}`);
  const options = {
    outdir: `dist/${format}`,
    format,
    bundle: true,
    target: "es2022",
    jsx: "automatic",
    // Jest cannot run `import()` in CommonJS.
    supported: { "dynamic-import": format === "esm" },
    // The crate's styles come from here, so that a change to them compiles no Rust.
    define: { PAGE_STYLE: JSON.stringify(read("../src/render/style.css", "../src/render/page.css")) },
  } as const;
  await build({ ...options, entryPoints, plugins: [leaveOut(/./, format, dirname)] });
  // Node takes most of a millisecond to load each file. The class of errors must be one for all
  // entries, and the gate stays apart so that a bundler can drop it.
  for (const entry of ["src/server.ts", "src/server/gate.ts"]) {
    const plugins = [leaveOut(/^#|\/(error|server\/gate)\.js$/, format, () => dirname(entry))];
    await build({ ...options, entryPoints: [entry], outbase: "src", plugins });
  }
}

/** Keeps these imports as imports, in a script that goes to the place of `folderOf(importer)`. */
function leaveOut(filter: RegExp, format: Format, folderOf: (importer: string) => string): Plugin {
  const leave = ({ path, importer, kind }: OnResolveArgs) => {
    if (kind === "entry-point") return undefined;
    // The package.json that marks CommonJS hides the package's `imports`.
    const module = format === "cjs" ? /^#module\/(.+)/.exec(path)?.[1] : undefined;
    if (!module && !path.startsWith(".")) return { external: true };
    const file = module ? `src/wasm/${module}.inline.js` : join(dirname(importer), path);
    const route = relative(folderOf(importer), file).replaceAll(sep, "/");
    return { external: true, path: route.startsWith(".") ? route : `./${route}` };
  };
  return { name: "leave-out", setup: ({ onResolve }) => onResolve({ filter }, leave) };
}

/** The forms of `#module/NAME`. Bundlers lose a .wasm file, and workers refuse to compile bytes. */
function writeModules(): void {
  mkdirSync("dist/wasm");
  for (const name of MODULES) {
    copyFileSync(`src/wasm/${name}.wasm`, `dist/wasm/${name}.wasm`);
    for (const [runtime, suffix] of Object.entries({ workerd: "", "edge-light": "?module" })) {
      // Next's sandbox compiles it in another realm, where wasm-bindgen's `instanceof` would fail.
      const script = `import module from "./${name}.wasm${suffix}";
export const compile = () => Object.setPrototypeOf(module, WebAssembly.Module.prototype);
export { compile as compileAhead };\n`;
      writeFileSync(`dist/wasm/${name}.${runtime}.js`, script);
    }
    writeInline(name);
  }
}

function writeInline(name: string): void {
  const gzip = JSON.stringify(readFileSync(`src/wasm/${name}.wasm.gz`, "base64"));
  writeFileSync(`dist/wasm/${name}.gzip.json`, gzip);
  // Both formats share that copy, and read it only when the module starts.
  writeFileSync(`dist/wasm/${name}.cjs`, `exports.gzip = () => require("./${name}.gzip.json");\n`);
  for (const format of FORMATS) {
    const isForPages = FOR_BROWSERS.includes(name);
    const unpacker = format === "esm" ? "#unpack" : `../engine/unpack${isForPages ? "" : "-node"}.js`;
    // What a page loads must need no CommonJS.
    const script = `import { unpack, unpackAhead } from "${unpacker}";
      ${isForPages && format === "esm" ? `const gzip = () => ${gzip};` : `import { gzip } from "../../wasm/${name}.cjs";`}
      export const compile = () => new WebAssembly.Module(unpack(gzip()));
      export const compileAhead = async () => WebAssembly.compile(await unpackAhead(gzip()));`;
    writeFileSync(`dist/${format}/wasm/${name}.inline.js`, transformSync(script, { format }).code);
  }
}

/** A server sends these to its pages as they are, and then needs no JavaScript toolchain. */
async function writeCrateScripts(): Promise<void> {
  const write = (name: string, source: string, code: string) => {
    const script = `// Generated from the npm package's ${source} by its build. Do not edit.\n${code}`;
    if (read(`../src/render/${name}`) !== script) writeFileSync(`../src/render/${name}`, script);
  };
  write("patch.js", "dom/html.ts", transformSync(read("src/dom/html.ts"), { loader: "ts" }).code);
  await build({
    entryPoints: ["src/page.ts"],
    outdir: "dist",
    bundle: true,
    format: "esm",
    target: "es2022",
  });
  write("page.js", "page.ts", read("dist/page.js"));
}
