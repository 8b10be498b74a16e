// Checks that the server's memory does not keep growing over 5,000 tool calls.
import { releaseCommand } from "../../.scripts/release.ts";
import { startServer } from "../support/process.ts";
import { sleep } from "../support/time.ts";
import { drawAppScreenshot, productName, startShop } from "./fixtures.ts";
import { median, ratio, readMemory } from "./measure.ts";

const IDLE_MS = 2000;

const READS = [
  () => ["get_page_source", {}],
  (i) => ["find_elements", { target: `id=missing_${i}` }],
  () => ["suggest_locators", {}],
  (
    i,
  ) => ["check_locators", {
    locators: [`//*[@text="${productName(i)}"]`, `uiautomator=new UiSelector().text("${i}")`],
  }],
  () => ["get_element_info", { target: "id=next" }],
  () => ["suggest_locators", { target: "id=next" }],
  () => ["get_page_source", { format: "raw" }],
];

function chooseCall(i) {
  if (i % 100 === 0) return ["screenshot", { annotate: true }];
  return i % 50 === 1 ? ["tap_element", { target: "id=next" }] : READS[i % READS.length](i);
}

export async function endurance() {
  await using mock = startShop(72);
  mock.on("GET ~/screenshot", drawAppScreenshot().toBase64());
  await using server = await startServer([...releaseCommand(), "--url", mock.url]);
  await sleep(IDLE_MS);
  const idle = readMemory(server);
  await server.ok("connect_to_session");
  const sizes = [];
  for (let i = 0; i < 5000; i++) {
    await server.ok(...chooseCall(i));
    sizes.push(readMemory(server));
    mock.requests.length = 0;
  }
  // Memory varies with each screenshot and garbage collection, so each figure covers the previous hundred calls.
  const upTo = (calls) => sizes.slice(calls - 100, calls);
  const peak = (calls) => Math.max(...upTo(calls));
  return [
    ratio("Peak memory after 5,000 mixed calls, against after 500", peak(5000), peak(500), "MB", 1.2),
    ratio("Memory after 5,000 mixed calls, against idle", median(upTo(5000)), idle, "MB", 2.5),
  ];
}
