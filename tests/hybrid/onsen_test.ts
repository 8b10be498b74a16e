import { needsBrowser } from "../support/chromium.ts";
import { exploreAndReplay } from "./replay.ts";

Deno.test("a flow in an Onsen UI app saves the same values in each replay", needsBrowser, async (t) => {
  await exploreAndReplay(t, "onsen");
});
