// Measures the delay that the recorder's proxy adds to a command: at its own address, and as the forward proxy of `run`.
import { releaseCommand } from "../../.scripts/release.ts";
import { tempFolder } from "../support/folder.ts";
import { elementReference, startMock } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { spawn, startServer } from "../support/process.ts";
import { sleep } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { ratio, timeInterleaved } from "./measure.ts";

export async function proxy() {
  const withDelay = (value) => () => sleep(20).then(() => value);
  await using mock = startMock({
    routes: { "POST ~/element": withDelay(elementReference("e")), "POST ~/element/*/click": withDelay(null) },
  });
  const port = freePort();
  await using server = await startServer([...releaseCommand(), "--url", mock.url, "--watch", String(port)]);
  await server.call("get_test_failures");
  // The command under `run` prints the recorder's address, and lasts until its input closes.
  using folder = tempFolder();
  const folders = ["--record", `${folder.path}/record`, "--tests", folder.path];
  await using run = spawn([...releaseCommand(), "run", ...folders, "--", "sh", "-c", "echo $HTTP_PROXY; cat"]);
  using client = Deno.createHttpClient({ proxy: { url: (await run.read("\n")).trim() } });

  const clients = [
    webDriverClient(`http://127.0.0.1:${port}`),
    webDriverClient(mock.url, { client }),
    webDriverClient(mock.url),
  ];
  const sessions = await Promise.all(clients.map((each) => each.open({ platformName: "Android" })));
  // A click is two commands: the find, and the click itself.
  const times = await timeInterleaved(150, 10, sessions.map((session) => () => session.click("id", "ok")));
  const [watched, forwarded, direct] = times.map((ms) => ms / 2);
  return [
    ratio("A command through the recorder, against direct", watched, direct, "ms", 1.1),
    ratio("A command under `run`, against direct", forwarded, direct, "ms", 1.1),
  ];
}
