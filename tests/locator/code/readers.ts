// Models of how two clients read a locator out of one string. Each throws where the client might read it otherwise.

const EXPLICIT =
  /^(id|name|xpath|(?:css selector|(?:partial )?link text|(?:tag|class) name|accessibility id|-android uiautomator|-ios (?:predicate string|class chain))):(.+)/;
const SHORT_FORMS = [
  ["=", "link text"],
  ["*=", "partial link text"],
  ["id=", "id"],
  ["android=", "-android uiautomator"],
  ["~", "accessibility id"],
];

/** WebdriverIO 9's guesses, in its order. */
export function readSelector(selector) {
  const explicit = selector.match(EXPLICIT);
  if (explicit) return { using: explicit[1], value: explicit[2] };
  if (/\.(jpg|jpeg|gif|png|bmp|svg)$/i.test(selector)) throw new Error(`Read as an image file: ${selector}`);
  if (/^(\/|\(|\.\.?\/|\*\/)/.test(selector)) return { using: "xpath", value: selector };
  const short = SHORT_FORMS.find(([prefix]) => selector.startsWith(prefix));
  if (short) return { using: short[1], value: selector.slice(short[0].length) };
  if (/^(#|\.\w|\[data-)/.test(selector) && !/<|^[^[]*=|\][.*]*=/.test(selector)) {
    return { using: "css selector", value: selector };
  }
  throw new Error(`May not be read as CSS: ${selector}`);
}

const ROBOT_PREFIXES = {
  accessibility_id: "accessibility id",
  id: "id",
  name: "name",
  class: "class name",
  xpath: "xpath",
  android: "-android uiautomator",
  predicate: "-ios predicate string",
  chain: "-ios class chain",
  css: "css selector",
};

/** Robot Framework's cell splitting, variables and escapes, then AppiumLibrary's prefix and trimming. */
export function readRobotCell(cell) {
  if (/\s\s|[^\S ]|^[\s#]|\s$/.test(cell)) throw new Error(`Not one cell: ${cell}`);
  const text = cell.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|n ?|.|$)|[$@&%*]\{/g, (found, escape) => {
    if (escape === undefined) throw new Error(`${found} starts a variable: ${cell}`);
    if (/^[xuU]./.test(escape)) return String.fromCodePoint(parseInt(escape.slice(1), 16));
    return { n: "\n", r: "\r", t: "\t" }[escape[0]] ?? escape;
  });
  const [, prefix, value] = text.match(/^(.*?)=\p{White_Space}*(.*?)\p{White_Space}*$/su);
  return { using: ROBOT_PREFIXES[prefix], value };
}
