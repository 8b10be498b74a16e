// Runs the product in a child process, as its users do: as an MCP server on stdio, or as a command.
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ROOT } from "./paths.ts";

/** The arguments that make `deno` run the product, from any working directory. */
export const DENO_ARGS = ["run", "-A", "--config", join(ROOT, "deno.json"), join(ROOT, "main.ts")];

/** Returns a child's environment without the developer's MCP_APPIUM_* settings, which could point at a real device. */
export function childEnv(extra = {}) {
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !/^MCP_APPIUM_/i.test(name));
  return { ...Object.fromEntries(inherited), NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", ...extra };
}

export async function startMcp({ args = [], env = {}, cwd = ROOT } = {}) {
  const transport = new StdioClientTransport({
    command: Deno.execPath(),
    args: [...DENO_ARGS, ...args],
    env: childEnv(env),
    cwd,
    stderr: "pipe",
  });
  let stderr = "";
  transport.stderr.setEncoding("utf8").on("data", (chunk) => stderr += chunk);

  const client = new Client({ name: "mcp-appium-tests", version: "0.0.0" });
  const protocolErrors = [];
  const exited = Promise.withResolvers();
  client.onerror = (error) => protocolErrors.push(error);
  client.onclose = exited.resolve;
  try {
    await client.connect(transport);
  } catch (cause) {
    await client.close();
    throw new Error(`The MCP server did not start:\n${stderr}`, { cause });
  }

  /** `options` are the SDK's request options: signal, onprogress, timeout. */
  async function call(name, args = undefined, options = undefined) {
    const { content, isError = false } = await client.callTool({ name, arguments: args }, undefined, options);
    const text = content.filter(({ type }) => type === "text").map((block) => block.text).join("\n");
    const images = content.filter(({ type }) => type === "image")
      .map(({ data, mimeType }) => ({ data, mimeType, bytes: Uint8Array.fromBase64(data) }));
    return { text, isError, images };
  }

  async function callExpecting(shouldFail, name, args) {
    const { text, isError } = await call(name, args);
    if (isError === shouldFail) return text;
    throw new Error(`${name} ${JSON.stringify(args ?? {})} ${isError ? "failed" : "should have failed"}:\n${text}`);
  }

  async function close() {
    await client.close();
    await exited.promise;
  }

  return {
    client,
    pid: transport.pid,
    /** Holds an error for each line of standard output that was not JSON-RPC. */
    protocolErrors,
    exited: exited.promise,
    get stderr() {
      return stderr;
    },
    call,
    ok: (name, args = undefined) => callExpecting(false, name, args),
    fails: (name, args = undefined) => callExpecting(true, name, args),
    close,
    [Symbol.asyncDispose]: close,
  };
}

export function buildCommand([program, ...args], { env = {}, cwd = undefined }, stdin) {
  const streams = { stdin, stdout: "piped", stderr: "piped" };
  return new Deno.Command(program, { args, env: childEnv(env), clearEnv: true, cwd, ...streams });
}

export async function runCommand(command, options = {}) {
  const { code, stdout, stderr } = await buildCommand(command, options, "null").output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

export function runCli(args, { env = {}, cwd = ROOT } = {}) {
  return runCommand([Deno.execPath(), ...DENO_ARGS, ...args], { env, cwd });
}
