// Whatever characters a locator has, the patched literal must have exactly that value when the real language runs it.
import * as fc from "fast-check";
import { planEdits } from "../../lib/audit/patch/plan.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { runs } from "../support/fuzz.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { PROGRAMS } from "./programs.ts";
import { suiteFrom } from "./support.ts";

const RUNS = runs(120);

const SPECIAL_TEXTS = [
  ...`"'\`\\$#{}@%&*:=,|[]~!?-/ a1né€中😀\n\r\t\0\x7f\x85\xa0\u2028\u200b\ufeff\ue000`,
  ...['"""', "'''", "${a}", "#{a}", "$a", "\\u0041", "\\n", "  ", " #", ": ", "//", "/*", "...", "null", "\r\n"],
];
const VALUES = (await fc.sample(fc.array(fc.constantFrom(...SPECIAL_TEXTS), { minLength: 1, maxLength: 6 }), RUNS))
  .map((parts) => parts.join(""));

/** Patches each literal to one of VALUES. Returns the new file, and the value that each literal should now have. */
async function patched({ file, literals, program, values = (value) => value }, encode) {
  const text = program(VALUES.map((_, i) => literals[i % literals.length]));
  const suite = await suiteFrom({ [file]: encode(text) });
  assertEquals(suite.locators.length, VALUES.length);
  const wanted = suite.locators.map((located, i) => [located, [{ ...located.locator, value: values(VALUES[i]) }]]);
  const { replacements, left, files: [{ after }] } = await planEdits(suite, new Map(wanted));
  // The patch may refuse two kinds of value: one that a part of a raw literal cannot hold, and one that looks like
  // a template.
  assertEquals([...left.values()].filter(({ code }) => code !== "unwritable"), []);
  assert(replacements.size >= VALUES.length * 0.7, `only ${replacements.size} were patched`);
  return { bytes: after.bytes, meant: suite.locators.map((each) => (replacements.get(each) ?? each).locator.value) };
}

/** Runs the patched file in its own language, and returns the values that it printed. */
async function readBack({ file, commands, support = {} }, bytes) {
  using folder = tempFolder({ ...support, [file]: bytes });
  let printed = "";
  for (const command of commands) {
    const { code, stdout, stderr } = await runCommand(command, { cwd: folder.path, env: { LC_ALL: "C.UTF-8" } });
    assertEquals(code, 0, stderr + stdout);
    printed = stdout;
  }
  return printed.trimEnd().split(/\r?\n/).map((row) =>
    row.replace(/..../g, (unit) => String.fromCharCode(parseInt(unit, 16)))
  );
}

const asUtf8 = (text) => new TextEncoder().encode(text);

for (const [name, language] of Object.entries(PROGRAMS)) {
  Deno.test(`${name}: a patched literal has the intended value`, language.needed ?? {}, async () => {
    const { bytes, meant } = await patched(language, asUtf8);
    assertEquals(await readBack(language, bytes), meant);
  });
}

Deno.test("in a file of an unknown encoding, a patch adds only ASCII", async () => {
  const { bytes } = await patched(PROGRAMS.Python, (text) => Uint8Array.from([...asUtf8(`${text}\n# `), 0xe9]));
  assertEquals(bytes.filter((byte) => byte > 0x7f), Uint8Array.of(0xe9));
});
