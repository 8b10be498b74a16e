// Writes docs/report.png: the HTML report of the demo's red run, as Chromium draws it. CHROME_BIN names the browser.
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { Phone, rectOf, type View } from "./demo/phone.ts";
import { Project, RECORD, TESTS } from "./demo/project.ts";
import { RENAMES, WRONG_PRICE } from "./demo/update.ts";
import { ROOT } from "./release.ts";

const PICTURE = join(ROOT, "docs", "report.png");
const PHONE_SIZE = "1080,2400";
const PICTURE_SIZE = "1100,1262";

const APP_STYLE = `body { margin: 0; font: 48px sans-serif; color: #1a2130 }
  div { position: absolute; display: flex; align-items: center; box-sizing: border-box }
  .Button { justify-content: center; border-radius: 60px; background: #1d4fc4; color: white }
  .ImageButton { border-radius: 50%; background: #dfe3e9 }
  .EditText { padding: 40px; border-radius: 24px; background: #f1f3f6; color: #5a6577 }
  .LinearLayout { border-bottom: 4px solid #dfe3e9 }
  .CheckBox::before { content: ""; width: 44px; height: 44px; margin-right: 30px; border: 6px solid }`;

async function takeScreenshot(html: string, size: string): Promise<Uint8Array> {
  const folder = await Deno.makeTempDir({ prefix: "mcp-appium-picture-" });
  try {
    const [page, png] = [join(folder, "page.html"), join(folder, "page.png")];
    await Deno.writeTextFile(page, html);
    const args = [
      ...["--headless", "--disable-gpu", "--hide-scrollbars", "--disable-background-networking"],
      ...["--host-resolver-rules=MAP * ~NOTFOUND", `--user-data-dir=${join(folder, "profile")}`],
      // Chromium refuses to start as root with its sandbox on.
      ...process.getuid?.() === 0 ? ["--no-sandbox"] : [],
      ...[`--window-size=${size}`, `--screenshot=${png}`, pathToFileURL(page).href],
    ];
    const { success, stderr } = await new Deno.Command(Deno.env.get("CHROME_BIN") || "chromium", { args }).output();
    if (!success) throw new Error(`Chromium failed:\n${new TextDecoder().decode(stderr)}`);
    return await Deno.readFile(png);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

function renderView(view: View): string {
  const { x, y, width, height } = rectOf(view);
  const place = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  return `<div class="${view.class.split(".").at(-1)}" style="${place}">${view.text || view.hint || ""}</div>`;
}

await using phone = new Phone();
using project = new Project(phone.url);
await project.runTests();
for (const [before, after] of [...RENAMES, WRONG_PRICE]) phone.change(before, after);
// Without --heal, every failure is on the first screen, so one screenshot serves them all.
const app = `<!doctype html><style>${APP_STYLE}</style>${phone.views().map(renderView).join("")}`;
phone.screenshot = await takeScreenshot(app, PHONE_SIZE);
await project.runTests();

const report = await project.runCommand("report", RECORD, "--tests", TESTS, "--format", "html");
// The last cause is opened, as a click would open it.
const opened = report.replace(/^([^]*<details class="card finding[^>]*)/, "$1 open");
await Deno.writeFile(PICTURE, await takeScreenshot(opened, PICTURE_SIZE));
