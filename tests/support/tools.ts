// Calls the MCP tools inside the test's process, for small tests in which starting a server would take most of the
// time.
import { resolveConfig } from "../../lib/cli/options.ts";
import { Dispatcher } from "../../lib/mcp/dispatcher.ts";
import { auditTests } from "../../lib/mcp/tools/audit.ts";
import { executeTool } from "../../lib/mcp/tools/execute.ts";
import { getTestFailures } from "../../lib/mcp/tools/failures.ts";
import { TOOLS } from "../../lib/mcp/tools/mod.ts";
import { saveScreenTool } from "../../lib/mcp/tools/save.ts";
import { Connections } from "../../lib/session/connect/connections.ts";
import { Focus } from "../../lib/session/focus.ts";
import { fakeClock } from "./clock.ts";
import { startMock } from "./mock.ts";

export function startTools(
  { flags = {}, env = {}, clock = fakeClock(), recorder = undefined, passwords = undefined } = {},
) {
  const config = resolveConfig(flags, (name) => env[name]);
  const tools = [...TOOLS];
  if (recorder || config.record) tools.push(getTestFailures(Promise.resolve(recorder)));
  if (config.record) tools.push(saveScreenTool);
  if (config.tests) tools.push(auditTests(config.tests));
  if (config.allowExecute) tools.push(executeTool);
  const dispatcher = new Dispatcher(tools, config, new Focus(new Connections(config, clock), passwords), clock);
  async function call(name, args = {}, signal = new AbortController().signal) {
    const { content, isError = false } = await dispatcher.call(name, args, signal);
    return { text: content[0].text, image: content[1], isError };
  }
  async function callExpecting(shouldFail, name, args) {
    const { text, isError } = await call(name, args);
    if (isError === shouldFail) return text;
    throw new Error(`${name} ${JSON.stringify(args ?? {})} ${isError ? "failed" : "should have failed"}:\n${text}`);
  }
  return {
    clock,
    call,
    ok: (name, args = undefined) => callExpecting(false, name, args),
    fails: (name, args = undefined) => callExpecting(true, name, args),
    close: () => dispatcher.close(),
    [Symbol.asyncDispose]: () => dispatcher.close(),
  };
}

/** Starts a mock server and the tools. The tools attach to the mock's session unless `connect` is false. */
export async function onMock({ flags, env, clock, connect = true, ...mockOptions } = {}) {
  const mock = startMock(mockOptions);
  const tools = startTools({ flags: { url: `http://127.0.0.1:${mock.port}`, ...flags }, env, clock });
  if (connect) await tools.ok("connect_to_session");
  return {
    ...tools,
    mock,
    async [Symbol.asyncDispose]() {
      await tools.close();
      await mock.stop();
    },
  };
}

export function utf16(text, { bigEndian = false, bom = true } = {}) {
  const units = (bom ? "\ufeff" : "") + text;
  const view = new DataView(new ArrayBuffer(units.length * 2));
  for (let i = 0; i < units.length; i++) view.setUint16(i * 2, units.charCodeAt(i), !bigEndian);
  return new Uint8Array(view.buffer);
}

/** Returns the ref, such as e12, of the first element line in `text` that matches the pattern. */
export function refIn(text, pattern) {
  const line = text.split("\n").find((each) => /^\s*e\d+ /.test(each) && pattern.test(each));
  if (!line) throw new Error(`No element matches ${pattern} in:\n${text}`);
  return line.trim().split(" ")[0];
}
