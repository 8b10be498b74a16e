// Counts the reads of the page source that heals cost, on a flow with a broken locator on each of its screens.
import { Recorder } from "../../lib/recorder/recorder.ts";
import { CAPABILITIES, startShop } from "../heal/app/server.ts";
import { PASSWORD } from "../heal/app/shop.ts";
import { HARMLESS } from "../heal/app/switches.ts";
import { tempFolder } from "../support/folder.ts";
import { webDriverClient } from "../support/webdriver.ts";

/** Each step finds an element, and then types into it or taps it. */
const FLOW = [
  ["id", "email", "ada@example.com"],
  ["id", "credential", PASSWORD],
  ["id", "sign_in"],
  ["xpath", '//*[@text="Backpack"]'],
  ["xpath", '//android.widget.Button[@text="Add to cart"]'],
  ["id", "open_cart"],
  ["id", "checkout"],
  ["xpath", '//*[@text="Place order"]'],
  ["id", "confirmation"],
];

/** Runs the flow once. Resolves to the reads during each healed find, and during an immediate repeat of each find. */
async function runFlow(shop, folder, switches) {
  const countReads = () => shop.requests.filter((request) => request === "GET source").length;
  using recorder = new Recorder(shop.url, 0, { folder, heal: true });
  const session = await webDriverClient(recorder.listen()).open({ ...CAPABILITIES, "shop:switches": switches });
  await session.post("/timeouts", { implicit: 5000 });
  const reads = { ofHeals: [], ofRepeats: 0 };
  for (const [using, value, text] of FLOW) {
    const start = countReads();
    await session.find(using, value);
    const afterFirst = countReads();
    const element = await session.find(using, value);
    if (afterFirst > start) reads.ofHeals.push(afterFirst - start);
    reads.ofRepeats += countReads() - afterFirst;
    await session.post(`/element/${element}/${text ? "value" : "click"}`, { text });
  }
  await session.quit();
  await recorder.stop();
  return reads;
}

export async function readsOfHeals() {
  await using shop = startShop();
  using folder = tempFolder();
  await runFlow(shop, folder.path, []);
  const { ofHeals, ofRepeats } = await runFlow(shop, folder.path, HARMLESS);
  if (ofHeals.length === 0) throw new Error("Nothing was healed");
  const detail = `${ofHeals.reduce((sum, reads) => sum + reads)} reads for ${ofHeals.length} heals`;
  return [
    { measure: "Reads of the source for one heal, at most", value: Math.max(...ofHeals), limit: 2, detail },
    { measure: "Reads of the source for repeats of healed finds", value: ofRepeats, limit: 0 },
  ];
}
