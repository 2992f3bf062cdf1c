// The rule, and any cells that follow on the same line.
const HEADER = /^x\s*=\s*\d*(?:[\s,]*y\s*=\s*\d*)?[\s,]*(?:rule\s*=\s*(.+?)(?=$|\s+\S*[$!]))?(.*)/i;

// The live cells of a two-state RLE that fits in so many rows and columns, and its rule if it has one.
export function parseRle(text, rows, cols) {
  let lines = text.split(/[\r\n]+/).map((line) => line.trim());
  let rule = lines.find((line) => line.startsWith("#r "))?.slice(3);
  lines = lines.filter((line) => !/^(#|```)/.test(line));
  const header = lines.findIndex((line) => /^x\s*=/i.test(line)); // What stands above it is a title.
  const [, stated, first = ""] = lines[header]?.match(HEADER) ?? [];
  rule = stated ?? rule;
  const body = (first + lines.slice(header + 1).join("")).split("!")[0].replace(/\s/g, "");

  // In Golly's History and Super rules, the odd states are alive.
  const plain = rule?.replace(/history|super/i, "");
  const [dead, alive] = plain === rule ? [/[bB.]/, /[oOA]/] : [/[b.BDFHJLNPRTVX]/, /[oA-X]/];

  const cells = [];
  let [x, y, width, height] = [0, 0, 0, 0];
  for (const [, digits, tag] of body.matchAll(/(\d*)(\D|$)/g)) {
    if (digits + tag === "") break;
    const count = Number(digits || 1);
    if (tag === "$") {
      [x, y] = [0, y + count];
    } else if (dead.test(tag)) {
      x += count;
    } else if (!alive.test(tag)) {
      throw new Error(`that is not a two-state RLE: it has "${tag || digits}"`);
    } else if (x + count > cols || y >= rows) {
      throw new Error(`the pattern is larger than the board, which is ${cols} × ${rows}`);
    } else {
      for (const end = x + count; x < end; ++x) cells.push([x, y]);
      [width, height] = [Math.max(width, x), y + 1];
    }
  }
  if (cells.length === 0) throw new Error("the pattern has no live cell");
  return { cells, width, height, rule: plain };
}
