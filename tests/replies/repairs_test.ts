// The replies that suggest a repair or a similar element when a locator finds nothing.
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock } from "../support/tools.ts";
import * as apps from "./apps.ts";

snapshotTest("repairs and look-alikes", async (note) => {
  await using t = await onMock({ source: apps.SHOP, flags: { syntax: "java" } });
  const call = recordCalls(t, note);
  for (const target of ["~open cart", "id=checkout_button"]) {
    await call("check_locators", { locators: [target] });
    await call("find_elements", { target });
    await call("tap_element", { target });
    await call("wait_for", { target, timeout_seconds: 1 });
  }
  await call("check_locators", {
    locators: ['By.id("btn_checkout")', "By.id(Ids.PAY)", "(//android.widget.Button)[1]"],
  });
  await call("wait_for", { target: "acessibility_id=go", state: "absent" });
});
