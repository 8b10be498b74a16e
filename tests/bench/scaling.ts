import { nameOf, startShop } from "./fixtures.ts";
import { median, memoryOf, ratio, startRelease, timed } from "./measure.ts";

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

async function costAt(size, [, tool, args, fixedMs]) {
  await using mock = startShop(size);
  await using server = await startRelease(mock);
  const idle = memoryOf(server);
  const times = [];
  for (let i = 0; i < 9; i++) times.push(await timed(() => server.ok(tool, args)) - fixedMs);
  return { ms: median(times.slice(2)), megabytes: memoryOf(server, "VmHWM") - idle };
}

export async function scaling() {
  const results = [];
  for (const operation of OPERATIONS) {
    const [small, large] = [await costAt(1200, operation), await costAt(12_000, operation)];
    results.push(
      ratio(`${operation[0]} at 10 times the elements: time`, large.ms, small.ms, "ms", 15),
      ratio(`${operation[0]} at 10 times the elements: memory above idle`, large.megabytes, small.megabytes, "MB", 10),
    );
  }
  return results;
}
