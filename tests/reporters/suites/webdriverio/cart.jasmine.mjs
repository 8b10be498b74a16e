describe("Cart", () => {
  afterEach(() => $("~sign_out").click());

  it("has a wrong total", async () => {
    expect(await $("~total").getText()).toBe("13");
  });

  it("has the right total", async () => {
    expect(await $("~total").getText()).toBe("12");
  });

  xit("is marked as skipped", () => {});
});
