// "Save my work": all that the browser holds, as files that "Open a file" takes.

import { MAX_FILE } from "../constants.js";

const MOST_LOGGED = 5000;

const sizeOf = (/** @type {unknown} */ value) => new Blob([JSON.stringify(value)]).size;

/**
 * One file, or several if one would be too large to open again.
 * @param {import("./tab.js").Work} work
 * @param {[string, unknown][]} records
 */
export function workFiles({ root, pieces, essential, log }, records) {
  const empty = () => ({ format: "wx+b work", root: "", pieces: {}, log: [], records: {} });
  const lean = Object.fromEntries(essential.map((key) => [key, pieces[key]]));
  // Only undo needs the other pieces.
  const kept = sizeOf([pieces, log]) < MAX_FILE / 2 ? pieces : lean;
  /** @type {{ records: Record<string, unknown> }[]} */
  const files = [Object.assign(empty(), { root, pieces: kept, log: log.slice(0, MOST_LOGGED) })];
  let size = sizeOf(files[0]);
  for (const [name, record] of records) {
    const own = sizeOf([name, record]);
    if (size + own > MAX_FILE) size = sizeOf((files[files.length] = empty()));
    [files[files.length - 1].records[name], size] = [record, size + own];
  }
  return files.map((file) => new Blob([JSON.stringify(file)]));
}
