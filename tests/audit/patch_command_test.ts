// What `audit --format patch` says beside the patch, and where the patch can be applied.
import { join } from "node:path";
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { runCli, runCommand } from "../support/mcp.ts";
import { CART, project, UPDATE } from "./support.ts";

const POSIX = { ignore: Deno.build.os === "windows" };
const PAY = 'PAY = (By.ID, "pay")\n';

function printPatch(folder, cwd, tests, ...flags) {
  const screens = ["--screens", join(folder.path, "new"), "--baseline", join(folder.path, "old")];
  return runCli(["audit", tests, ...screens, "--format", "patch", ...flags], { cwd });
}

const LAYOUTS = [
  { name: "beside the working directory", from: "app", tests: "../tests", command: "git -C .. apply" },
  { name: "two folders up", from: "app/android", tests: "../../tests/a.py", command: "git -C ../.. apply" },
  { name: "behind a symbolic link", from: "app", tests: "link", command: "git -C .. apply" },
];

for (const { name, from, tests, command } of LAYOUTS) {
  Deno.test(`a patch of tests ${name} applies with the command that the audit prints`, POSIX, async () => {
    using folder = project({ ...UPDATE, "a.py": PAY });
    const cwd = join(folder.path, from);
    Deno.mkdirSync(cwd, { recursive: true });
    Deno.symlinkSync(join(folder.path, "tests"), join(cwd, "link"));
    await runCommand(["git", "init", "--quiet"], { cwd: folder.path });
    const { stdout, stderr } = await printPatch(folder, cwd, tests);
    assertStringIncludes(stderr, `pipe it to: ${command}\n`);
    const applied = await runCommand([...command.split(" "), folder.write("changes.patch", stdout)], { cwd });
    assertEquals(applied.code, 0, applied.stderr);
    assertEquals(Deno.readTextFileSync(join(folder.path, "tests", "a.py")), PAY.replace("pay", "checkout"));
  });
}

Deno.test("the notes name the line that is marked keep", async () => {
  using folder = project({ ...UPDATE, "a.py": `${PAY}driver.find_element(*PAY)  # mcp-appium: keep\n` });
  const { stdout, stderr } = await printPatch(folder, folder.path, "tests");
  assertEquals(stdout, "");
  assertEquals(
    stderr,
    'tests/a.py:1: left alone, as tests/a.py:2 is marked "mcp-appium: keep": id=pay\nThe patch is empty.\n',
  );
});

Deno.test("the notes say that a text change was left out, and how to get it", async () => {
  using folder = project({
    "old/a.xml": CART,
    "new/a.xml": CART.replace('text="Pay"', 'text="Pay later"'),
    "a.py": `PAY = (By.XPATH, '//*[@text="Pay"]')\n`,
  });
  const without = await printPatch(folder, folder.path, "tests");
  assertEquals(without.stdout, "");
  assertStringIncludes(
    without.stderr,
    "The patch leaves out 1 text change. If the app's new text is right, run the audit",
  );
  assertStringIncludes(without.stderr, "--update-text");
  const updated = await printPatch(folder, folder.path, "tests", "--update-text");
  assertStringIncludes(updated.stdout, `+PAY = (By.XPATH, '//*[@text="Pay later"]')`);
  assertStringIncludes(updated.stderr, "The patch accepts 1 text change.");
});
