import { PROBLEM_TABLES } from "../../lib/report/text/problems/mod.ts";
import { assertEquals } from "../support/assert.ts";

Deno.test("no two problems share a code, since one would be told in the other's words", () => {
  const codes = PROBLEM_TABLES.flatMap((table) => Object.keys(table));
  assertEquals(codes.filter((code, i) => codes.indexOf(code) !== i), []);
});
