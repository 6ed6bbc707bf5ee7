// Builds whatever has changed since the last start. An application that takes claimdown from npm needs none of this.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const LIBRARY = [
  "../../src",
  "../../bindings/src",
  "../../wasm/src",
  "../../js/src",
  "../../js/package.json",
  "package-lock.json",
];

step("npm --prefix ../../js run prepack && npm ci --no-audit --no-fund", LIBRARY, "node_modules/.built-from");
step("npx next build", ["app", "lib", "next.config.ts", "node_modules/.built-from"], ".next/built-from");

function step(command, inputs, stamp) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest(inputs)) return;
  if (spawnSync(command, { shell: true, stdio: "inherit" }).status !== 0) process.exit(1);
  writeFileSync(stamp, digest(inputs));
}

function digest(inputs) {
  const filesIn = (path) =>
    statSync(path).isFile() ? [path] : readdirSync(path).flatMap((name) => filesIn(join(path, name)));
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesIn).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}
