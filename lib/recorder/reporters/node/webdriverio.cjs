// Tells the recorder when each test of a WebdriverIO worker starts, and how it ends.
//
// The launcher sends each worker a `run` message, whose `args` are merged into the suite's configuration. This file adds
// a beforeSession hook to them. That hook adds a reporter for Mocha and Jasmine, or hooks for Cucumber.
"use strict";

const process = require("node:process");
const { stripVTControlCharacters } = require("node:util");
const { Client, findPlace, neverThrows, relativePath } = require("./client.cjs");

const SUITE_HOOK = /^"(before|after) all" hook/;
const SIGINT_STATUS = 130;

function describeFailure(error) {
  const message = stripVTControlCharacters(String(error?.message ?? error ?? ""));
  return { outcome: "failed", message, ...findPlace(error?.stack) };
}

/** The tests of one worker. Each ends when the next begins, since no event says that an afterEach hook was the last. */
class Tests {
  #client;
  #label;
  #nameCounts = new Map();
  /** The running test: its `name`, and its `outcome` once that is known. */
  current;

  /** A worker's id is "CAPABILITY-SPEC". The same test on a second device is another test, and not a retry. */
  constructor(client, workerId) {
    const capability = Number(workerId.split("-")[0]);
    this.#client = client;
    this.#label = capability > 0 ? ` (capability ${capability + 1})` : "";
  }

  /** Two tests with the same title are numbered, so that they do not look like two attempts of one test. */
  start({ name, ...test }, isRetry = false) {
    this.end();
    const key = JSON.stringify([test.file, test.suite, name]);
    const count = (this.#nameCounts.get(key) ?? 0) + (isRetry ? 0 : 1);
    this.#nameCounts.set(key, count);
    this.current = { name };
    this.#client.send("start", { ...test, name: name + (count > 1 ? ` #${count}` : "") + this.#label });
  }

  forgetNames() {
    this.#nameCounts.clear();
  }

  /** With no outcome, this says that the test's body is over and may have failed. */
  result(result = {}) {
    if (!this.current) return;
    this.current.outcome ??= result.outcome;
    this.#client.send("result", result);
  }

  capture() {
    if (this.current) this.#client.send("capture");
  }

  end(result) {
    if (this.current) this.#client.send("end", result);
    this.current = undefined;
  }
}

/** Returns a handler for each event that Mocha and Jasmine give to WebdriverIO's reporters. */
function createEventHandlers(tests) {
  const suites = [];
  let isRetry = false;

  function start({ title, file, specs }, hook) {
    const spec = specs.length === 1 ? specs[0] : file;
    tests.start({ name: title, suite: suites.join(" "), file: spec && relativePath(spec), hook }, isRetry);
    isRetry = false;
  }

  return {
    "suite:start"({ title }) {
      tests.end();
      suites.push(title);
    },
    "suite:end"() {
      tests.end();
      suites.pop();
    },
    "hook:start"(event) {
      const [title] = SUITE_HOOK.exec(event.title) ?? [];
      if (title) start({ ...event, title }, true);
    },
    "hook:end"({ title, error }) {
      if (SUITE_HOOK.test(title)) tests.end(error ? describeFailure(error) : { outcome: "passed" });
      else if (error) tests.result(describeFailure(error));
    },
    "test:start": (event) => start(event),
    "test:pass": () => tests.result({ outcome: "passed" }),
    "test:fail": ({ error }) => tests.result(describeFailure(error)),
    "test:retry"({ error }) {
      tests.result(describeFailure(error));
      isRetry = true;
    },
    "test:pending"(event) {
      // Mocha does not start a test that is marked as skipped.
      if (tests.current?.name !== event.title || tests.current.outcome) start(event);
      tests.result({ outcome: "skipped" });
    },
    "runner:end": () => tests.end(),
  };
}

function addReporter(config, tests) {
  const handlers = createEventHandlers(tests);
  class McpAppiumReporter {
    isSynchronised = true;
    emit = neverThrows((event, payload) => handlers[event]?.(payload));
  }
  const { reporters } = config;
  if (reporters.length > 0) return void reporters.push(McpAppiumReporter);
  // WebdriverIO adds its dot reporter to an empty list, so ours has to wait for that.
  Object.defineProperty(reporters, "push", {
    configurable: true,
    value(...added) {
      delete reporters.push;
      return reporters.push(...added, McpAppiumReporter);
    },
  });
}

/** Puts a hook ahead of the suite's own hooks, which may close the app. */
function addHook(config, name, hook) {
  config[name] = [neverThrows(hook), ...[config[name] ?? []].flat()];
}

function addTestHooks(config, tests) {
  addHook(config, "afterTest", (_test, _context, { error }) => error && tests.result());
  addHook(config, "afterHook", (_test, _context, { error }) => error && tests.capture());
}

function findScenarioLine({ children }, id) {
  for (const { scenario, rule } of children) {
    const line = scenario?.id === id ? scenario.location.line : rule && findScenarioLine(rule, id);
    if (line) return line;
  }
}

function addScenarioHooks(config, tests) {
  let previousId;
  addHook(config, "beforeScenario", ({ pickle, gherkinDocument: { feature } }) => {
    const line = findScenarioLine(feature, pickle.astNodeIds[0]);
    const test = { name: pickle.name, suite: feature.name, file: relativePath(pickle.uri), line };
    tests.start(test, pickle.id === previousId);
    previousId = pickle.id;
  });
  addHook(config, "afterStep", (_step, _scenario, { error }) => error && tests.result());
  addHook(config, "afterScenario", ({ result: { status, message, exception } }) => {
    if (status === "PASSED") tests.result({ outcome: "passed" });
    else if (status === "SKIPPED" || status === "PENDING") tests.result({ outcome: "skipped" });
    else if (status === "UNDEFINED" && config.cucumberOpts?.ignoreUndefinedDefinitions) {
      tests.result({ outcome: "skipped" });
    } else tests.result(describeFailure({ message: exception?.message ?? message ?? status, stack: message }));
  });
  addHook(config, "afterFeature", () => tests.end());
}

function connect() {
  const client = new Client(process.env.MCP_APPIUM_RECORDER_URL);
  const tests = new Tests(client, process.env.WDIO_WORKER_ID);
  client.startAddingHeaders();
  const endAtExit = (status) => {
    const hasCrashed = status !== 0 && status !== SIGINT_STATUS && !tests.current?.outcome;
    tests.end(hasCrashed ? describeFailure(`The worker exited with status ${status}`) : undefined);
  };
  process.on("exit", neverThrows(endAtExit));
  return tests;
}

function install() {
  let tests;
  let latestConfig;
  // This is called twice for each run, since the arguments are merged twice. In watch mode, a worker has many runs.
  const beforeSession = neverThrows((config) => {
    if (config === latestConfig || !["mocha", "jasmine", "cucumber"].includes(config.framework)) return;
    latestConfig = config;
    tests ??= connect();
    tests.forgetNames();
    if (config.framework === "cucumber") return addScenarioHooks(config, tests);
    addReporter(config, tests);
    addTestHooks(config, tests);
  });
  const amend = neverThrows(({ command, args }) => {
    if (command === "run") args.beforeSession = [beforeSession, ...[args.beforeSession ?? []].flat()];
  });
  // A listener of our own would take the messages that arrive before WebdriverIO listens.
  const { emit } = process;
  process.emit = function (...args) {
    if (args[0] === "message") amend(args[1]);
    return emit.apply(this, args);
  };
}

module.exports = { install };
