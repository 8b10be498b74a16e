// Times the audit of a generated suite of page objects against saved screens, and compares that with only parsing the
// same files. Each run is a new process.
import { join } from "node:path";
import { android } from "../audit/support.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { median, ratio } from "./measure.ts";

const ROWS = 25;
const PER_FILE = 50;
const WORDS = "amber basket cedar delta ember fjord grove harbor island jasper".split(" ");
const spellNumber = (number) => [...String(number)].map((digit) => WORDS[digit]).join(" ");
const buildId = (screen, row) => spellNumber(screen * 100 + row).replaceAll(" ", "_");

/** Returns a screen of about 110 elements, which is the median size in real apps. */
function buildScreen(screen) {
  const rows = Array.from({ length: ROWS }, (_, row) => ({
    type: "LinearLayout",
    children: [
      { type: "ImageView", id: "icon" },
      { type: "TextView", id: "caption", text: spellNumber(screen * 100 + row) },
      { id: buildId(screen, row), text: "Open", desc: `open_${buildId(screen, row)}` },
    ],
  }));
  return android(...rows, ...WORDS.slice(0, 5).map((text) => ({ id: `tab_${text}`, text })));
}

/** Half of the locators are ids and half are queries. One in ten is positional, as in public suites. */
function buildLocator(i, screenCount) {
  // Once every row of every screen has a locator, the remaining locators refer to screens that do not exist.
  const screen = Math.floor(i / ROWS) % screenCount + (i >= screenCount * ROWS ? i : 0);
  const row = i % ROWS;
  const id = buildId(screen, row);
  const text = spellNumber(screen * 100 + row);
  return [
    ...Array(3).fill(`id("shop:id/${id}")`),
    ...Array(2).fill(`accessibilityId("open_${id}")`),
    `xpath("//android.widget.TextView[@text='${text}']")`,
    `xpath("//*[@resource-id='shop:id/${id}' and @enabled='true']")`,
    `xpath("//*[contains(@content-desc, 'open_${id}')]")`,
    `androidUIAutomator("new UiSelector().text(\\"${text}\\")")`,
    i % 20 < 10
      ? `xpath("//*[@text='${text}']/../android.widget.Button[1]")`
      : `xpath("/hierarchy/android.widget.FrameLayout/android.widget.LinearLayout[${row + 1}]/*[${1 + i % 7}]/../*[${
        1 + i % 11
      }]")`,
  ][i % 10];
}

function writeSuite(locatorCount, screenCount) {
  const folder = tempFolder();
  for (let i = 0; i < screenCount; i++) folder.write(`screens/${i}.xml`, buildScreen(i));
  for (let first = 0; first < locatorCount; first += PER_FILE) {
    const members = Array.from(
      { length: PER_FILE },
      (_, i) =>
        `  private final By item${i} = AppiumBy.${buildLocator(first + i, screenCount)};
  public void tapItem${i}() { tap(item${i}); }`,
    );
    folder.write(`tests/Page${first}.java`, `class Page${first} extends Base {\n${members.join("\n")}\n}`);
  }
  folder.write("tests/Base.java", "class Base { void tap(By by) { driver.findElement(by).click(); } }");
  return folder;
}

async function measureRun(work, { path }) {
  const command = [
    Deno.execPath(),
    "run",
    "-A",
    "--config",
    join(ROOT, "deno.json"),
    join(import.meta.dirname, "audit_once.ts"),
  ];
  const { code, stdout, stderr } = await runCommand([...command, work], { cwd: path });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

export async function audit() {
  using full = writeSuite(5000, 200);
  using fewerLocators = writeSuite(500, 200);
  using fewerScreens = writeSuite(5000, 20);
  const cases = [["audit", full], ["parse", full], ["audit", fewerLocators], ["audit", fewerScreens]];
  const runs = cases.map(() => []);
  for (let round = 0; round < 5; round++) {
    for (const [i, each] of cases.entries()) runs[i].push(await measureRun(...each));
  }
  const [whole, parsing, ...smaller] = runs.map((each) => median(each.map(({ ms }) => ms)));
  return [
    ratio("Audit of 5,000 locators on 200 screens, against parsing the files", whole, parsing, "ms", 5),
    {
      measure: "The same audit: peak memory in MB",
      value: median(runs[0].map(({ megabytes }) => megabytes)),
      limit: 500,
    },
    ratio("Audit at 10 times the locators: time", whole, smaller[0], "ms", 12),
    ratio("Audit at 10 times the screens: time", whole, smaller[1], "ms", 12),
  ];
}
