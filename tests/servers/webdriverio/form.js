import assert from "node:assert/strict";
import { remote } from "webdriverio";

const { hostname, port } = new URL(Deno.env.get("APPIUM_URL"));
const capabilities = JSON.parse(Deno.env.get("APPIUM_CAPABILITIES"));
const WAITS = { waitforTimeout: 300, waitforInterval: 100 };

const ID = "id=com.example.shop:id";
const FORM = {
  name: `${ID}/username`,
  promo: "id=promo",
  remember: '//*[@resource-id="com.example.shop:id/remember"]',
};

Deno.test("form", { sanitizeOps: false, sanitizeResources: false }, async () => {
  const driver = await remote({ hostname, port: Number(port), capabilities, logLevel: "silent", ...WAITS });
  const textOf = (selector) => driver.$(selector).getText();
  const textById = (name) => textOf(`${ID}/${name}`);
  try {
    assert.equal(await textById("title"), "Welcome");
    assert.equal(await textOf(FORM.name), "Username");
    assert.equal(await textOf(FORM.promo), "Promo code");
    assert.equal(await textOf(FORM.remember), "Remember me");
    assert.equal(await textById("terms"), "Terms");
    assert.equal(await textById("sign_in"), "Sign in");
  } finally {
    await driver.deleteSession();
  }
});
