import process from "node:process";

describe("Crash", () => {
  it("ends its worker", () => process.exit(3));
});
