// Measures the HTML report of a build with 200 failures, each with its own screen and phone-sized screenshot.
import { Buffer } from "node:buffer";
import { releaseCommand } from "../../.scripts/release.ts";
import { chunk } from "../image/images.ts";
import { startFolder } from "../recorder/on_disk.ts";
import { tap } from "../recorder/screens.ts";
import { runTest } from "../report/html_builds.ts";
import { drawAppScreenshot, drawPhotoScreenshot, listScreen } from "./fixtures.ts";
import { readMemory } from "./measure.ts";

const FAILURES = 200;
const SCREEN_SIZE = 110;
/** One screenshot in this many is like a photo, which compresses badly. */
const PHOTO_EVERY = 10;
const PNG_END_BYTES = 12;

/** Adds a comment to a PNG, so that it is another file, which the report must decode and embed by itself. */
function withComment(png, comment) {
  const parts = [png.subarray(0, -PNG_END_BYTES), chunk("tEXt", `Comment\0${comment}`), png.subarray(-PNG_END_BYTES)];
  return new Uint8Array(Buffer.concat(parts));
}

/** Records a green run for the baselines, and then a run in which each test's button has another id. */
async function recordFailures(folder) {
  const screen = listScreen(SCREEN_SIZE);
  const [app, photo] = [drawAppScreenshot(), drawPhotoScreenshot()];
  for (const isRed of [false, true]) {
    await folder.run(async (rig) => {
      for (let i = 0; i < FAILURES; i++) {
        const source = screen({ reads: i, taps: i }).replace("id/next", `id/${isRed ? "onward" : "next"}${i}x`);
        const screenshot = isRed ? withComment(i % PHOTO_EVERY === 0 ? photo : app, i) : undefined;
        // One character outside Latin-1 makes V8 hold the whole page at two bytes a character.
        await runTest(rig, `pays ${i} €`, { source, screenshot }, (session) => tap(session, `next${i}x`));
      }
    });
  }
}

/** The process cannot end while its output is unread, so its peak memory is read as the output arrives. */
async function measureReport(path) {
  const [program, ...args] = [...releaseCommand(), "report", path, "--format", "html"];
  const start = performance.now();
  const child = new Deno.Command(program, { args, stdout: "piped" }).spawn();
  const chunks = [];
  let megabytes;
  for await (const bytes of child.stdout) {
    megabytes ??= readMemory(child, "VmHWM");
    chunks.push(bytes);
  }
  if (!(await child.status).success) throw new Error("The report failed");
  return { page: Buffer.concat(chunks), megabytes, seconds: (performance.now() - start) / 1000 };
}

export async function htmlReport() {
  using folder = startFolder();
  await recordFailures(folder);
  const { page, megabytes, seconds } = await measureReport(folder.path);
  const screenshots = page.toString("latin1").match(/<image /g)?.length;
  if (screenshots !== FAILURES) throw new Error(`The page has ${screenshots} of the ${FAILURES} screenshots`);
  const measure = `The HTML report of ${FAILURES} failures`;
  return [
    { measure: `${measure}: peak memory, MB`, value: megabytes, limit: 300, detail: `made in ${seconds.toFixed(1)} s` },
    { measure: `${measure}: size, MB`, value: page.length / 1e6, limit: 25, detail: `${screenshots} screenshots` },
  ];
}
