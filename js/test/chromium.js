import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The program that the environment's `variable` names, or else one on the PATH. */
export function find(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`No ${names[0]} found. Install it, or set ${variable} to its path.`);
  return found;
}

/** A Chromium that can resolve no name. */
export function launch() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({
    executablePath,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

const TYPES = { js: "text/javascript", css: "text/css" };

/** Serves `file(path)` on loopback, and records each path asked for. `?csp=` sets the policy. */
export async function serve(file) {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const body = file(pathname);
    requests.push(pathname);
    if (searchParams.has("csp")) response.setHeader("content-security-policy", searchParams.get("csp"));
    response.writeHead(body === undefined ? 404 : 200, {
      "content-type": `${TYPES[pathname.split(".").pop()] ?? "text/html"}; charset=utf-8`,
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
