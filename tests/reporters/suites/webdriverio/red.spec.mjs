import assert from "node:assert";

const total = () => $("~total").getText();

describe("Cart", () => {
  afterEach(() => $("~sign_out").click());

  it("has a wrong total", async () => {
    assert.equal(await total(), "13");
  });

  it("misses a button", async () => {
    await total();
    await $("~checkout").click();
  });

  it("is torn down by the configuration", async () => {
    assert.equal(await total(), "14");
  });

  it("passes on a retry", async function () {
    this.retries(1);
    assert.deepEqual([await total(), this.test.currentRetry()], ["12", 1]);
  });

  it.skip("is marked as skipped", () => {});

  it("skips itself", function () {
    this.skip();
  });

  it("has a twin", () => assert.fail("The first of two"));
  it("has a twin", () => {});
});

describe("Broken beforeEach", () => {
  beforeEach(async () => assert.equal(await total(), "15"));
  afterEach(() => $("~sign_out").click());
  it("never starts", () => {});
});

describe("Broken afterEach", () => {
  afterEach(async () => assert.equal(await total(), "16"));
  it("fails in its teardown", () => {});
});

describe("Broken before", () => {
  before(async () => assert.equal(await total(), "17"));
  after(() => $("~sign_out").click());
  it("never runs", () => {});
});
