// A suite of page objects against its screens, each audit in a new process, beside parsing the same files alone.
import { join } from "node:path";
import { android } from "../audit/support.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { median, ratio } from "./measure.ts";

const ROWS = 25;
const PER_FILE = 50;
const WORDS = "amber basket cedar delta ember fjord grove harbor island jasper".split(" ");
const wordsOf = (number) => [...String(number)].map((digit) => WORDS[digit]).join(" ");
const idOf = (screen, row) => wordsOf(screen * 100 + row).replaceAll(" ", "_");

/** About 110 elements, as the median screen of a real app has. */
function screenNumber(screen) {
  const rows = Array.from({ length: ROWS }, (_, row) => ({
    type: "LinearLayout",
    children: [
      { type: "ImageView", id: "icon" },
      { type: "TextView", id: "caption", text: wordsOf(screen * 100 + row) },
      { id: idOf(screen, row), text: "Open", desc: `open_${idOf(screen, row)}` },
    ],
  }));
  return android(...rows, ...WORDS.slice(0, 5).map((text) => ({ id: `tab_${text}`, text })));
}

/** Half are plain and half are queries. One in ten is positional, as in public suites. */
function locatorNumber(i, screenCount) {
  const [screen, row] = [Math.floor(i / ROWS) % screenCount + (i >= screenCount * ROWS ? i : 0), i % ROWS];
  const [id, text] = [idOf(screen, row), wordsOf(screen * 100 + row)];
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

function suiteOf(locatorCount, screenCount) {
  const folder = tempFolder();
  for (let i = 0; i < screenCount; i++) folder.write(`screens/${i}.xml`, screenNumber(i));
  for (let first = 0; first < locatorCount; first += PER_FILE) {
    const members = Array.from(
      { length: PER_FILE },
      (_, i) =>
        `  private final By item${i} = AppiumBy.${locatorNumber(first + i, screenCount)};
  public void tapItem${i}() { tap(item${i}); }`,
    );
    folder.write(`tests/Page${first}.java`, `class Page${first} extends Base {\n${members.join("\n")}\n}`);
  }
  folder.write("tests/Base.java", "class Base { void tap(By by) { driver.findElement(by).click(); } }");
  return folder;
}

async function costOf(work, { path }) {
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
  using full = suiteOf(5000, 200);
  using fewerLocators = suiteOf(500, 200);
  using fewerScreens = suiteOf(5000, 20);
  const contenders = [["audit", full], ["parse", full], ["audit", fewerLocators], ["audit", fewerScreens]];
  const runs = contenders.map(() => []);
  for (let round = 0; round < 5; round++) {
    for (const [i, contender] of contenders.entries()) runs[i].push(await costOf(...contender));
  }
  const [whole, parsing, ...tenths] = runs.map((each) => median(each.map(({ ms }) => ms)));
  return [
    ratio("Audit of 5,000 locators on 200 screens, against parsing the files", whole, parsing, "ms", 5),
    {
      measure: "The same audit: peak memory in MB",
      value: median(runs[0].map(({ megabytes }) => megabytes)),
      most: 500,
    },
    ratio("Audit at 10 times the locators: time", whole, tenths[0], "ms", 12),
    ratio("Audit at 10 times the screens: time", whole, tenths[1], "ms", 12),
  ];
}
