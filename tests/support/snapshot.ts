// Whole replies, compared with a text file beside the test. UPDATE_SNAPSHOTS=1 rewrites the files: read the diff.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { assertEquals } from "./assert.ts";

/** What differs between two runs, or two machines. */
function steady(text) {
  return text.replace(/(127\.0\.0\.1:|port )\d{4,5}\b/g, "$1PORT")
    .replace(/(?:[A-Z]:)?[^\s"]*mcp-appium-test-\w+([^\s"]*)/g, (_, rest) => `FOLDER${rest.replaceAll("\\", "/")}`)
    .replace(/\(\d\d:\d\d:\d\d, session/g, "(TIME, session");
}

/** `play` gets a function that notes a request and its reply. */
export function snapshotTest(name, play) {
  Deno.test(`replies: ${name}`, async ({ origin }) => {
    let text = "";
    await play((request, reply) => text += steady(`>>> ${request}\n${reply}\n\n`));
    const path = join(dirname(fileURLToPath(origin)), "snapshots", `${name.replaceAll(" ", "_")}.txt`);
    if (Deno.env.get("UPDATE_SNAPSHOTS") === "1") Deno.writeTextFileSync(path, text);
    assertEquals(text.split("\n"), Deno.readTextFileSync(path).split("\n"));
  });
}

/** A function that calls a tool, and notes the reply. */
export function noting(tools, note) {
  return async (name, args = {}) => {
    const { text, isError } = await tools.call(name, args);
    note(`${name} ${JSON.stringify(args).slice(0, 400)}${isError ? " fails" : ""}`, text);
  };
}
