// A user's project in a temporary folder, with the real mcp-appium started in it as a client and a shell would.
// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { join } from "node:path";
import { VARIABLES } from "../../lib/cli/options.ts";
import { commandLine } from "../../lib/cli/program.ts";
import { ROOT } from "../release.ts";

export const TESTS = "tests";
export const RECORD = "appium-record";

const EXIT_BAD_USAGE = 2;

// The program needs Deno's own settings, such as where its cache is, but none of the user's settings for us.
const env = Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([name]) => !VARIABLES.includes(name)));

/** One life of the MCP server, and so one run in the record folder. */
export interface Server extends AsyncDisposable {
  /** Where the tests send their requests. */
  recorderUrl: string;
  callTool(name: string, input?: Record<string, unknown>): Promise<string>;
}

function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

export class Project implements Disposable {
  readonly #folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "mcp-appium-demo-" }));
  readonly suiteFile: string = join(this.#folder, TESTS, "shop.js");
  readonly patchFile: string = join(this.#folder, RECORD, "repairs.patch");
  readonly #program: string[];
  /** The same program, with the permission to start the tests. */
  readonly #runner: string[];

  constructor(private readonly appiumUrl: string) {
    Deno.mkdirSync(join(this.#folder, TESTS));
    Deno.copyFileSync(join(import.meta.dirname!, "suite", "shop.js"), this.suiteFile);
    const scope = { read: [this.#folder], write: [join(this.#folder, RECORD)], net: ["127.0.0.1"], env: VARIABLES };
    const program = { form: "checkout", entry: join(ROOT, "main.ts") } as const;
    this.#program = commandLine(program, scope, Deno.execPath());
    this.#runner = commandLine(program, { ...scope, startsTests: true }, Deno.execPath());
  }

  async startServer(): Promise<Server> {
    const port = `${freePort()}`;
    const [command, ...args] = [...this.#program, "--url", this.appiumUrl, "--watch", port, "--record", RECORD];
    const client = new Client({ name: "mcp-appium-demo", version: "1" });
    await client.connect(new StdioClientTransport({ command, args, env, cwd: this.#folder }));

    async function callTool(name: string, input: Record<string, unknown> = {}): Promise<string> {
      const { content, isError } = await client.callTool({ name, arguments: input });
      const [{ text }] = content as { text: string }[];
      if (isError) throw new Error(`${name} failed: ${text}`);
      return text;
    }

    // This answers once the recorder listens.
    await callTool("get_test_failures");
    return { recorderUrl: `http://127.0.0.1:${port}`, callTool, [Symbol.asyncDispose]: () => client.close() };
  }

  /** Resolves to standard output. */
  async runCommand(...words: string[]): Promise<string> {
    const [command, ...args] = [...this.#program, ...words];
    const { code, stdout, stderr } = await new Deno.Command(command, { args, cwd: this.#folder, env, clearEnv: true })
      .output();
    if (code >= EXIT_BAD_USAGE) throw new Error(`${words[0]} failed: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout);
  }

  /** Runs the suite under `mcp-appium run` with these flags. Resolves to all that is printed, and the exit status. */
  async runTests(...flags: string[]): Promise<string> {
    const script = join(import.meta.dirname!, "run_tests.ts");
    const tests = [Deno.execPath(), "run", "-A", "--config", join(ROOT, "deno.json"), script, this.suiteFile];
    const [command, ...args] = [...this.#runner, "run", "--url", this.appiumUrl, ...flags, "--", ...tests];
    const { code, stdout, stderr } = await new Deno.Command(command, { args, cwd: this.#folder, env, clearEnv: true })
      .output();
    const printed = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
    if (code >= EXIT_BAD_USAGE) throw new Error(`run failed: ${printed}`);
    return `${printed}(exit status ${code})`;
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.#folder, { recursive: true });
  }
}
