// Runs the product (source, bundle or executable) with direct access to its pipes. Use this in place of the SDK's
// client when a test needs the exit status, or has to send a malformed message.
import { buildCommand, DENO_ARGS } from "./mcp.ts";

/** A process is killed after this long, so that a hang cannot block the whole run. */
const DEADLINE_MS = 180_000;

export const fromSource = (...args) => [Deno.execPath(), ...DENO_ARGS, ...args];

export function spawn(command, options = {}) {
  const child = buildCommand(command, options, "piped").spawn();
  const input = child.stdin.getWriter();
  const output = child.stdout.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  let stderr = "";
  let lastId = 0;
  const collected = (async () => {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) stderr += text;
  })();
  function kill(signal) {
    try {
      child.kill(signal);
    } catch {
      // It has already exited.
    }
  }
  const deadline = setTimeout(kill, options.deadlineMs ?? DEADLINE_MS, "SIGKILL");
  const exited = child.status.finally(() => clearTimeout(deadline));

  /** Reads standard output up to and including `ending`. Without `ending`, reads until the output closes. */
  async function read(ending = undefined, beforeEachRead = undefined) {
    while (ending === undefined || !unread.includes(ending)) {
      await beforeEachRead?.();
      const { value, done } = await output.read();
      if (done) break;
      unread += decoder.decode(value, { stream: true });
    }
    const taken = ending && unread.includes(ending) ? unread.slice(0, unread.indexOf(ending) + ending.length) : unread;
    unread = unread.slice(taken.length);
    return taken;
  }
  const write = (line) => input.write(new TextEncoder().encode(`${line}\n`)).catch(() => {});
  const send = (method, params = {}) => write(JSON.stringify({ jsonrpc: "2.0", id: ++lastId, method, params }));

  /** Resolves to the next JSON-RPC message, or undefined once the output has closed. Throws if a line is not JSON. */
  async function next(beforeEachRead = undefined) {
    const line = await read("\n", beforeEachRead);
    return line ? JSON.parse(line) : undefined;
  }

  async function request(method, params = {}) {
    await send(method, params);
    const message = await next();
    if (!message) throw new Error(`The server ended before it answered ${method}:\n${(await end()).stderr}`);
    if (message.error) throw new Error(`${method} failed: ${message.error.message}`);
    return message.result;
  }

  async function call(name, args = {}) {
    const { content: [{ text }, image], isError = false } = await request("tools/call", { name, arguments: args });
    return { text, image, isError };
  }

  /** Ends the process with `signal`, or else by closing its input. Resolves to its exit code and its unread output. */
  async function end(signal = undefined) {
    if (signal) kill(signal);
    else await input.close().catch(() => {});
    const [stdout, { code }] = await Promise.all([read(), exited, collected]);
    return { code, stdout, stderr };
  }

  return {
    pid: child.pid,
    exited,
    stderr: () => stderr,
    ...{ read, write, send, next, request, call, end },
    async ok(name, args = {}) {
      const reply = await call(name, args);
      if (reply.isError) throw new Error(`${name} failed:\n${reply.text}`);
      return reply;
    },
    endInput: () => input.close(),
    stopReading: () => output.cancel(),
    [Symbol.asyncDispose]: () => end(),
  };
}

/** Starts a server and initializes it. */
export async function startServer(command, options = {}) {
  const server = spawn(command, options);
  const clientInfo = { name: "mcp-appium-tests", version: "0.0.0" };
  const hello = await server.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  await server.write(JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }));
  return { ...server, hello };
}
