/** MathML for `<Answer>`, `<AnswerTree>` and `createView`, loaded only by those who import it. */

import { prepare, starter } from "./engine/start.js";
import type { MathConverter } from "./tree/markup.js";
import { initSync, mathml } from "./wasm/math.js";
import { compiled } from "./wasm/math-module.js";

const start = starter(initSync, compiled);
prepare(start);

/** Pass it as the `math` option. Where WASM cannot start, formulas stay TeX. */
export const math: MathConverter = (tex, isDisplay) => {
  try {
    start();
  } catch {
    return undefined;
  }
  return JSON.parse(mathml(tex, isDisplay)) ?? undefined;
};
