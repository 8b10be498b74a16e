// Runs scripted tests through a recorder, on screens that a test builds. Locators are matched with libxml2.
import { XmlDocument } from "libxml2-wasm";
import { REPORTER_PATH } from "../../lib/recorder/endpoint.ts";
import { inSession, startFolder } from "../recorder/on_disk.ts";
import { PICTURE } from "../recorder/screens.ts";
import { toXPath } from "./app/server.ts";
import { elementReference, webDriverError } from "../support/mock.ts";

/** An element's handle is its position in the document, which `generation` makes different from an earlier one. */
function match({ source, generation }, locator) {
  using document = XmlDocument.fromString(source);
  const all = document.find("//*");
  return document.find(toXPath(locator))
    .map((found) => elementReference(`${generation}-${all.findIndex((each) => each.isSameNode(found))}`));
}

/** `show` sets the screen. `next` lists the screens that the following taps lead to. */
function simulateDevice({ mock, clock }) {
  const device = {
    source: "",
    generation: 0,
    next: [],
    /** The screens that the following reads of the source give. The last one stays. */
    afterReads: [],
    mock,
    clock,
    show(source, ...next) {
      Object.assign(device, { source, next });
    },
    reads: () => mock.seen("GET ~/source").length,
  };
  const findOne = ({ body }) => match(device, body)[0] ?? webDriverError(404, "no such element");
  mock.on("POST ~/element", findOne);
  mock.on("POST ~/element/*/element", findOne);
  mock.on("POST ~/elements", ({ body }) => match(device, body));
  mock.on("POST ~/element/*/elements", ({ body }) => match(device, body));
  mock.on("POST ~/element/*/click", () => void (device.source = device.next.shift() ?? device.source));
  mock.on("POST ~/element/*/value", null);
  mock.on("GET ~/element/*/text", "Total: 13");
  mock.on("GET ~/screenshot", PICTURE.toBase64());
  mock.on("GET ~/source", () => {
    const { source } = device;
    device.source = device.afterReads.shift() ?? source;
    return source;
  });
  return device;
}

/** Runs one test, and reports it as a reporter would. It fails if `body` throws a WebDriver error or returns false. */
async function runTest(rig, device, body, name) {
  const report = async (event, outcome) => {
    const message = JSON.stringify({ event, id: name, name, outcome });
    const headers = { "content-type": "application/json" };
    await (await fetch(`${rig.url}${REPORTER_PATH}`, { method: "POST", headers, body: message })).text();
  };
  let outcome = "failed";
  await report("start");
  await inSession(rig, async (session) => {
    try {
      if (await body(session, device) !== false) outcome = "passed";
    } finally {
      await report("result", outcome);
    }
  });
  await report("end", outcome);
  return outcome;
}

/** A record folder. `record` and `heal` each make one run of the given tests, and resolve to their outcomes. */
export function startRuns() {
  const folder = startFolder();
  async function run(heal, tests) {
    const outcomes = [];
    await folder.run(async (rig) => {
      const device = simulateDevice(rig);
      for (const [i, test] of tests.entries()) outcomes.push(await runTest(rig, device, test, `test ${i + 1}`));
    }, { options: { heal } });
    return outcomes;
  }
  return { ...folder, record: (...tests) => run(false, tests), heal: (...tests) => run(true, tests) };
}
