// Matches every element of a screen with its next version, in which ids are renamed, rows are rewrapped and texts
// differ.
import { matchElement } from "../../lib/compare/elements.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { listScreen } from "./fixtures.ts";
import { median, ratio, timeOnce } from "./measure.ts";

const ROUNDS = 9;

function redesign(source) {
  return source.replaceAll(":id/add", ":id/buy").replaceAll(":id/name", ":id/title")
    .replaceAll("android.widget.LinearLayout", "android.view.ViewGroup").replaceAll(".99", ".49")
    .replace(/Product (\w*a) kit/g, "Product $1 set");
}

/** Each round parses the screens again, outside the timing, so that no comparison comes from a cache. */
async function timeComparison(source) {
  const [baseline, screen] = [source, redesign(source)].map((each) => parseScreen(each));
  return await timeOnce(() => {
    const matched = baseline.elements.filter((old) => matchElement(old, baseline, screen));
    if (matched.length < baseline.elements.length * 0.8) throw new Error("The screens were not matched");
  });
}

export async function comparison() {
  const sources = [1200, 12_000].map((size) => listScreen(size)({ reads: 0, taps: 0 }));
  const times = sources.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, source] of sources.entries()) times[i].push(await timeComparison(source));
  }
  const [small, large] = times.map(median);
  return [ratio("Comparing two screens at 10 times the elements: time", large, small, "ms", 15)];
}
