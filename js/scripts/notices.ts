/** The licences of the crates that are compiled into the WASM, which must travel with it. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TARGET } from "./toolchain.js";

interface Crate {
  name: string;
  version: string;
  license: string | null;
  authors: string[];
  manifest_path: string;
  source: string | null;
}

export function notices(): string {
  const options = ["--locked", "--all-features", "--format-version=1", `--filter-platform=${TARGET}`];
  const metadata = execFileSync("cargo", ["metadata", "--manifest-path=../wasm/Cargo.toml", ...options], {
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  const crates = (JSON.parse(metadata).packages as Crate[]).filter((it) => it.source);

  const users = new Map<string, string[]>();
  for (const { name, version, license, authors, manifest_path } of crates) {
    const folder = dirname(manifest_path);
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name))
      .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    if (texts.length === 0) texts.push([`Licensed under ${license}.`, ...authors].join("\n"));
    for (const text of texts) users.set(text, [...(users.get(text) ?? []), `${name} ${version}`]);
  }
  return [...users].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}\n`).join("\n");
}
