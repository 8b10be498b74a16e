import assert from "node:assert";
import process from "node:process";

describe("Green", () => {
  afterEach(() => $("~sign_out").click());

  it("has the right total", async () => {
    assert.equal(await $("~total").getText(), "12");
    await fetch(`${process.env.SHOP_URL}/status`);
  });
});
