// What the package ships can be opened and checked with standard tools.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { read } from "./support.js";

const folder = fileURLToPath(new URL("..", import.meta.url));

test("the manual's command unpacks each inline module to the .wasm file beside it", () => {
  const [, command] = /```sh\n(grep .*?) \| sha256sum/.exec(read("docs/node.md"));
  for (const name of ["browser", "math", "server", "gate"]) {
    const unpacked = execSync(command.replaceAll("browser", name), { cwd: folder, maxBuffer: 1 << 26 });
    assert.ok(unpacked.equals(readFileSync(`${folder}/dist/wasm/${name}.wasm`)), name);
    const imports = WebAssembly.Module.imports(new WebAssembly.Module(unpacked));
    // wasm-bindgen's own helpers, and the seed of the gate's hash tables.
    const harmless = /^__wbindgen_|^__wbg___wbindgen_|^__wbg_getRandomValues_/;
    assert.deepEqual(
      imports.filter((it) => !harmless.test(it.name)),
      [],
    );
  }
});

test("the repository's manifest is the package's: run `npm run manifest` if it is not", () => {
  const [own, root] = ["js/package.json", "package.json"].map((path) => JSON.parse(read(path)));
  for (const key of Object.keys(own).filter((it) => !/^(scripts|devDependencies|imports|files)$/.test(it)))
    assert.equal(JSON.stringify(root[key])?.replaceAll("./js/dist/", "./dist/"), JSON.stringify(own[key]));
});

test("the browser's module has not grown: one innocent call can bring in 15 KB of tables", () => {
  const bytes = Buffer.from(JSON.parse(read("js/dist/wasm/browser.gzip.json")), "base64").length;
  assert.ok(bytes < 260_000, `${bytes} bytes gzipped; a quick build is larger`);
});
