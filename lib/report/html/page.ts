// A run as one page, which needs no network and runs no script.
import type { Syntax } from "../../core/locator.ts";
import { plural } from "../../core/text.ts";
import { VERSION } from "../../core/version.ts";
import { kindOf } from "../../recorder/diagnose/explain.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { BuildReport } from "../build/model.ts";
import { EXPECTED_REASONS } from "../text/recorder/record.ts";
import { buildName, type Explain, problemLines, runText, tallyText, withGrade } from "../text/recorder/run.ts";
import { chooseHighlight, renderCard, renderTags, titleOf } from "./failure.ts";
import { type Html, markup } from "./markup.ts";
import { type Figure, renderFigure } from "./screenshot.ts";
import { STYLE } from "./style.ts";

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/** The limit on all embedded screenshots together, so that the page opens on a phone. Likely failures come first. */
const MAX_IMAGE_CHARS = 30_000_000;
/** How many records are shown in each of the folded sections. */
const MAX_FOLDED = 30;

const renderHeading = (title: string, tags: Html) => markup`<header><h3>${title}</h3>${tags}</header>`;
const renderLink = (anchor: string, title: string, tags: Html) =>
  markup`<a href="#${anchor}"><span class="name">${title}</span>${tags}</a>`;

class Page {
  readonly links: Html[] = [];
  repairs = 0;
  textChanges = 0;
  imagesLeftOut = 0;
  #imageChars = 0;
  #cards = 0;

  constructor(readonly explain: Explain, readonly syntax?: Syntax) {}

  async card(reviewed: Reviewed): Promise<Html> {
    const explanation = await this.explain(reviewed.recorded);
    const isLikely = reviewed.grade === "likely";
    const anchor = `record-${++this.#cards}`;
    const title = titleOf(reviewed);
    const tags = renderTags(explanation, isLikely);
    const bytes = await reviewed.recorded.screenshot();
    let figure: Figure | undefined;
    if (bytes && this.#imageChars > MAX_IMAGE_CHARS) this.imagesLeftOut++;
    else if (bytes) figure = await renderFigure(bytes, explanation.view?.screen, await chooseHighlight(explanation));
    this.#imageChars += figure?.html.text.length ?? 0;
    if (isLikely) {
      this.links.push(renderLink(anchor, title, tags));
      if (explanation.finding?.repair) this.repairs++;
      if (kindOf(explanation) === "text_changed") this.textChanges++;
      return renderCard(reviewed, explanation, { anchor, figure, heading: renderHeading(title, tags) }, this.syntax);
    }
    const { expectedReason } = reviewed.recorded.record;
    const summary = markup`<summary>${title}${
      expectedReason && markup` <span class="faint">(${EXPECTED_REASONS[expectedReason]})</span>`
    }</summary>`;
    return markup`<details>${summary}${renderCard(reviewed, explanation, { anchor, figure }, this.syntax)}</details>`;
  }

  async cards(rows: Reviewed[]): Promise<Html[]> {
    const cards: Html[] = [];
    for (const row of rows) cards.push(await this.card(row));
    return cards;
  }

  async folded(title: string, meaning: string, rows: Reviewed[]): Promise<Html | false> {
    const cut = rows.length > MAX_FOLDED && ` The first ${MAX_FOLDED} are shown; --json has them all.`;
    return rows.length > 0 && markup`<h2>${title} (${rows.length})</h2><p class="faint">${meaning}${cut}</p>
${await this.cards(rows.slice(0, MAX_FOLDED))}`;
  }
}

export async function reportHtml({ review, explain, problems, syntax }: BuildReport): Promise<string> {
  const page = new Page(explain, syntax);
  const failures = await page.cards(withGrade(review, "likely"));
  const possible = await page.folded(
    "Possibly expected",
    "Failed finds that a passing test may have expected, such as a check that an element is absent.",
    withGrade(review, "possible"),
  );
  const lastScreens = await page.folded(
    "Last screens",
    "No request failed in these sessions. Add --junit to tell a failed assertion from a pass.",
    withGrade(review, "last screen"),
  );
  const warnings = problemLines(problems());
  if (page.imagesLeftOut > 0) warnings.push(`${plural(page.imagesLeftOut, "screenshot")} did not fit in this page.`);
  const repairs = page.repairs > 0 && `, ${page.repairs} with a sure repair`;
  const textChanges = page.textChanges > 0 && `, ${page.textChanges} with a changed text`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><link rel="icon" href="data:,">
<title>${tallyText(review)}</title><style>${STYLE}</style></head>
<body><h1>${tallyText(review)}${repairs}${textChanges}</h1><p class="faint">${runText(review)}</p>
${warnings.map((warning) => markup`<p class="warning">${warning}</p>`)}
${page.links.length > 1 && markup`<nav aria-label="Failures">${page.links}</nav>`}
<main>${failures}${possible}${lastScreens}</main>
<footer>${buildName(review)}. Reported by mcp-appium ${VERSION}.</footer></body></html>`.text;
}
