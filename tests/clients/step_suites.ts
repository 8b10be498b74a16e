// Puts the lines of get_steps, unedited, into one test of each client, and runs it on a new session.
import { tempFolder } from "../support/folder.ts";
import { installServer } from "../support/install.ts";
import { runCommand } from "../support/mcp.ts";
import { needsJavaClient, needsPythonClient, runJUnit, runPytest, runRobot } from "./suites.ts";

const indented = (lines) => lines.replace(/^/gm, "    ");

const inSuite = (run, file, write) => async (lines, session) => {
  using suite = tempFolder({ [file]: write(indented(lines)) });
  return await run(suite.path, session);
};

const junit = (lines) => `
import io.appium.java_client.*;
import org.openqa.selenium.By;

class FlowTest {
  @org.junit.jupiter.api.Test void flow() throws Exception {
    AppiumDriver driver = support.AppiumSession.open();
    try {\n${lines}\n    } finally { driver.quit(); }
  }
}`;

const robot = (lines) => `
*** Settings ***
Resource         appium_session.resource
Test Setup       Open Session
Test Teardown    Close Application

*** Test Cases ***
Flow\n${lines}
`;

async function runWebdriverio(lines, session) {
  // Many lines are too long for a command line, so they go in a file.
  using folder = tempFolder();
  const file = folder.write("run.json", JSON.stringify({ ...session, lines }));
  const script = ["run", "-A", "--quiet", "--frozen", "run_lines.ts", file];
  const options = { cwd: await installServer("webdriverio"), env: { NO_PROXY: "127.0.0.1,localhost" } };
  const { code, stdout, stderr } = await runCommand([Deno.execPath(), ...script], options);
  return { code, output: stdout + stderr };
}

/** The keys are the names of syntaxes. Each `run(lines, { url, capabilities })` resolves to { code, output }. */
export const STEP_CLIENTS = {
  python: {
    needed: needsPythonClient,
    run: inSuite(runPytest, "test_flow.py", (lines) => `def test_flow(driver):\n${lines}\n`),
  },
  java: { needed: needsJavaClient, run: inSuite(runJUnit, "FlowTest.java", junit) },
  webdriverio: { run: runWebdriverio },
  robot: { needed: needsPythonClient, run: inSuite(runRobot, "flow.robot", robot) },
};
