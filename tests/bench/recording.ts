import { releaseCommand } from "../../.scripts/release.ts";
import { APP, inSession, startWatch } from "../recorder/on_disk.ts";
import { PICTURE } from "../recorder/screens.ts";
import { tempFolder } from "../support/folder.ts";
import { elementReference, startMock } from "../support/mock.ts";
import { android, widget } from "../support/screens.ts";
import { sleep } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { interleaved, ratio } from "./measure.ts";

// Far quicker than a device, where a session takes many seconds to start, so the recorder's share is overstated.
const COMMAND_MS = 20;
const SESSION_MS = 500;
const [TESTS, TAPS] = [4, 25];

export async function secondGreenRun() {
  const buttons = Array.from({ length: TESTS * TAPS }, (_, i) => widget("Button", { id: `b${i}`, text: `B${i}` }));
  const answers = {
    "POST ~/element": elementReference("e"),
    "POST ~/element/*/click": null,
    "GET ~/context": "NATIVE_APP",
    "GET ~/source": android(buttons),
    "GET ~/appium/settings": {},
    "GET ~/screenshot": PICTURE.toBase64(),
  };
  const slowly = ([route, value]) => [route, () => sleep(COMMAND_MS).then(() => value)];
  await using mock = startMock({ routes: Object.fromEntries(Object.entries(answers).map(slowly)) });
  let sessions = 0;
  mock.on("POST /session", () => sleep(SESSION_MS).then(() => ({ sessionId: `s${++sessions}`, capabilities: APP })));
  mock.on("DELETE ~", null);

  async function suite(url) {
    for (let test = 0; test < TESTS; test++) {
      await inSession(webDriverClient(url), async (session) => {
        for (let i = 0; i < TAPS; i++) await session.click("id", `com.demo:id/b${test * TAPS + i}`);
      });
    }
  }

  // Each run has a recorder of its own, as in CI, which has only the folder to go by.
  using folder = tempFolder();
  const runs = [];
  let earlyReads = 0;
  for (let round = 0; round < 4; round++) {
    await using watch = await startWatch(mock.url, folder.path, releaseCommand());
    const before = mock.seen("GET ~/source").length;
    const times = await interleaved(1, 0, [() => suite(watch.url), () => suite(mock.url)]);
    await watch.end("SIGTERM");
    if (round === 0) continue;
    runs.push(times);
    earlyReads += mock.seen("GET ~/source").length - before - TESTS;
  }
  const [ours, direct] = runs.toSorted(([a, b], [c, d]) => a / b - c / d)[1];
  return [
    ratio("A second green run with --record, against direct", ours, direct, "ms", 1.1),
    { measure: "Its reads of the source before a quit", value: earlyReads, most: 0 },
  ];
}
