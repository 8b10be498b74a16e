import { createRequire } from "node:module";
import { join } from "node:path";
import { listFiles } from "../../lib/audit/files.ts";
import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes, assertThrows } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { installServer } from "../support/install.ts";
import { DENO_ARGS, runCli, runCommand, startMcp } from "../support/mcp.ts";
import { startMock } from "../support/mock.ts";
import { utf16 } from "../support/tools.ts";
import { android, audited, NEW_CART, project, UPDATE } from "./support.ts";

const ON_UPDATE = ["audit", "tests", "--screens", "new", "--baseline", "old"];
const POSIX = { ignore: Deno.build.os === "windows" };

Deno.test(
  "git applies the patch, and every other byte stays, in any encoding and from a subfolder",
  POSIX,
  async () => {
    const utf8 = (text) => new TextEncoder().encode(text);
    const SAVED_AS = {
      "plain.py": utf8,
      "crlf and space.py": (text) => utf8(text.replaceAll("\n", "\r\n")),
      "cr.py": (text) => utf8(text.replaceAll("\n", "\r")),
      'é"bom.py': (text) => utf8(`\ufeff${text}`),
      "unended.py": (text) => utf8(text.trimEnd()),
      "latin.py": (text) => Uint8Array.from(text, (character) => character.charCodeAt(0)),
      "wide.py": (text) => new Uint8Array(utf16(text.replaceAll("\n", "\r\n"))),
      "big.py": (text) => new Uint8Array(utf16(text, { bigEndian: true })),
    };
    const saved = (id) =>
      Object.entries(SAVED_AS).map(([name, save]) => [name, save(`# café\nPAY = (By.ID, "${id}")\n`)]);
    using top = tempFolder({
      ...Object.fromEntries(Object.entries(UPDATE).map(([name, text]) => [`app/${name}`, text])),
      ...Object.fromEntries(saved("pay").map(([name, bytes]) => [`app/tests/${name}`, bytes])),
    });
    await runCommand(["git", "init", "--quiet"], { cwd: top.path });
    const cwd = join(top.path, "app");
    const command = [Deno.execPath(), ...DENO_ARGS, ...ON_UPDATE, "--format", "patch"];
    const { code, stderr } = await runCommand(["sh", "-c", '"$@" | git apply', "sh", ...command], { cwd });
    assertEquals(code, 0, stderr);
    assertStringIncludes(stderr, "The patch changes 8 locators in 8 files.");
    for (const [name, bytes] of saved("checkout")) {
      assertEquals(
        Deno.readFileSync(join(cwd, "tests", name)),
        bytes,
        name,
      );
    }
    assertEquals((await runCli(ON_UPDATE, { cwd })).code, 0);
  },
);

Deno.test("the SARIF is valid against the 2.1.0 schema, and points at each literal", async () => {
  const require = createRequire(join(await installServer("sarif"), "deno.json"));
  const schema = require("./node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = new (require("ajv"))({ schemaId: "auto" }).addMetaSchema(
    require("ajv/lib/refs/json-schema-draft-04.json"),
  );
  const validate = ajv.compile(schema);
  using folder = project({
    ...UPDATE,
    "my page.py": 'OK = (By.ID, "title")\nPAY = (By.ID, "pay")\nAT = (By.XPATH, "//android.widget.Button[1]")',
    "other.swift": "",
  });
  const log = JSON.parse((await runCli([...ON_UPDATE, "--format", "sarif"], { cwd: folder.path })).stdout);
  assertEquals(validate(log) ? [] : validate.errors, []);
  assertEquals(validate({ ...log, version: "2" }), false);
  const [{ results, tool }] = log.runs;
  assertEquals(results.map(({ ruleIndex, level }) => [tool.driver.rules[ruleIndex].id, level]), [
    ["broken", "error"],
    ["fragile", "warning"],
  ]);
  assertEquals(results[0].locations[0].physicalLocation, {
    artifactLocation: { uri: "tests/my%20page.py", uriBaseId: "%SRCROOT%" },
    region: { startLine: 2, startColumn: 15, endLine: 2, endColumn: 20 },
  });
});

Deno.test("the text and the SARIF both say when advice would break another screen", async () => {
  using folder = project({
    ...UPDATE,
    "new/bills.xml": android({ id: "pay", text: "Settle up" }, { text: "Bills" }),
    "page.py": 'PAY = (By.ID, "pay")\nAT = (By.XPATH, "//android.widget.Button[1]")',
  });
  for (const format of ["text", "sarif"]) {
    const { stdout } = await runCli([...ON_UPDATE, "--format", format], { cwd: folder.path });
    assertStringIncludes(stdout, "Not in the patch: it also works on new/bills.xml, where the new locator would not");
    assertStringIncludes(stdout, "No better locator fits all its screens");
  }
});

Deno.test("no file stops the audit: what can be read is read, and the rest is named", async () => {
  const find = (id) => `X = (By.ID, "${id}")\n`;
  const { rows, notices } = await audited({
    "broken.py": `${find("before")}def (:\n${find("after")}`,
    "big.py": find("big") + "#".repeat(2 << 20),
    "binary.java": Uint8Array.from({ length: 999 }, (_, i) => i * 7),
    "deep.js": `x = ${"[\n".repeat(20_000)}${"]".repeat(20_000)}`,
    "half.json": '{"a": "id=half", "b": ',
    "other.swift": "",
    "packed.js": '$("~packed");'.repeat(200),
    "new/notes.txt": "no markup",
  });
  assertEquals(rows.map(({ value }) => value), ["before", "after", "half"]);
  assertEquals(notices, [
    "large_file big.py",
    "unknown_encoding binary.java",
    "syntax_error binary.java",
    "syntax_error broken.py",
    "too_deep deep.js",
    "syntax_error half.json",
    "unknown_language other.swift",
    "generated packed.js",
    "no_screens old",
    "no_screen notes.txt",
    "no_screens new",
  ]);
});

