// Checks that time and memory grow about linearly with the number of elements on the screen.
import { productName, startShop } from "./fixtures.ts";
import { ratio, readMemory, startRelease, timeInterleaved } from "./measure.ts";

/** A tap pauses this long on a screen of any size. The pause is subtracted, or it would make the ratio look better. */
const TAP_PAUSE_MS = 250;

const CHECKS = Array.from({ length: 10 }, (_, i) => [
  `id=add_button_${i}`,
  `accessibility_id=${productName(i * 7).toUpperCase()}`,
  `xpath=//*[@text="${productName(i * 9)}"]`,
  `xpath=//*[@resource-id="com.demo:id/row"][.//*[@text="${productName(i * 11)}s"]]//android.widget.Button`,
  `uiautomator=new UiSelector().text("${productName(i * 13)}")`,
]).flat();

const OPERATIONS = [
  ["Tree", "get_page_source", {}, 0],
  ["Whole-screen suggestions", "suggest_locators", {}, 0],
  ["50 checks", "check_locators", { locators: CHECKS }, 0],
  ["Effect diff", "tap_element", { target: "id=next" }, TAP_PAUSE_MS],
];

/** The two sizes take turns, so that a change in the machine's speed affects both. */
async function measureBothSizes([, tool, args, fixedMs]) {
  await using smallShop = startShop(1200);
  await using largeShop = startShop(12_000);
  await using small = await startRelease(smallShop);
  await using large = await startRelease(largeShop);
  const servers = [small, large];
  const idle = servers.map((server) => readMemory(server));
  const times = await timeInterleaved(7, 2, servers.map((server) => () => server.ok(tool, args)));
  return servers.map((server, i) => ({ ms: times[i] - fixedMs, megabytes: readMemory(server, "VmHWM") - idle[i] }));
}

export async function scaling() {
  const results = [];
  for (const operation of OPERATIONS) {
    const [small, large] = await measureBothSizes(operation);
    results.push(
      ratio(`${operation[0]} at 10 times the elements: time`, large.ms, small.ms, "ms", 15),
      ratio(`${operation[0]} at 10 times the elements: memory above idle`, large.megabytes, small.megabytes, "MB", 10),
    );
  }
  return results;
}
