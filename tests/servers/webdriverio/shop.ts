// Ten tests of the shop, for `deno test`. Its next release breaks the first four; the two after them check for an absence.
import assert from "node:assert/strict";
import { remote } from "webdriverio";

const { hostname, port } = new URL(Deno.env.get("APPIUM_URL"));
const capabilities = JSON.parse(Deno.env.get("APPIUM_CAPABILITIES"));
const OPTIONS = {
  hostname,
  port: Number(port),
  capabilities,
  logLevel: "silent",
  waitforTimeout: 300,
  waitforInterval: 100,
};

let driver;
const byId = (name) => driver.$(`id=${name.includes(":") ? name : `com.example.shop:id/${name}`}`);
const byText = (text) => driver.$(`//*[@text="${text}"]`);
const browse = () => byText("Continue as guest").click();

function it(name, test) {
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    driver = await remote(OPTIONS);
    await test().finally(() => driver.deleteSession());
  });
}

it("signs in", async () => {
  await byId("username").setValue("ada");
  await byId("password").setValue("hunter2-secret");
  await byId("sign_in").click();
  await byId("product_list").waitForExist();
});

it("opens more", async () => {
  await browse();
  await byId("more").click();
  await byId("empty_cart").waitForDisplayed();
});

it("opens compass", async () => {
  await browse();
  await byText("Compass").waitForExist();
  await byText("Compass").click();
  assert.equal(await byId("detail_name").getText(), "Compass");
});

it("counts cart", async () => {
  await browse();
  await driver.$$("id=com.example.shop:id/add")[0].click();
  assert.equal(await byId("cart_count").getText(), "Cart: 1");
});

it("shows no error", async () => {
  assert.equal(await byId("error").isExisting(), false);
});

it("closes terms", async () => {
  await byId("terms").click();
  const title = await byId("android:id/alertTitle");
  await byId("android:id/button2").click();
  await title.waitForDisplayed({ reverse: true });
});

it("welcomes", async () => {
  assert.equal(await byId("title").getText(), "Welcome");
});

it("remembers", async () => {
  await byId("remember").click();
  assert.equal(await byId("remember").getAttribute("checked"), "true");
});

it("shows price", async () => {
  await browse();
  await byText("Backpack").click();
  assert.equal(await byId("detail_price").getText(), "$8.99");
});

it("starts empty", async () => {
  await browse();
  assert.equal(await byId("cart_count").getText(), "Cart: 0");
});
