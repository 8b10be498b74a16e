import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { TOOL_PAGE, toolPage } from "../../.scripts/tool_docs.ts";
import { parseLine } from "../../lib/actions/steps/lines.ts";
import { resolveConfig } from "../../lib/cli/options.ts";
import { RELEASE_FLAGS, serverScope } from "../../lib/cli/permissions.ts";
import { commandLine, shellWords } from "../../lib/cli/program.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { mustRun } from "./setup.ts";

const PAGES = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

const SAMPLE = "tests/recorder/fixtures/format-2";

const read = (page) => Deno.readTextFileSync(join(ROOT, page));
const prose = (page) => read(page).replace(/```[^]*?```/g, "");
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)\\n\`\`\`$`, "gm"))].map(([, block]) => block);

/** In an example, `…` on a line of its own stands for any lines, and otherwise for any part of a line. */
function patternOf(example) {
  const lines = example.split("\n").map((line) =>
    line === "…" ? "(?:.*\\n)*?" : `${line.split("…").map(RegExp.escape).join(".*")}\\n`
  );
  return new RegExp(`^${lines.join("")}`, "m");
}

Deno.test("docs/tools.md is what the tool definitions give", async () => {
  assertEquals(await Deno.readTextFile(TOOL_PAGE), toolPage(), "docs/tools.md is out of date: run deno task docs");
});

Deno.test("the documented command lines are those that the permission list gives", () => {
  const config = { ...resolveConfig({}, () => undefined), capsFile: "appium-caps.json" };
  const program = { form: "package", entry: "jsr:@mcp-appium/cli" };
  assertStringIncludes(read("docs/installation.md"), shellWords(commandLine(program, serverScope(config), "deno")));
  assertStringIncludes(read("docs/releasing.md"), shellWords(["deno", "run", ...RELEASE_FLAGS]));
});

Deno.test("the docs name every flag and variable that --help lists", async () => {
  const { stdout } = await runCli(["--help"]);
  const docs = PAGES.map(read).join("\n");
  const names = stdout.match(/--[a-z][a-z-]*|MCP_APPIUM_\w+/g);
  assertEquals(names.filter((name) => !new RegExp(`${name}(?![\\w-])`).test(docs)), []);
});

