// The page's styles and scripts, and the Content Security Policy that allows these and nothing else.
import { Buffer } from "node:buffer";
import controlsScript from "./browser/controls.js" with { type: "text" };
import filtersScript from "./browser/filters.js" with { type: "text" };
import inspectorScript from "./browser/inspector.js" with { type: "text" };
import pageStyle from "./browser/page.css" with { type: "text" };
import screensStyle from "./browser/screens.css" with { type: "text" };
import sectionsStyle from "./browser/sections.css" with { type: "text" };
import { Html, markup } from "./markup.ts";

/** A browser turns CRLF into LF before it checks a hash, and git on Windows may check the sources out with CRLF. */
const toInline = (source: string) => new Html([source.replaceAll("\r\n", "\n")]);

const STYLE = toInline([pageStyle, sectionsStyle, screensStyle].join("\n"));
const SCRIPTS = [controlsScript, filtersScript, inspectorScript].map(toInline);

async function computeHash({ text }: Html): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${Buffer.from(digest).toString("base64")}'`;
}

/** The elements for the page's head. The scripts are modules, so they run after the whole page has been parsed. */
export async function renderAssets(): Promise<Html> {
  const [style, ...scripts] = await Promise.all([STYLE, ...SCRIPTS].map(computeHash));
  const policy = `default-src 'none'; img-src data:; style-src ${style}; script-src ${scripts.join(" ")}; ` +
    "base-uri 'none'; form-action 'none'";
  return markup`<meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="data:,">
<style>${STYLE}</style>${SCRIPTS.map((script) => markup`<script type="module">${script}</script>`)}`;
}
