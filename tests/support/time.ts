export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Polls until `test` is true. Throws after about 30 seconds. */
export async function until(test) {
  for (let tries = 0; !await test(); tries++) {
    if (tries === 1200) throw new Error(`Never became true: ${test}`);
    await sleep(25);
  }
}
