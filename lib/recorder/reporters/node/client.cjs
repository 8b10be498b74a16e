// Sends test events to the recorder, and adds the test and the line of code to WebdriverIO's requests. It needs Node 18,
// and no package. See docs/reporters.md in mcp-appium for the protocol.
//
// WebdriverIO does not wait for a reporter, and runs its hooks all at once. So `send` blocks the process until the
// recorder has answered, while a thread makes the request. That way no teardown can change the screen before its capture.
"use strict";

const { randomUUID } = require("node:crypto");
const diagnostics = require("node:diagnostics_channel");
const path = require("node:path");
const process = require("node:process");
const { fileURLToPath } = require("node:url");
const { isMainThread, parentPort, Worker, workerData } = require("node:worker_threads");

/** The recorder answers `start` at once. It may have to capture the screen before it answers another event. */
const START_MS = 10_000;
const CAPTURE_MS = 60_000;
const MAX_MESSAGE_LENGTH = 20_000;
const STACK_FRAMES = 100;
/** A test may change the working directory, so the one in which the suite started is kept. */
const ROOT = process.cwd();

/** Keeps a fault of the reporter from reaching the suite. */
function neverThrows(work) {
  return (...args) => {
    try {
      work(...args);
    } catch {
      // The report will have less in it.
    }
  };
}

/** Returns the path from the working directory, with forward slashes. `file` is a path or a file URL. */
function relativePath(file) {
  const absolute = file.startsWith("file:") ? fileURLToPath(file) : path.resolve(ROOT, file);
  return path.relative(ROOT, absolute).split(path.sep).join("/");
}

/** Returns the file and line of a stack's first frame that is the suite's own code. */
function findPlace(stack = "") {
  for (const frame of stack.split("\n")) {
    const [, named, line] = /^\s+at (?:async )?(?:.*? \()?((?:file:|\/|[A-Z]:\\).*):(\d+):\d+\)?$/i.exec(frame) ?? [];
    if (!named || /[\\/]node_modules[\\/]/.test(named)) continue;
    const file = relativePath(named.replace(/\?invalidateCache=.*/, ""));
    if (!file.startsWith(`${relativePath(__dirname)}/`)) return { file, line: Number(line) };
  }
}

function findCaller() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = STACK_FRAMES;
  const error = new Error();
  Error.stackTraceLimit = limit;
  return findPlace(error.stack);
}

function readHeader({ headers }, name) {
  // undici holds a request's headers as a flat list, or before version 6 as one text.
  const parts = Array.isArray(headers) ? headers : headers.split(/: |\r\n/);
  const at = parts.findIndex((part, i) => i % 2 === 0 && part.toLowerCase() === name);
  return at < 0 ? "" : parts[at + 1];
}

/** Reports the tests of one process. They run one at a time, so they share one id. */
class Client {
  #id = randomUUID();
  #url;
  #thread;
  /** The number of the latest event that the recorder has answered. */
  #answered = new Int32Array(new SharedArrayBuffer(4));
  #sent = 0;
  #hasGivenUp = false;

  constructor(url) {
    this.#url = new URL(url);
    const workerData = { url: `${url.replace(/\/$/, "")}/mcp-appium/tests`, answered: this.#answered };
    // With no environment, the thread loads none of the suite's own preloads, and uses no proxy.
    this.#thread = new Worker(__filename, { workerData, env: {}, execArgv: [] });
    this.#thread.on("error", () => this.#hasGivenUp = true).unref();
  }

  /** Sends an event, and blocks until the reply. After a `start` that gets no reply, nothing more is sent. */
  send(event, { message, ...fields } = {}) {
    if (this.#hasGivenUp) return;
    const body = JSON.stringify({ event, id: this.#id, message: message?.slice(0, MAX_MESSAGE_LENGTH), ...fields });
    const number = ++this.#sent;
    this.#thread.postMessage({ number, body });
    for (let answered; (answered = Atomics.load(this.#answered, 0)) < number;) {
      if (Atomics.wait(this.#answered, 0, answered, event === "start" ? START_MS : CAPTURE_MS) === "timed-out") {
        this.#hasGivenUp = event === "start";
        return;
      }
    }
  }

  startAddingHeaders() {
    diagnostics.subscribe(
      "undici:request:create",
      neverThrows(({ request }) => {
        if (!readHeader(request, "user-agent").startsWith("webdriver/") || !this.#isRecorded(request.origin)) return;
        request.addHeader("x-mcp-appium-test", this.#id);
        const place = findCaller();
        if (place) request.addHeader("x-mcp-appium-place", encodeURIComponent(`${place.file}:${place.line}`));
      }),
    );
  }

  /** Follows WebdriverIO's own rule for using a proxy. */
  #isRecorded(origin) {
    const { protocol, hostname, port } = new URL(origin);
    if (protocol !== "http:") return false;
    if (port === this.#url.port && [this.#url.hostname, "localhost"].includes(hostname)) return true;
    const { HTTP_PROXY, NO_PROXY = "" } = process.env;
    const isExempt = NO_PROXY.split(/[\s,;]+/).some((ending) => ending !== "" && hostname.endsWith(ending));
    return !!HTTP_PROXY && new URL(HTTP_PROXY).host === this.#url.host && !isExempt;
  }
}

/** The thread's side of `send`. Any reply, and any error, lets the suite go on. */
function serveEvents({ url, answered }) {
  const http = require("node:http");
  parentPort.on("message", ({ number, body }) => {
    const options = { method: "POST", agent: false, headers: { "Content-Type": "application/json" } };
    http.request(url, options, (response) => response.resume()).on("error", () => {}).on("close", () => {
      Atomics.store(answered, 0, Math.max(number, Atomics.load(answered, 0)));
      Atomics.notify(answered, 0);
    }).end(body);
  });
}

if (!isMainThread && workerData?.answered) serveEvents(workerData);

module.exports = { Client, findPlace, neverThrows, relativePath };
