// Measures the delay that the recorder's proxy adds to a command.
import { releaseCommand } from "../../.scripts/release.ts";
import { tempFolder } from "../support/folder.ts";
import { elementReference, startMock } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { startServer } from "../support/process.ts";
import { sleep } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { ratio, timeInterleaved } from "./measure.ts";

export async function proxy() {
  const withDelay = (value) => () => sleep(20).then(() => value);
  await using mock = startMock({
    routes: { "POST ~/element": withDelay(elementReference("e")), "POST ~/element/*/click": withDelay(null) },
  });
  const port = freePort();
  using folder = tempFolder();
  await using server = await startServer([
    ...releaseCommand(),
    "--url",
    mock.url,
    "--watch",
    String(port),
    "--record",
    folder.path,
  ]);
  await server.call("get_test_failures");
  const sessions = await Promise.all(
    [`http://127.0.0.1:${port}`, mock.url].map((url) => webDriverClient(url).open({ platformName: "Android" })),
  );
  // A click is two commands: the find, and the click itself.
  const times = await timeInterleaved(150, 10, sessions.map((session) => () => session.click("id", "ok")));
  return [ratio("A command through the recorder, against direct", ...times.map((ms) => ms / 2), "ms", 1.1)];
}
