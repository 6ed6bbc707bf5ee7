import { readFileSync } from "node:fs";
import type { Source } from "../dist/esm/index.js";

export interface Sample {
  text: string;
  sources?: Source[];
}

/** The JSONL files that `CORPUS` names, separated by spaces. */
export function corpora(): [string, Sample[]][] {
  const paths = process.env.CORPUS?.split(/\s+/).filter(Boolean);
  if (!paths?.length) throw new Error('Set CORPUS to JSONL files of answers, each line {"text": "..."}.');
  const read = (path: string) => readFileSync(path, "utf8").trimEnd().split("\n");
  return paths.map((path) => [path, read(path).map((line) => JSON.parse(line))]);
}
