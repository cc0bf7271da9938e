const NAME_WIDTH = 21;
const CELL_WIDTH = 12;

/** @param {string} name @param {string[]} cells */
function printLine(name, cells) {
  const line = name.padEnd(NAME_WIDTH) + cells.map((cell) => cell.padStart(CELL_WIDTH)).join("");
  console.log(line.trimEnd());
}

/** A function that prints a row at once, with the column names above the first. */
export function tablePrinter() {
  let hasHeading = false;
  return (/** @type {string} */ name, /** @type {Record<string, string | number>} */ figures) => {
    if (!hasHeading) printLine("", Object.keys(figures));
    hasHeading = true;
    printLine(name, Object.values(figures).map(String));
  };
}
