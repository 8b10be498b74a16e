// Starts a recorder inside the test's process, in front of a mock server, with helpers to read what it recorded.
import { elementReference, startMock, webDriverError } from "../support/mock.ts";
import { explainRecord } from "../../lib/recorder/diagnose/explain.ts";
import { Recorder } from "../../lib/recorder/recorder.ts";
import { detailLines, headline } from "../../lib/report/text/recorder/record.ts";
import { fakeClock } from "../support/clock.ts";
import { webDriverClient } from "../support/webdriver.ts";

export const CAPABILITIES = { platformName: "Android", "appium:automationName": "UiAutomator2" };
export const SCREENSHOT = btoa("screenshot");

/** A find succeeds if its locator's value is in the set `present`. That value is also the id of the element found. */
export function startRig({ options = {}, clock = fakeClock(), ...mockOptions } = {}) {
  const present = new Set(["ok"]);
  const findOne = ({ body }) =>
    present.has(body.value) ? elementReference(body.value) : webDriverError(404, "no such element");
  const findAll = ({ body }) => present.has(body.value) ? [elementReference(body.value)] : [];
  const routes = {
    "GET ~/screenshot": SCREENSHOT,
    "POST ~/element": findOne,
    "POST ~/elements": findAll,
    "POST ~/element/*/element": findOne,
    "POST ~/execute/sync": null,
    "POST ~/actions": null,
  };
  const mock = startMock({ ...mockOptions, routes: { ...routes, ...mockOptions.routes } });
  const recorder = new Recorder(mock.url, 0, { clock, ...options });
  const url = recorder.listen();
  const client = webDriverClient(url);
  /** The records in memory: likely failures first, then newest first. */
  const recorded = () =>
    recorder.listFailures().toReversed().sort((a, b) => (b.grade === "likely") - (a.grade === "likely"))
      .map((failure) => failure.recorded);
  return {
    recorded,
    mock,
    clock,
    recorder,
    url,
    present,
    open: (capabilities = CAPABILITIES) => client.open(capabilities),
    screenOf: (index = 0) => recorded()[index].screen(),
    captures: () => mock.seen("GET ~/source").length,
    headlines: () => recorded().map(({ record }) => headline(record)),
    async explained(index = 0) {
      const explanation = await explainRecord(recorded()[index]);
      return [headline(explanation.record), ...detailLines(explanation)].join("\n");
    },
    async [Symbol.asyncDispose]() {
      recorder.close();
      await recorder.writer?.idle();
      await mock.stop();
    },
  };
}

/** Resolves to the WebDriver error of a command that must fail. */
export function failing(command) {
  return command.then(() => Promise.reject(new Error("Expected the command to fail")), ({ error }) => error);
}

/** Looks for an id that must not be found. */
export const miss = (session, value) => failing(session.find("id", value));
