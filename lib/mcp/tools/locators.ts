import { z } from "zod";
import { checkLocatorsOn } from "../../actions/check.ts";
import { inspectSurroundings, requireValidTarget, resolveOne, search } from "../../actions/target.ts";
import { mapPaced } from "../../core/call.ts";
import { usageError } from "../../core/errors.ts";
import { formatRect } from "../../core/geometry.ts";
import { CAPS } from "../../core/limits.ts";
import { SYNTAXES } from "../../core/locator.ts";
import { plural } from "../../core/text.ts";
import { hasLead } from "../../locator/finding.ts";
import { suggest } from "../../locator/suggest/suggest.ts";
import { missLines } from "../../report/text/actions/attempt.ts";
import {
  echo,
  findingLines,
  noteLines,
  stepAfterCheck,
  stepAfterMiss,
  tallyLine,
} from "../../report/text/locators/finding.ts";
import { surroundingLines } from "../../report/text/session/hints.ts";
import { pageObjectReply } from "../../report/text/locators/page_object.ts";
import { proofLine } from "../../report/text/locators/proof.ts";
import { sharedPageObjectReply } from "../../report/text/locators/shared_page_object.ts";
import { elementWithLocator, suggestionLines } from "../../report/text/locators/suggestion.ts";
import { noticeLines } from "../../report/text/screen/notices.ts";
import { lineInRow } from "../../report/text/screen/tree.ts";
import { confirmLocator, confirmShortId, type Proof } from "../../session/proof.ts";
import { openSavedScreen } from "../../session/saved.ts";
import { defineTool, page, target, type Tool } from "../tool.ts";

export const findElements: Tool = defineTool({
  name: "find_elements",
  description: "Count and list the matches, each with its best locator. A miss is explained.",
  effect: "reads",
  input: { target, page },
  run: ({ target }, { config, focus, call }) =>
    focus.reading(call, async (surface) => {
      const view = await surface.read();
      const finding = requireValidTarget(view, await search(surface, view, target, "anywhere"), "search for");
      const { verdict, matches, count = matches.length } = finding;
      const head = [`${plural(count, "match", "matches")} for ${echo(target)}`];
      const { syntax } = config;
      if (verdict === "missing") {
        const surroundings = await inspectSurroundings(surface, view, hasLead(finding));
        const next = stepAfterMiss(finding, view, "call get_page_source, or scroll");
        return { head, lines: missLines({ view, finding, surroundings }, syntax), next };
      }
      const lines = await mapPaced(matches, (element) => {
        const [line, ...locator] = elementWithLocator(view, element, syntax, matches.length > 1);
        return [line + (element.rect ? ` at ${formatRect(element.rect)}` : ""), ...locator].join("\n");
      }, call);
      head.push(...noteLines(finding));
      return {
        head,
        lines,
        perPage: CAPS.detailedElements,
        next: "use a ref as the target, and its locator in the test",
      };
    }),
});

export const suggestLocators: Tool = defineTool({
  name: "suggest_locators",
  description:
    "Proven locators for an element, most durable first. No target: a page object, and what needs a test id.",
  effect: "reads",
  input: {
    target: z.string().optional(),
    syntax: z.enum(SYNTAXES).optional(),
    with: z.string().max(1000).optional().describe("saved screen of the other OS: one class for both"),
    page,
  },
  async run({ target, syntax: asked, with: otherName }, { config, focus, call }) {
    if (target && otherName) {
      throw usageError(
        "`with` gives the page object of a whole screen, so it takes no target",
        "leave one of the two out",
      );
    }
    const other = otherName ? await openSavedScreen(config, otherName) : undefined;
    return await focus.reading(call, async (surface) => {
      const syntax = asked ?? config.syntax;
      // The test may have changed a setting that decides which locators work.
      await surface.device?.session.refreshSettings(call);
      const view = await surface.read();
      if (other) {
        const { head = [], lines } = await sharedPageObjectReply([view.screen, other.screen], otherName!, call, syntax);
        const next = syntax ? "copy the code into a file, unchanged" : "pass syntax to get this as a class";
        return {
          head: [...noticeLines(other.screen).map((line) => `The other screen: ${line}`), ...head],
          lines,
          next,
        };
      }
      if (!target) return await pageObjectReply(view, call, syntax);
      const element = await resolveOne(surface, view, target, "suggest locators for");
      const suggestions = suggest(element, view.screen);
      const proof: Proof = surface.device && suggestions[0]
        ? await confirmLocator(surface.device, suggestions[0], element, view.screen)
        : { code: "no_driver" };
      if (proof.code.startsWith("confirmed")) {
        suggestions.splice(1, 0, ...await confirmShortId(surface.device!, suggestions[0], element, view.screen));
      }
      const lines = suggestions.map((each, i) => `${i + 1}. ${suggestionLines(each, syntax, true).join("\n ")}`);
      return {
        head: [lineInRow(view, element)],
        lines: [...lines, proofLine(proof)],
        next: "copy the first into the test, unchanged",
      };
    });
  },
});

export const checkLocators: Tool = defineTool({
  name: "check_locators",
  description: "Check a test's locators (strategy=value, or as in code or logs): verdict, cause, any sure repair.",
  effect: "reads",
  input: {
    locators: z.array(z.string()).min(1),
    baseline: z.string().max(1000).optional().describe("saved screen where they worked"),
    page,
  },
  async run({ locators, baseline }, { config, focus, call }) {
    const { syntax } = config;
    const old = baseline ? await openSavedScreen(config, baseline) : undefined;
    return await focus.reading(call, async (surface) => {
      await surface.device?.session.refreshSettings(call);
      const view = await surface.read();
      const findings = await checkLocatorsOn(surface, view, locators, old?.screen, call);
      const misses = findings.filter(({ verdict }) => verdict === "missing");
      const hints = misses.length > 0
        ? surroundingLines(await inspectSurroundings(surface, view, misses.every(hasLead)))
        : [];
      return {
        head: [`${tallyLine(findings)}. Checked on the page source, unless noted.`, ...hints],
        lines: findings.map((finding) => findingLines(finding, view, syntax).join("\n")),
        next: stepAfterCheck(findings),
      };
    });
  },
});
