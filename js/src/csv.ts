/** CSV for `<Answer>`. Its WASM is loaded when a table is first saved. */

import type { CsvWriter } from "./react/props.js";

/** Pass it as the `csv` prop. */
export const csv: CsvWriter = async (text, options) =>
  (await import("./engine/browser.js")).tablesAsCsv(text, options);
