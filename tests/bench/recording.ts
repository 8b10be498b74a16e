// Measures how much `--record` slows down a passing suite once its baselines have been saved.
import { releaseCommand } from "../../.scripts/release.ts";
import { APP, inSession, startWatch } from "../recorder/on_disk.ts";
import { PICTURE } from "../recorder/screens.ts";
import { tempFolder } from "../support/folder.ts";
import { elementReference, startMock } from "../support/mock.ts";
import { android, widget } from "../support/screens.ts";
import { sleep } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { ratio, timeInterleaved } from "./measure.ts";

// A real device is far slower than this, so the benchmark overstates the recorder's share of the time.
const COMMAND_MS = 20;
const SESSION_MS = 500;
const TESTS = 4;
const TAPS = 25;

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
  const withDelay = ([route, value]) => [route, () => sleep(COMMAND_MS).then(() => value)];
  await using mock = startMock({ routes: Object.fromEntries(Object.entries(answers).map(withDelay)) });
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

  // Each run starts a new recorder, as in CI, so only the record folder carries over. The first run saves the
  // baselines.
  using folder = tempFolder();
  const runs = [];
  let extraReads = 0;
  for (let round = 0; round < 4; round++) {
    await using watch = await startWatch(mock.url, folder.path, releaseCommand());
    const before = mock.seen("GET ~/source").length;
    const times = await timeInterleaved(1, 0, [() => suite(watch.url), () => suite(mock.url)]);
    await watch.end("SIGTERM");
    if (round === 0) continue;
    runs.push(times);
    extraReads += mock.seen("GET ~/source").length - before - TESTS;
  }
  const [ours, direct] = runs.toSorted(([a, b], [c, d]) => a / b - c / d)[1];
  return [
    ratio("A second green run with --record, against direct", ours, direct, "ms", 1.1),
    { measure: "Its reads of the source before a quit", value: extraReads, limit: 0 },
  ];
}
