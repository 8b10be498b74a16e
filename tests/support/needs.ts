/**
 * Returns options for `Deno.test` that skip the test when a tool that it needs is missing. With
 * MCP_APPIUM_TEST_NO_SKIP=1 the test runs anyway and fails, so that CI cannot pass on a machine that has lost its
 * browser.
 */
export function needs(present) {
  return { ignore: !present && Deno.env.get("MCP_APPIUM_TEST_NO_SKIP") !== "1" };
}
