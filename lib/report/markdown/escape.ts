// Keeps untrusted text as text in GitHub's and GitLab's Markdown.
import { escapeInvisible } from "../../core/text.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const ZERO_WIDTH_SPACE = "&#8203;";
/** An underscore inside a word, as in `test_pay`, starts no emphasis. */
const MARKUP = /[\\`*[\]|~$#!{}]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/**
 * The places at which a site makes a link, a mention or an emoji out of plain text: `https://x`, `www.x`, `@name`,
 * `#12` and `:smile:`. It does so after the Markdown is rendered, so a backslash does not stop it.
 */
const LINK_STARTS = /:(?=\/\/|[\w+-]+:)|www(?=\.)|@(?=\w)|[#!](?=\d)/gi;

/** Escapes text for use inside a line, after some markup of ours. */
export function escapeMarkdown(text: string): string {
  // The marker is an invisible character, so `escapeInvisible` has left none in the text.
  return escapeInvisible(text).replace(LINK_STARTS, "$&\0").replace(MARKUP, "\\$&")
    .replace(/[&<>]/g, (character) => ENTITIES[character]).replaceAll("\0", ZERO_WIDTH_SPACE);
}

/** A fenced code block. Its fence is longer than any run of backticks in the lines, so no line can end it. */
export function codeBlock(lines: string[], language = "text"): string {
  const body = lines.map((line) => line.split("\t").map(escapeInvisible).join("\t")).join("\n");
  const longest = (body.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${body}\n${fence}`;
}
