// Only the main thread of `run` may start a program or read the whole environment, in each form of the product.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { runCommand } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { fromSource } from "../support/process.ts";
import { posixOnly, startProject, SUITE, withWorkerCode } from "./support.ts";

/** When the recorder starts to listen, this prints what its thread may do. */
const PROBE = `{
  const listen = Deno.listen;
  Deno.listen = (options) => {
    const has = (descriptor) => Deno.permissions.querySync(descriptor).state === "granted";
    const held = ["read", "write", "net", "env", "run", "ffi", "sys"].filter((name) => has({ name }));
    if (has({ name: "env", variable: "HOME" })) held.push("HOME");
    if (has({ name: "write", path: "suite.js" })) held.push("suite.js");
    console.error("holds: " + held);
    return listen(options);
  };
}`;

const heldIn = ({ stderr }) => /^holds: (.*)/m.exec(stderr)?.[1] ?? stderr;

Deno.test("the bundle's recorder has the network and the record folder, and cannot start a program", async () => {
  await using project = startProject();
  assertEquals(heldIn(await project.run(["--", ...SUITE], { program: await withWorkerCode(project, PROBE) })), "net");
});

Deno.test("the same holds in a checkout that was given every permission", async () => {
  await using project = startProject();
  // An import map puts the probe in front of a module that the recorder loads.
  const real = pathToFileURL(join(ROOT, "lib", "cli", "survive.ts")).href;
  project.write("probe.js", `${PROBE}\nexport * from "${real}?real";`);
  const { imports } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  const packages = Object.entries(imports).map(([name, target]) => [`${name}/`, `${target.replace(":", ":/")}/`]);
  const map = { imports: { ...imports, ...Object.fromEntries(packages), [real]: "./probe.js" } };
  const program = fromSource().toSpliced(2, 0, "--import-map", project.write("map.json", JSON.stringify(map)));
  assertEquals(heldIn(await project.run(["--", ...SUITE], { program })), "net");
});

Deno.test("each missing flag gives a whole command line, which works", posixOnly, async () => {
  await using project = startProject();
  const main = join(ROOT, "main.ts");
  const flags = ["--allow-read", "--allow-write", "--allow-net", "--allow-env", "--allow-run"];
  let line;
  for (const missing of flags) {
    const program = [Deno.execPath(), "run", ...flags.filter((flag) => flag !== missing), main];
    const { code, stderr } = await project.run(["--", ...SUITE], { program });
    assertEquals([code, project.app.mock.requests], [2, []], stderr);
    assertStringIncludes(stderr, `Deno has not been given ${missing}`);
    line = stderr.trim().split("\n").at(-1).replace("deno", '"$0"');
    assertMatch(line, / --allow-write=\S*appium-record --allow-net --allow-env --allow-run /);
  }
  const paste = () => runCommand(["sh", "-c", line, Deno.execPath()], project.options());
  assertEquals((await paste()).code, 0);
  project.app.payId = "submit";
  const { code, stderr } = await paste();
  assertEquals([code, project.has("appium-record/repairs.patch"), project.has("appium-record/report.html")], [
    3,
    true,
    true,
  ], stderr);
});
