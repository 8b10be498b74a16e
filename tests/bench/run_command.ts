// Measures how much `run` adds to a passing pytest suite on a slow device, once the suite's baselines have been saved.
import { join } from "node:path";
import { releaseCommand } from "../../.scripts/release.ts";
import { APP } from "../recorder/on_disk.ts";
import { button, label, PICTURE } from "../recorder/screens.ts";
import { PLAIN_ENV, PYTHON } from "../run_command/support.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { elementReference, startMock } from "../support/mock.ts";
import { android } from "../support/screens.ts";
import { sleep } from "../support/time.ts";
import { ratio, timeInterleaved } from "./measure.ts";

const MS = { source: 800, screenshot: 500, command: 100, session: 5000 };
const TESTS = 5;
/** Each test taps through this many screens of its own. */
const SCREENS = 4;
const ROUNDS = 3;

const suiteFor = (url) =>
  `import pytest
from appium import webdriver
from appium.options.android import UiAutomator2Options

@pytest.fixture
def driver():
    with webdriver.Remote("${url}", options=UiAutomator2Options()) as opened:
        yield opened

@pytest.mark.parametrize("flow", range(${TESTS}))
def test_flow(driver, flow):
    for step in range(${SCREENS}):
        driver.find_element("id", f"com.demo:id/next_{flow}_{step}").click()
`;

function startDevice() {
  const mock = startMock();
  const on = (route, ms, answer) => mock.on(route, () => sleep(ms).then(answer));
  let sessions = 0;
  let step = 0;
  on("POST /session", MS.session, () => {
    step = 0;
    return { sessionId: `s${++sessions}`, capabilities: APP };
  });
  on("GET ~/source", MS.source, () => {
    const name = `${(sessions - 1) % TESTS}_${step}`;
    return android(label(`title_${name}`, `Screen ${name}`, 100), button(`next_${name}`, "Next", 300));
  });
  on("GET ~/screenshot", MS.screenshot, () => PICTURE.toBase64());
  on("POST ~/element", MS.command, () => elementReference("e"));
  on("POST ~/element/*/click", MS.command, () => void step++);
  on("GET ~/context", MS.command, () => "NATIVE_APP");
  on("GET ~/appium/settings", MS.command, () => ({}));
  on("DELETE ~", MS.command, () => null);
  return mock;
}

export async function runCommandOverhead() {
  await using mock = startDevice();
  using folder = tempFolder({ "test_flows.py": suiteFor(mock.url) });
  const pytest = [join(PYTHON.folder, "bin", "pytest"), "-q"];
  const wrapped = [...releaseCommand(), "run", "--url", mock.url, "--", ...pytest];

  /** Resolves to the number of requests that the device got. */
  async function runSuite(command) {
    const before = mock.requests.length;
    const { code, stdout, stderr } = await runCommand(command, { cwd: folder.path, env: PLAIN_ENV });
    if (code !== 0 || stderr.includes("No WebDriver session")) throw new Error(stdout + stderr);
    return mock.requests.length - before;
  }

  await runSuite(wrapped);
  const requests = [0, 0];
  const [ours, direct] = await timeInterleaved(
    ROUNDS,
    0,
    [wrapped, pytest].map((command, i) => async () => {
      const count = await runSuite(command);
      requests[i] += count;
    }),
  );
  return [
    ratio("A second green pytest run under `run`, against direct", ours, direct, "ms", 1.03),
    { measure: "Its requests of our own to the device", value: requests[0] - requests[1], limit: 0 },
  ];
}
