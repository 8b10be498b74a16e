// Asks a driver for every locator that the product suggests on the open screen, and compares the answers.
import { runCli } from "../support/mcp.ts";
import { readElements } from "./elements.ts";

/** The allowed difference between rectangles, because each driver rounds fractions of a point differently. */
const TOLERANCE = 1;
const MAX_READS = 5;

const formatRect = ({ x, y, width, height }) => `${x},${y} ${width}x${height}`;

/** The rows of `locators live --json`. */
export async function readSuggestions(url, ...flags) {
  const { code, stdout, stderr } = await runCli(["locators", "live", "--json", "--url", url, ...flags]);
  if (code !== 0) throw new Error(stderr.trim());
  return JSON.parse(stdout);
}

/** `locators live` reads the screen itself. Reading before and after it shows whether the screen changed. */
async function readStillScreen(url, session) {
  for (let read = 0; read < MAX_READS; read++) {
    const before = await readElements(session);
    const rows = await readSuggestions(url);
    const after = await readElements(session);
    if (before.length === after.length) return { rows, before };
  }
  throw new Error(`The screen changed during each of ${MAX_READS} reads. Open one that holds still.`);
}

async function findDisagreement(session, { using, value }, element) {
  const ids = await session.findAll(using, value);
  if (ids.length !== 1) return `the driver found ${ids.length} elements`;
  if (ids[0] === element.id) return undefined;
  // A toast has no rectangle.
  const ours = await element.rect();
  const theirs = ours && await session.get(`/element/${ids[0]}/rect`);
  const isSame = !ours || ["x", "y", "width", "height"].every((key) => Math.abs(ours[key] - theirs[key]) <= TOLERANCE);
  return isSame ? undefined : `the driver found the element at ${formatRect(theirs)}, not at ${formatRect(ours)}`;
}

/**
 * Resolves to one result for each locator. A `problem` counts as a disagreement only if `changed` is false, which means
 * that the element did not change during the check.
 */
export async function checkConformance(url, session) {
  const { rows, before } = await readStillScreen(url, session);
  const results = [];
  for (const { ref, node, locators } of rows) {
    for (const locator of locators) {
      const problem = await findDisagreement(session, locator, before[node]).catch((failure) => {
        if (!failure.error || failure.error === "invalid session id") throw failure;
        return `the driver answered ${failure.message.split("\n")[0]}`;
      });
      const now = problem && (await readElements(session))[node];
      const changed = !!problem && (now?.markup !== before[node].markup || now?.id !== before[node].id);
      results.push({ ref, ...locator, problem, changed });
    }
  }
  return results;
}
