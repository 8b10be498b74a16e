// A model of how WebdriverIO reads a locator out of one string. It throws where the client might read it otherwise.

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
