// Compares our command line's answers about a screen with those of the real UiAutomator2 server. Each comparison
// returns its counts and a list of disagreements.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CORPUS } from "../support/corpus.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { queriesFor } from "./queries/mod.ts";

/** The corpus's Android screens, as [name, source]. */
export function corpusScreens() {
  return ["android", "android-dump", "updates"].flatMap((folder) =>
    readdirSync(join(CORPUS, folder)).filter((name) => name.endsWith(".xml")).sort()
      .map((name) => [`${folder}/${name}`, readFileSync(join(CORPUS, folder, name), "utf8")])
  );
}

async function runForJson(command, source, operands = []) {
  using folder = tempFolder({ "screen.xml": source });
  const { stdout, stderr } = await runCli([command, "--json", join(folder.path, "screen.xml"), ...operands]);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

const describeDisagreement = (name, { using, value }, ours, theirs) =>
  `${name}: ${using}=${JSON.stringify(value)}: we say ${ours}, the server ${theirs.error ?? `[${theirs.nodes}]`}`;

export async function compareSuggestions(oracle, screens) {
  const tally = { screens: screens.length, suggestions: 0, disagreements: [] };
  for (const [name, source] of screens) {
    const [rows] = await Promise.all([runForJson("locators", source), oracle.show(source)]);
    for (const { node, locators } of rows) {
      for (const locator of locators) {
        const theirs = await oracle.find(locator);
        tally.suggestions++;
        if (`${theirs.nodes}` !== `${node}`) {
          tally.disagreements.push(describeDisagreement(name, locator, `[${node}]`, theirs));
        }
      }
    }
  }
  return tally;
}

/** `numRuns` is the number of queries on each screen. Our verdict `invalid` agrees with any error from the server. */
export async function compareVerdicts(oracle, screens, { numRuns, seed }) {
  const tally = { screens: screens.length, queries: 0, verdicts: {}, unchecked: [], disagreements: [] };
  for (const [screenIndex, [name, saved]] of screens.entries()) {
    // Check the source that this server writes, as a user would. It has attributes that older saved sources lack.
    const source = await oracle.show(saved);
    await oracle.show(source);
    const queries = await queriesFor(source, { numRuns, seed: seed + screenIndex });
    // The spaces around `=` stop `check` from also trying the value with Robot Framework's escapes removed.
    const findings = await runForJson("check", source, [
      "--",
      ...queries.map(({ using, value }) => `${using} = ${value}`),
    ]);
    for (const [index, query] of queries.entries()) {
      const { verdict, nodes, cause } = findings[index];
      tally.queries++;
      tally.verdicts[verdict] = (tally.verdicts[verdict] ?? 0) + 1;
      if (verdict === "unchecked") {
        tally.unchecked.push(`${query.value}: ${cause}`);
        continue;
      }
      const theirs = await oracle.find(query);
      const agrees = verdict === "invalid" ? theirs.error : `${theirs.nodes}` === `${nodes}`;
      if (!agrees) {
        tally.disagreements.push(describeDisagreement(name, query, `${verdict} [${nodes}] ${cause ?? ""}`, theirs));
      }
    }
  }
  return tally;
}
