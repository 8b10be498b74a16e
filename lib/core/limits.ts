const MB = 1024 * 1024;

/** Input over one of these limits is refused with an error that names the limit. */
export const LIMITS = {
  sourceBytes: 32 * MB,
  elements: 200_000,
  depth: 1_000,
  imagePixels: 64_000_000,
  imageBytes: 64 * MB,
  locatorChars: 10_000,
  locatorsPerCall: 500,
  /** Time that one locator may take in the local engine. */
  matchMs: 2_000,
} as const;

/** Output over one of these caps is split into pages or reduced. */
export const CAPS = {
  treeLines: 400,
  replyChars: 40_000,
  detailedElements: 15,
  imageEdge: 1280,
  imageBytes: 700_000,
  callMs: 50_000,
} as const;
