// Turns a page source, live or saved, into a `Screen`.
import { decodeText } from "../core/decode.ts";
import type { UiElement } from "../core/element.ts";
import { hasArea, type Rect } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import type { Passwords } from "../core/passwords.ts";
import type { DriverSetup } from "../platform/locator_rules.ts";
import { platformOfSource } from "../platform/mod.ts";
import type { Platform } from "../platform/platform.ts";
import { isPartOfAPage } from "../platform/roles.ts";
import { arrangeAsDrawn } from "./drawn.ts";
import { readMarkup } from "./markup.ts";
import { maskPasswords } from "./mask.ts";
import { ScreenError, type ScreenNotice } from "./problems.ts";
import { buildScopes } from "./scopes.ts";
import type { Screen } from "./screen.ts";

export interface ParseOptions {
  /** The session's platform. Without it, the source's dialect decides. */
  platform?: Platform;
  setup?: DriverSetup;
  /** These passwords are masked wherever the screen shows one, as after a tap on "Show password". */
  passwords?: Passwords;
}

function isOnScreen(rect: Rect, platform: Platform, viewport?: Rect): boolean {
  if (!hasArea(rect)) return false;
  if (!viewport) return true;
  if (rect.x + rect.width <= 0 || rect.y + rect.height <= 0) return false;
  return !platform.listsOffscreen || (rect.x < viewport.x + viewport.width && rect.y < viewport.y + viewport.height);
}

function checkDepthLimit(elements: UiElement[], { quirks }: Platform, setup: DriverSetup): ScreenNotice[] {
  const limit = quirks.maxDepth?.(setup) ?? Infinity;
  const top = elements[0]?.depth ?? 0;
  const levels = elements.reduce((deepest, { depth }) => Math.max(deepest, depth - top + 1), 0);
  // Drivers differ on whether the top element counts. A tree well past the limit was read with a higher limit.
  return levels >= limit && levels <= limit + 2 ? [{ code: "depth_limit", limit }] : [];
}

export function parseScreen(text: string, options: ParseOptions = {}): Screen {
  if (text.length > LIMITS.sourceBytes) throw new ScreenError({ code: "source_too_large" });
  const whole = text.replace(/\r\n?/g, "\n");
  const { nodes, unclosed, end } = readMarkup(whole);
  const drawn = arrangeAsDrawn(nodes);
  const all = drawn?.all ?? nodes;
  const root = all[0];
  if (!root) throw new ScreenError({ code: whole.trim() ? "no_markup" : "source_empty" });
  const platform = platformOfSource(root, options.platform);
  const elements = root.tag === platform.wrapper ? all.slice(1) : all;
  const setup = options.setup ?? { appPackage: platform.appOf?.(elements), settings: {} };
  const area = platform.viewport(root);
  const viewport = area && hasArea(area) ? area : undefined;
  const describe = (element: UiElement): void => {
    element.tag = platform.liveTag?.(element) ?? element.tag;
    Object.assign(element, platform.describe(element));
    maskPasswords(element, options.passwords);
    // Visibility is not inherited: XCTest marks a cell as invisible while the buttons in it are visible.
    element.visible = !element.flaggedHidden && !element.isBehindPage &&
      (!element.rect || isOnScreen(element.rect, platform, viewport));
  };
  elements.forEach(describe);

  const notices = checkDepthLimit(elements, platform, setup);
  const mayBeCut = notices.length > 0;
  if (unclosed > 0) {
    notices.push({ code: "source_incomplete" });
  } else if (whole.slice(end).replace(/<!--.*?-->/gs, "").trim()) {
    notices.push({ code: "more_text_follows" });
  }
  if (root.live?.framed) notices.push({ code: "inside_frame" });
  const incomplete = unclosed > (elements === all ? 0 : 1);
  const screen: Screen = {
    platform,
    setup,
    all,
    elements,
    viewport,
    notices,
    incomplete,
    mayBeCut,
    source: whole.slice(0, end),
    passwords: options.passwords,
  };
  return drawn ? { ...screen, scopes: buildScopes(drawn, screen, describe) } : screen;
}

/** A saved WebDriver reply, or its `value` alone, holds the source as a JSON string. */
function unwrapJson(text: string): string {
  if (!/^\s*[{"]/.test(text)) return text;
  let saved: unknown;
  try {
    saved = JSON.parse(text);
  } catch (cause) {
    throw new ScreenError({ code: "broken_json" }, { cause });
  }
  const value = typeof saved === "string" ? saved : (saved as { value?: unknown }).value;
  if (typeof value === "string") return value;
  throw new ScreenError({ code: "json_lacks_source" });
}

const PNG_FIRST_BYTE = 0x89;

/** UTF-16 text has single zero bytes, so only two in a row count. */
function isBinary(bytes: Uint8Array): boolean {
  return bytes[0] === PNG_FIRST_BYTE || bytes.subarray(0, 64).some((byte, i) => byte === 0 && bytes[i + 1] === 0);
}

export function parseSavedScreen(bytes: Uint8Array): Screen {
  if (isBinary(bytes)) throw new ScreenError({ code: "binary_file" });
  const { text, clean } = decodeText(bytes);
  const screen = parseScreen(unwrapJson(text));
  if (isPartOfAPage(screen.all[0])) throw new ScreenError({ code: "part_of_a_page" });
  if (!clean) screen.notices.push({ code: "unknown_encoding" });
  return screen;
}
