// This list has a file of its own because the permission sandbox needs it, and must not load the audit.

/** The files in a folder that say how WebdriverIO behaves in the tests under that folder. */
export const WEBDRIVERIO_FILES = ["package.json", "wdio.conf.js", "wdio.conf.ts", "wdio.conf.mjs", "wdio.conf.cjs"];
