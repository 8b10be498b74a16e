import type { Coded } from "../../../core/errors.ts";
import { formatRect, formatSize, type Size } from "../../../core/geometry.ts";
import { oneLine, quoteShort } from "../../../core/text.ts";
import type { ImageNotice } from "../../../image/problems.ts";
import type { SessionNotice } from "../../../session/problems.ts";
import { wordProblem } from "../problems/mod.ts";
import { originLine, sessionText } from "../session/session.ts";
import { word, type Wordings } from "../wording.ts";

const describeSizes = ({ capture, tree }: { capture: Size; tree: Size }): string =>
  `Note: The capture is ${formatSize(capture)} but the tree is ${formatSize(tree)}`;
const MAX_LABELS = 10;

/** The command line prints a screen's own notices too (the first group), so those must not name an MCP tool. */
const NOTICES: Wordings<SessionNotice | ImageNotice, string> = {
  depth_limit: ({ limit }) =>
    `Note: The tree reaches the driver's depth limit (snapshotMaxDepth ${limit}), so deeper elements may be missing.`,
  system_alert: ({ text }) =>
    `Note: A system alert covers the app, and is not in the page source: ${quoteShort(text, 300)}. ` +
    "Accept or dismiss the alert to reach the app.",
  inside_frame:
    "Note: The session has switched into a frame, so finds and this page source cover only that frame. Positions count from the frame's corner.",
  source_incomplete:
    "Note: The source is incomplete: it ends before its closing tags. Elements may be missing and locators are unproven; capture it again.",
  more_text_follows: "Note: More text follows the document; only the first document was read.",
  unknown_encoding:
    "Note: The file's encoding is neither UTF-8 nor UTF-16 with a byte order mark, so some text is unreadable and is left out of locators. Save it again as UTF-8.",

  saved_screen: ({ origin }) => originLine(origin),
  session_lost: ({ cause }) => `${wordProblem(cause)[0]}.`,
  attached: ({ session, couldAct }) =>
    `Attached to session ${sessionText(session)}${couldAct ? " for reading; connect_to_session allows acting" : ""}.`,
  context_borrowed: ({ ours, theirs }) =>
    `Warning: each call borrows context ${oneLine(ours)} and then restores ${oneLine(theirs)}; keep the test paused.`,
  context_not_restored: ({ theirs }) =>
    `Warning: context ${oneLine(theirs)} may not have been restored; check with get_session_info.`,
  window_borrowed:
    "Warning: each call borrows another window and then returns to the session's own; keep the test paused.",
  frames_not_entered:
    "Note: Reading a frame of another origin moves the session for a moment; connect_to_session allows that.",
  place_not_restored: ({ isBlocked }) =>
    isBlocked
      ? "Warning: the session cannot return to its own frame while the dialog is open; answer it before the test goes on."
      : "Warning: the session may not be back in its own frame or window; the test may have to switch to it again.",
  script_refused: "Note: The page refused our script, so typed values, checked states and positions are unknown.",

  sideways: (facts) =>
    `${
      describeSizes(facts)
    }: their orientations differ, so the capture is shown whole with no highlights, and positions ` +
    "in it do not match the tree. If the screen was rotating, take the screenshot again.",
  reduced_copy: (facts) => `${describeSizes(facts)}: the capture is treated as a reduced copy of the screen.`,
  other_shape: (facts) =>
    `${describeSizes(facts)}: their shapes differ. They were matched by width from the top, so positions may be off.`,
  crop_outside: ({ crop }) => `Note: Nothing at ${formatRect(crop)} is in the capture, so it is shown whole.`,
  crowded({ labels }) {
    const more = labels.length > MAX_LABELS ? ` and ${labels.length - MAX_LABELS} more` : "";
    const named = labels.slice(0, MAX_LABELS).join(", ") + more;
    return `Note: No room to mark ${named}. Take a screenshot of a smaller target to see them.`;
  },
};

/** Writes each notice once, even if several reads of the screen raised it. */
export function noticeLines({ notices }: { notices: Coded[] }): string[] {
  return [...new Set(notices.map((notice) => word(NOTICES as Wordings<Coded, string>, notice)))];
}
