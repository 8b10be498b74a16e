import { nameOf, startShop } from "./fixtures.ts";
import { interleaved, memoryOf, ratio, startRelease } from "./measure.ts";

/** A tap waits this long between its last two reads, whatever the screen's size; leaving it in would flatter the ratio. */
const TAP_PAUSE_MS = 250;

const CHECKS = Array.from({ length: 10 }, (_, i) => [
  `id=add_button_${i}`,
  `accessibility_id=${nameOf(i * 7).toUpperCase()}`,
  `xpath=//*[@text="${nameOf(i * 9)}"]`,
  `xpath=//*[@resource-id="com.demo:id/row"][.//*[@text="${nameOf(i * 11)}s"]]//android.widget.Button`,
  `uiautomator=new UiSelector().text("${nameOf(i * 13)}")`,
]).flat();

const OPERATIONS = [
  ["Tree", "get_page_source", {}, 0],
  ["Whole-screen suggestions", "suggest_locators", {}, 0],
  ["50 checks", "check_locators", { locators: CHECKS }, 0],
  ["Effect diff", "tap_element", { target: "id=next" }, TAP_PAUSE_MS],
];

/** The two sizes take turns, so that a change in the machine's speed falls on both. */
async function costsOf([, tool, args, fixedMs]) {
  await using smallShop = startShop(1200);
  await using largeShop = startShop(12_000);
  await using small = await startRelease(smallShop);
  await using large = await startRelease(largeShop);
  const servers = [small, large];
  const idle = servers.map((server) => memoryOf(server));
  const times = await interleaved(7, 2, servers.map((server) => () => server.ok(tool, args)));
  return servers.map((server, i) => ({ ms: times[i] - fixedMs, megabytes: memoryOf(server, "VmHWM") - idle[i] }));
}

export async function scaling() {
  const results = [];
  for (const operation of OPERATIONS) {
    const [small, large] = await costsOf(operation);
    results.push(
      ratio(`${operation[0]} at 10 times the elements: time`, large.ms, small.ms, "ms", 15),
      ratio(`${operation[0]} at 10 times the elements: memory above idle`, large.megabytes, small.megabytes, "MB", 10),
    );
  }
  return results;
}
