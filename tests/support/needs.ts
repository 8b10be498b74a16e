/**
 * Options for `Deno.test` that skip a test when something it needs is absent. Under MCP_APPIUM_TEST_NO_SKIP=1 the
 * test runs all the same, and so fails: a CI machine that lost its browser must not turn green.
 */
export function needs(present) {
  return { ignore: !present && Deno.env.get("MCP_APPIUM_TEST_NO_SKIP") !== "1" };
}
