// Compares whole replies with a text file beside the test. UPDATE_SNAPSHOTS=1 rewrites the files; review their diff.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { assertEquals } from "./assert.ts";

/** Replaces the ports, temporary paths and times, which differ from run to run, with placeholders. */
function maskVolatileParts(text) {
  return text.replace(/(127\.0\.0\.1:|port )\d{4,5}\b/g, "$1PORT")
    .replace(/(?:[A-Z]:)?[^\s"]*mcp-appium-test-\w+([^\s"]*)/g, (_, rest) => `FOLDER${rest.replaceAll("\\", "/")}`)
    .replace(/\(\d\d:\d\d:\d\d, session/g, "(TIME, session");
}

/** Defines a test. `scenario` gets a function `note(request, reply)`, which adds both to the snapshot. */
export function snapshotTest(name, scenario) {
  Deno.test(`replies: ${name}`, async ({ origin }) => {
    let text = "";
    await scenario((request, reply) => text += maskVolatileParts(`>>> ${request}\n${reply}\n\n`));
    const path = join(dirname(fileURLToPath(origin)), "snapshots", `${name.replaceAll(" ", "_")}.txt`);
    if (Deno.env.get("UPDATE_SNAPSHOTS") === "1") Deno.writeTextFileSync(path, text);
    assertEquals(text.split("\n"), Deno.readTextFileSync(path).split("\n"));
  });
}

/** Returns a function that calls a tool, and adds the call and its reply to the snapshot. */
export function recordCalls(tools, note) {
  return async (name, args = {}) => {
    const { text, isError } = await tools.call(name, args);
    note(`${name} ${JSON.stringify(args).slice(0, 400)}${isError ? " fails" : ""}`, text);
  };
}
