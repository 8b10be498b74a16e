// A copy of the shop's pytest suite in a temporary folder, run as its owner would run it.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { XmlDocument } from "libxml2-wasm";
import { assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { installed } from "../support/installed.ts";
import { runCommand } from "../support/mcp.ts";
import { fromSource } from "../support/process.ts";

const PYTHON = installed("python-clients", join(import.meta.dirname, "..", "clients", "python", "requirements.txt"));

export const SUITE = join(import.meta.dirname, "suite");
export const needsPytest = PYTHON.needed;

/** Maps "test_name[build]" to the line of the suite on which the test failed, or to "passed". */
function readOutcomes(junit) {
  using document = XmlDocument.fromString(junit);
  const ran = document.find("//testcase[not(skipped)]").map((test) => {
    const failure = test.get("failure | error");
    const lines = failure && [...failure.content.matchAll(/test_shop\.py:\d+: in \w+\n\s*(.*)/g)];
    return [test.attr("name").value, lines ? lines.at(-1)?.[1] ?? "no line of the suite" : "passed"];
  });
  return Object.fromEntries(ran);
}

export function startProject(serverUrl) {
  const folder = tempFolder();
  const { path } = folder;
  cpSync(SUITE, join(path, "tests"), { recursive: true });

  /** `builds` are described in suite/conftest.py. `wrapper` is the command that runs pytest, if any. */
  async function pytest(builds, { wrapper = [], workers = 0 } = {}) {
    const options = ["--tb=short", "-p", "no:cacheprovider", "--import-mode=importlib", "--junit-xml", "junit.xml"];
    const env = {
      SHOP_BUILDS: JSON.stringify(builds),
      PYTHONDONTWRITEBYTECODE: "1",
      NO_PROXY: "127.0.0.1",
      no_proxy: "127.0.0.1",
    };
    const command = [
      ...wrapper,
      join(PYTHON.folder, "bin", "python"),
      "-m",
      "pytest",
      ...options,
      `-n${workers}`,
      "tests",
    ];
    const { code, stdout, stderr } = await runCommand(command, { cwd: path, env });
    return { code, output: stdout + stderr, outcomes: readOutcomes(await Deno.readTextFile(join(path, "junit.xml"))) };
  }

  return {
    ...folder,
    record: join(path, "appium-record"),
    pytest,
    /** Runs pytest under `mcp-appium run` with these flags. */
    run: (flags, builds, options = {}) =>
      pytest(builds, { wrapper: fromSource("run", "--url", serverUrl, ...flags, "--"), ...options }),
    cli: (...args) => runCommand(fromSource(...args), { cwd: path }),
    async applyPatch(file) {
      const { code, stderr } = await runCommand(["git", "apply", file], { cwd: path });
      assertEquals(code, 0, stderr);
    },
  };
}
