import * as fc from "fast-check";
import { assertEquals } from "../support/assert.ts";
import { damaged, runs } from "../support/fuzz.ts";
import { SAMPLES } from "./code_samples.ts";
import { audited, UPDATE } from "./support.ts";

for (const [name, sample] of Object.entries(SAMPLES)) {
  Deno.test(`a damaged ${name} is read as far as possible, and a patch leaves fewer broken locators`, async () => {
    const broken = ({ statuses }) => statuses.filter((status) => status === "broken").length;
    assertEquals(Object.keys((await audited({ ...UPDATE, [name]: sample })).patched), [name]);
    const property = fc.asyncProperty(damaged(sample), async (text) => {
      const before = await audited({ ...UPDATE, [name]: text });
      assertEquals(before.notices.filter((notice) => /^(unreadable|too_deep)/.test(notice)), []);
      if (!before.patched[name]) return;
      const after = await audited({ ...UPDATE, ...before.patched });
      return broken(after) < broken(before);
    });
    await fc.assert(property, runs(15));
  });
}