Deno.test("the demo", async (t) => {
  const stdout = await mustRun([Deno.execPath(), "task", "demo"], { cwd: ROOT });
  const [, screen, green, red, diagnosis, patch, patched] = stdout.split(/^# \d\. .*/m);
  const outcomes = (step) => step.match(/^(passed|FAILED)/gm);

  await t.step("shows a screen and its locators", () => {
    assertMatch(screen, /^e\d+ Button text="Check out" id=btn_checkout$/m);
    assertMatch(screen, /^1\. \[stable.*\n +driver\.\$\("id=com\.example\.shop:id\/btn_checkout"\)$/m);
    assertStringIncludes(screen, "confirmed with the driver");
  });

  await t.step("heals a renamed id on each of three screens in one run, which exits with 1", () => {
    assertEquals([green, red, patched].map((step) => outcomes(step)[1]), ["passed", "passed", "passed"]);
    assertEquals([green, red].map((step) => /exit status (\d+)/.exec(step)[1]), ["0", "1"]);
    assertMatch(diagnosis, /^Repair \(sure.*\n.*\n +\[stable\] id=com\.example\.shop:id\/btn_pay$/m);
    assertEquals(patch.match(/^\+ .*/gm), [
      '+  checkOut: () => $("id=com.example.shop:id/btn_pay"),',
      `+  placeOrder: () => $('android=new UiSelector().resourceId("com.example.shop:id/submit_order")'),`,
      '+  thanks: () => $("id=com.example.shop:id/receipt_title"),',
    ]);
  });

  await t.step("reports a wrong price as the app's fault, and leaves its test failing", () => {
    assertEquals([green, red, patched].map((step) => outcomes(step)[2]), ["passed", "FAILED", "FAILED"]);
    assertMatch(diagnosis, /^Cause: the element said "\$29\.99", and now says "\$2,999\.00"\n.*bug in the app/m);
  });

  await t.step("prints the examples that the README and the manual take from it", () => {
    const examples = [
      ["README.md", 0],
      ["docs/manual/fix-a-failure.md", 0],

      ["docs/manual/explore-and-write.md", 0],
      ["docs/screens.md", 0],
    ];
    for (const [page, index] of examples) assertMatch(stdout, patternOf(blocksOf(page, "text")[index]));
  });
});

Deno.test("the manual's other examples are in the reply snapshots", () => {
  const examples = [
    ["docs/manual/audit-a-suite.md", 0, "auditing.txt"],
    ["docs/manual/explore-and-write.md", 1, "steps_in_each_language.txt"],
  ];
  for (const [page, index, snapshot] of examples) {
    const example = blocksOf(page, "text")[index].replace(/^(>|\$ mcp-appium) (.*)/, ">>> $2…");
    assertMatch(read(join("tests/replies/snapshots", snapshot)), patternOf(example));
  }
});

/** The names of an object's fields, at any depth. */
function listFields(value) {
  if (Array.isArray(value)) return value.flatMap(listFields);
  return Object.entries(typeof value === "object" ? value : {}).flatMap(([name, each]) => [name, ...listFields(each)]);
}

function listUndocumented(names, page) {
  const documented = new Set(prose(page).match(/`[^`]+`/g).flatMap((code) => code.match(/\w+/g) ?? []));
  return [...new Set(names)].filter((name) => !documented.has(name));
}

Deno.test("the record format's page names every field of the sample folder", () => {
  const objects = readdirSync(join(ROOT, SAMPLE), { recursive: true }).filter((name) => /\.jsonl?$/.test(name))
    .flatMap((name) => {
      const text = read(join(SAMPLE, name)).trim();
      return name.endsWith(".jsonl") ? text.split("\n") : [text];
    }).map((json) => JSON.parse(json));
  const fields = listFields(objects.filter(({ type }) => type !== "test"));
  assert(fields.includes("hits") && fields.includes("verb"));
  assertEquals(listUndocumented(fields, "docs/record-format.md"), []);
});

Deno.test("the report's page names every field of the sample folder's report", async () => {
  const { failures, ...report } = JSON.parse((await runCli(["report", join(ROOT, SAMPLE), "--json"])).stdout);
  assertEquals(listUndocumented([...listFields(report), ...failures.flatMap(Object.keys)], "docs/report.md"), []);
});

Deno.test("run_steps can read the documented lines", () => {
  const steps = blocksOf("docs/steps.md", "text")[0].split("\n").map(parseLine);
  assertEquals(steps.map(({ action }) => action), ["type", "type", "tap", "wait"]);
});

Deno.test("the README's config command prints the entry that the installation page shows", async () => {
  using folder = tempFolder();
  const command = blocksOf("README.md", "sh").find((block) => block.startsWith("mcp-appium config"));
  const { stdout } = await runCli(command.split(" ").slice(1), { cwd: folder.path });
  const packed = (json) => json.replace(/\s/g, "");
  assertMatch(`${packed(stdout)}\n`, patternOf(packed(blocksOf("docs/installation.md", "json")[0])));
});

Deno.test("every link leads to a file and a heading, and every page is linked from the README", () => {
  const anchorsOf = (page) =>
    [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  const linksOf = (page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)|<img src="([^"]+)"/g)].map(([, link, image]) => {
      const [path, anchor] = (link ?? image).split("#");
      return { file: path ? join(dirname(page), path) : page, anchor };
    });

  for (const page of ["README.md", ...PAGES]) {
    for (const { file, anchor } of linksOf(page)) {
      assert(existsSync(join(ROOT, file)), `${page} links to ${file}, which does not exist`);
      assert(!anchor || anchorsOf(file).includes(anchor), `${page} links to #${anchor}, which ${file} lacks`);
    }
  }
  const listed = linksOf("README.md").map(({ file }) => file);
  assertEquals(PAGES.filter((page) => !listed.includes(page)), []);
});
