// The server on bare pipes, for what a well-behaved client never does.
import { childEnv, DENO_ARGS } from "./mcp.ts";

export function spawnRaw(args = [], env = {}, [program, ...programArgs] = [Deno.execPath(), ...DENO_ARGS]) {
  const child = new Deno.Command(program, {
    args: [...programArgs, ...args],
    env: childEnv(env),
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "inherit",
  }).spawn();
  const input = child.stdin.getWriter();
  const output = child.stdout.getReader();
  const decoder = new TextDecoder();
  let buffered = "";
  let lastId = 0;

  const write = (line) => input.write(new TextEncoder().encode(`${line}\n`));
  async function send(method, params = {}) {
    const id = ++lastId;
    await write(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return id;
  }
  /** The next message, or undefined at the end. Any line that is not JSON throws. */
  async function next(beforeEachRead = undefined) {
    while (!buffered.includes("\n")) {
      await beforeEachRead?.();
      const { value, done } = await output.read();
      if (done) return buffered ? JSON.parse(buffered) : undefined;
      buffered += decoder.decode(value, { stream: true });
    }
    const line = buffered.slice(0, buffered.indexOf("\n"));
    buffered = buffered.slice(line.length + 1);
    return JSON.parse(line);
  }
  async function request(method, params = undefined) {
    await send(method, params);
    return await next();
  }
  return {
    child,
    write,
    send,
    next,
    request,
    initialize: () =>
      request("initialize", {
        protocolVersion: "2025-06-18",
        capabilities: {},
        clientInfo: { name: "raw", version: "0" },
      }),
    call: async (name, args = {}) => (await request("tools/call", { name, arguments: args })).result,
    endInput: () => input.close(),
    stopReading: () => output.cancel(),
    async [Symbol.asyncDispose]() {
      await input.close().catch(() => {});
      await output.cancel().catch(() => {});
      await child.status;
    },
  };
}
