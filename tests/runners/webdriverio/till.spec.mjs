async function expectElement(test, id) {
  await browser.findElement("id", `test-${test}`);
  if ((await browser.findElements("id", id)).length === 0) throw new Error("It did not work");
}

describe("Till", () => {
  it("pays", () => expectElement("pays", "pay"));
  it("refunds", () => expectElement("refunds", "gone"));
  it("exports", () => expectElement("exports", "flaky"));
  it.skip("prints", () => {});
  it("lists", () => expectElement("lists", "list"));
});
