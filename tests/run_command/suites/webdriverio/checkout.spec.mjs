describe("checkout", () => {
  it("pays", async () => {
    await $("id=com.demo:id/pay").click();
    await $("id=com.demo:id/done").click();
  });
});
