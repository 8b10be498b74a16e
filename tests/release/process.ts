// Runs any form of the product. The SDK's client hides the exit status and ends a server by signal, so this speaks JSON-RPC itself.
import { join } from "node:path";
import { bundle } from "../../.scripts/bundle.ts";
import { tempFolder } from "../support/folder.ts";
import { commandOf, runCommand } from "../support/mcp.ts";

const DEADLINE_MS = 180_000;

let built;

/** Built once for a test file, outside the checkout. */
export function freshBundle() {
  if (!built) {
    const folder = tempFolder();
    addEventListener("unload", folder[Symbol.dispose]);
    built = bundle(join(folder.path, "mcp-appium.js"));
  }
  return built;
}

/** For a step of a test's set-up. Resolves to standard output. */
export async function mustRun(command, options = {}) {
  const { code, stdout, stderr } = await runCommand(command, options);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}

async function* linesOf(stream) {
  let rest = "";
  for await (const text of stream.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop();
    yield* lines;
  }
}

/** Starts a server and initializes it. A line of standard output that is not JSON fails the request that meets it. */
export async function startServer(command, options = {}) {
  const child = commandOf(command, options, "piped").spawn();
  const input = child.stdin.getWriter();
  const lines = linesOf(child.stdout);
  const stderr = new Response(child.stderr).text();
  const kill = (signal = "SIGKILL") => {
    try {
      child.kill(signal);
    } catch {
      // It has already exited.
    }
  };
  const deadline = setTimeout(kill, DEADLINE_MS);
  const exited = child.status.finally(() => clearTimeout(deadline));
  const send = (message) =>
    input.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)).catch(() => {});
  let lastId = 0;

  async function request(method, params = {}) {
    await send({ id: ++lastId, method, params });
    const { value, done } = await lines.next();
    if (done) throw new Error(`The server ended before it answered ${method}:\n${await stderr}`);
    const { result, error } = JSON.parse(value);
    if (error) throw new Error(`${method} failed: ${error.message}`);
    return result;
  }

  async function call(name, args = {}) {
    const { content: [{ text }, image], isError = false } = await request("tools/call", { name, arguments: args });
    return { text, image, isError };
  }

  const clientInfo = { name: "mcp-appium-tests", version: "0.0.0" };
  const hello = await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  await send({ method: "notifications/initialized" });
  return {
    hello,
    request,
    call,
    async ok(name, args = {}) {
      const reply = await call(name, args);
      if (reply.isError) throw new Error(`${name} failed:\n${reply.text}`);
      return reply;
    },
    /** By a signal, or else by end of input. */
    async end(signal = undefined) {
      if (signal) kill(signal);
      else await input.close();
      return { code: (await exited).code, stderr: await stderr };
    },
    async [Symbol.asyncDispose]() {
      await input.close().catch(() => {});
      await Promise.all([exited, stderr, Array.fromAsync(lines)]);
    },
  };
}
