import { assertEquals, assertMatch } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { onMock } from "../support/tools.ts";

Deno.test("accept_alert types its value into a prompt, and does not accept a dialog that takes no text", async () => {
  const routes = { "GET ~/alert/text": "Your name?", "POST ~/alert/text": null, "POST ~/alert/accept": null };
  await using t = await onMock({ capabilities: { automationName: "Chromium" }, routes });
  const sent = () => t.mock.seen("POST ~/alert/*").map(({ body }) => body);
  await t.ok("control_device", { action: "accept_alert", value: "Ada" });
  assertEquals(sent(), [{ text: "Ada" }, {}]);
  t.mock.on("POST ~/alert/text", webDriverError(400, "element not interactable"));
  assertMatch(await t.fails("control_device", { action: "accept_alert", value: "Cancel" }), /Effect: unchanged/);
  assertEquals(t.mock.seen("POST ~/alert/accept").length, 1);
});
