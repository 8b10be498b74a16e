// Times the tools that read the screen, each against a simpler way to get the same data.
import { join } from "node:path";
import decode from "@jsquash/png/decode.js";
import { ROOT } from "../support/paths.ts";
import { drawAppScreenshot, drawPhotoScreenshot, productName, startShop } from "./fixtures.ts";
import { ratio, startRelease, timeInterleaved } from "./measure.ts";

/** Real captured screens have a median of about 40 elements; this size errs on the large side. */
const TYPICAL_SCREEN_SIZE = 72;

export async function pageSource() {
  await using mock = startShop(TYPICAL_SCREEN_SIZE);
  await using ours = await startRelease(mock);
  await using bare = await startRelease(mock, [
    Deno.execPath(),
    "run",
    "-A",
    join(ROOT, "tests", "bench", "bare_server.ts"),
  ]);
  const times = await timeInterleaved(300, 30, [ours, bare].map((server) => () => server.ok("get_page_source")));
  mock.requests.length = 0;
  await ours.ok("get_page_source");
  const requests = mock.requests.splice(0).length;
  await ours.ok("tap_element", { target: "id=next" });
  return [
    ratio("get_page_source, against a bare tool", ...times, "ms", 3.5),
    { measure: "WebDriver requests for one get_page_source", value: requests, limit: 2 },
    { measure: "Source reads for a tap that works at once", value: mock.seen("GET ~/source").length, limit: 3 },
  ];
}

export async function oneSuggestion() {
  await using mock = startShop(600);
  await using server = await startRelease(mock);
  const { text } = await server.ok("get_page_source", { target: `//*[*/*[@text="${productName(2)}"]]` });
  const target = /(e\d+) Button/.exec(text)[1];
  const times = await timeInterleaved(60, 10, [
    () => server.ok("suggest_locators", { target }),
    () => server.ok("get_page_source"),
  ]);
  return [ratio("suggest_locators in a 100-row list, against reading it", ...times, "ms", 2)];
}

export async function screenshots() {
  await using mock = startShop(TYPICAL_SCREEN_SIZE);
  await using server = await startRelease(mock);
  const results = [];
  for (
    const [capture, type, limit] of [[drawAppScreenshot(), "image/png", 2.5], [drawPhotoScreenshot(), "image/jpeg", 4]]
  ) {
    mock.on("GET ~/screenshot", Response.json({ value: capture.toBase64() }));
    const { image: { mimeType } } = await server.ok("screenshot");
    if (mimeType !== type) throw new Error(`Expected a reply in ${type}, got ${mimeType}`);
    const times = await timeInterleaved(11, 2, [() => server.ok("screenshot"), () => decode(capture)]);
    results.push(ratio(`screenshot as ${type}, against decoding alone`, ...times, "ms", limit));
  }
  return results;
}
