import assert from "node:assert";
import { After, Then } from "@wdio/cucumber-framework";

let tries = 0;

Then("the total is {word}", async (expected) => assert.equal(await $("~total").getText(), expected));
Then("the second try passes", () => assert.equal(++tries, 2));
After(() => $("~sign_out").click());
