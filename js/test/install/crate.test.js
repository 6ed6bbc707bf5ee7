// Installs the crate outside the checkout in each way, and runs its main job.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const checkout = fileURLToPath(new URL("../../..", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "claimdown-"));
after(() => rmSync(home, { recursive: true, force: true }));

// One folder for all, unoptimized, so that each dependency is built once.
const env = {
  ...process.env,
  CARGO_TARGET_DIR: join(home, "target"),
  CARGO_PROFILE_DEV_OPT_LEVEL: "0",
  CARGO_PROFILE_DEV_DEBUG: "false",
};
const run = (command, cwd = home, input = "") =>
  execSync(command, { cwd, env, input, encoding: "utf8", stdio: "pipe" });

// A repository of today's files, since the checkout may be shallow or have changes.
const git = `git --git-dir=repository.git --work-tree="${checkout}" -c user.name=test -c user.email=test@example.com`;
run(`git init -q --bare repository.git && ${git} add -A && ${git} commit -q --no-gpg-sign -m test`);
const repository = pathToFileURL(join(home, "repository.git")).href;

function expectInstall(from) {
  run(`cargo install --locked --debug --force --root . ${from}`);
  assert.match(run("bin/claimdown render", home, "![a](https://evil.example)"), /image not loaded/);
}

test("the packaged crate installs, and carries only its source", () => {
  run("cargo package --locked --no-verify --allow-dirty", checkout);
  const files = run("tar xvzf target/package/claimdown-*.crate --strip-components=1 --one-top-level=crate");
  assert.deepEqual(
    files
      .trim()
      .split("\n")
      .filter((file) => !/\/(src\/|LICENSE|README|Cargo\.|\.cargo_vcs)/.test(file)),
    [],
  );
  expectInstall("--path crate");
});

test("the command installs from a git URL", () => expectInstall(`--git ${repository} claimdown`));

test("the README's program runs on a git dependency, with default features and with none", () => {
  mkdirSync(join(home, "app/src"), { recursive: true });
  const readme = readFileSync(join(checkout, "README.md"), "utf8");
  writeFileSync(join(home, "app/src/main.rs"), /```rust\n(.*?)```/s.exec(readme)[1]);
  for (const hasDefaults of [true, false]) {
    const manifest = `[package]\nname = "app"\nedition = "2024"
      [dependencies]\nclaimdown = { git = "${repository}", default-features = ${hasDefaults} }`;
    writeFileSync(join(home, "app/Cargo.toml"), manifest);
    assert.match(run("cargo run -q", join(home, "app")), /class="cd-cite"/);
  }
});