Deno.test("dependencies, build output, what git ignores and links are skipped", POSIX, () => {
  const skipped = [
    "node_modules/a.js",
    "target/a.java",
    "Shop.app/a.js",
    "env/a.py",
    "top.log",
    "gen/a.py",
    "sub/own.py",
  ];
  const read = ["a.py", "src/test/java/build/A.java", "sub/kept.log"];
  using folder = tempFolder({
    ...Object.fromEntries([...skipped, ...read, "env/pyvenv.cfg"].map((name) => [`tests/${name}`, ""])),
    ".gitignore": "*.log\r\n/tests/gen/\n",
    "tests/sub/.gitignore": "own.py\n!kept.log",
    "secret/a.py": "",
  });
  const tests = join(folder.path, "tests");
  Deno.symlinkSync("../secret", join(tests, "out_folder"));
  Deno.symlinkSync("../secret/a.py", join(tests, "out.py"));
  Deno.symlinkSync(".", join(tests, "loop"));
  const { files, notices } = listFiles([tests], "test code", true);
  assertEquals(files, read.map((name) => join(tests, name)));
  assertEquals(notices.map(({ code }) => code), ["link_out", "link_out"]);
  assertEquals(listFiles([join(tests, "gen")], "test code", true).files, [join(tests, "gen", "a.py")]);
});

Deno.test("more than 50,000 files are refused by name", () => {
  using folder = tempFolder();
  // Links are quicker to make than files, but Windows allows about a thousand to each.
  for (let i = 0; i <= 50_000; i++) {
    if (i < 100) folder.write(`${i}.py`, "");
    else Deno.linkSync(join(folder.path, `${i % 100}.py`), join(folder.path, `${i}.py`));
  }
  assertThrows(() => listFiles([folder.path], "test code", true), Error, "more than the limit of 50,000 files");
});

Deno.test("audit_tests is listed with --tests, counts the open screen, and reads nothing outside", POSIX, async () => {
  using folder = project({
    ...UPDATE,
    "pages/cart.py": 'PAY = (By.ID, "shop:id/checkout")',
    "../secret.py": 'X = (By.ID, "x")',
  });
  Deno.symlinkSync("..", join(folder.path, "tests", "up"));
  await using mock = startMock({ source: NEW_CART });
  await using mcp = await startMcp({
    args: ["--tests", "tests", "--record", "not_yet", "--url", mock.url],
    cwd: folder.path,
  });
  for (const path of [undefined, "pages", "tests/pages/cart.py"]) {
    assertStringIncludes((await mcp.call("audit_tests", { path })).text, "1 locator in 1 file, on 1 screen: 1 ok");
  }
  for (const path of ["../secret.py", "up/secret.py", join(folder.path, "secret.py")]) {
    assertMatch((await mcp.call("audit_tests", { path })).text, /is outside the --tests folder/);
  }
});

Deno.test("audit_tests says where its paths start, and what to do when no repair is sure", POSIX, async () => {
  using folder = project({ ...UPDATE, "cart.py": 'PAY = (By.XPATH, "//*[")' });
  await using mock = startMock({ source: NEW_CART });
  await using mcp = await startMcp({ args: ["--tests", "../tests", "--url", mock.url], cwd: join(folder.path, "old") });
  const text = await mcp.ok("audit_tests");
  assertStringIncludes(text, `\nPaths start at "${folder.path}/old"\n../tests/cart.py:1: invalid`);
  assertStringIncludes(text, "\nNext: rewrite those listed, and prove each with check_locators");
});

Deno.test("SARIF and audit_tests give the locator for a changed text only when asked to update texts", async () => {
  const cart = (total) => android({ text: "Cart" }, { type: "TextView", id: "total", text: total }, { text: "Pay" });
  const page = { "page.py": `TOTAL = (By.XPATH, '//*[@text="Total: $39.98"]')` };
  using folder = project({ ...page, "old/a.xml": cart("Total: $39.98"), "new/a.xml": cart("Total: $NaN") });
  const NEW_LOCATOR = /With the new text: .*Total: \$NaN/;
  async function sarifMessage(...flags) {
    const { code, stdout } = await runCli([...ON_UPDATE, "--format", "sarif", ...flags], { cwd: folder.path });
    const [{ level, message, fixes }] = JSON.parse(stdout).runs[0].results;
    assertEquals([code, level, fixes], [1, "error", undefined]);
    return message.text;
  }
  const message = await sarifMessage();
  assertMatch(message, /The app may be at fault/);
  assertNotMatch(message, /Repair|With the new text/);
  assertMatch(await sarifMessage("--update-text"), NEW_LOCATOR);

  folder.write("record/saved/cart.xml", cart("Total: $39.98"));
  await using mock = startMock({ source: cart("Total: $NaN") });
  const args = ["--tests", "tests", "--record", "record", "--url", mock.url];
  await using mcp = await startMcp({ args, cwd: folder.path });
  assertMatch(await mcp.ok("audit_tests"), /The app may be at fault[^\n]*\nNext: .*call again with update_text/);
  assertMatch(await mcp.ok("audit_tests", { update_text: true }), NEW_LOCATOR);
});
