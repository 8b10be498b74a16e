import { withOptions } from "../support/apps.ts";
import { startTools } from "../support/tools.ts";

/** Opens a session on the test driver, with no navigation delay, and attaches the tools to it. */
export async function attach(appium, capabilities, options = {}) {
  const session = await appium.open(withOptions(capabilities, { navigationDelay: 0, ...options }));
  const tools = startTools({ flags: { url: appium.url } });
  await tools.ok("connect_to_session", { session_id: session.id });
  return {
    ...tools,
    session,
    state: () => appium.state(session.id),
    control: (action, value = undefined) => tools.ok("control_device", { action, value }),
    refused: (action, value = undefined) => tools.fails("control_device", { action, value }),
    async [Symbol.asyncDispose]() {
      await tools.close();
      await session.quit();
    },
  };
}
