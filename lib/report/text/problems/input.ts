// The messages for a page source, a screenshot or an argument's value that cannot be used.
import { formatSize } from "../../../core/geometry.ts";
import { LIMITS } from "../../../core/limits.ts";
import { oneLine, quoteShort } from "../../../core/text.ts";
import type { ImageProblem } from "../../../image/problems.ts";
import type { CheckProblem } from "../../../locator/check.ts";
import type { PlatformProblem } from "../../../platform/problems.ts";
import type { ScreenProblem } from "../../../screen/problems.ts";
import type { Message, Wordings } from "../wording.ts";

const SMALLER = "narrow the screen down, for instance with the driver's snapshotMaxDepth setting";
const USE_SOURCE =
  "use the text that the driver's getPageSource returns; on a live session, wait for the app and try again";
const USE_TREE = "call get_page_source, which needs no image";

const refused = (reason: string): Message => [`Cannot read the screenshot: ${reason}`, USE_TREE];
const damaged = (reason: string): Message => [refused(reason)[0], `take the screenshot again, or ${USE_TREE}`];

export const INPUT_PROBLEMS: Wordings<ScreenProblem | ImageProblem | PlatformProblem | CheckProblem, Message> = {
  source_too_large: [
    `The source is larger than the limit of ${LIMITS.sourceBytes >> 20} MB`,
    "capture a smaller screen, or lower the driver's snapshotMaxDepth setting",
  ],
  too_many_elements: [`The source has more than the limit of ${LIMITS.elements} elements`, SMALLER],
  source_too_deep: [`The source is nested deeper than the depth limit of ${LIMITS.depth}`, SMALLER],
  source_empty: ["The source is empty", USE_SOURCE],
  no_markup: ["The source holds no XML or HTML element", USE_SOURCE],
  broken_json: ["The file starts like JSON but is cut short or malformed", "save the page source again"],
  json_lacks_source: [
    'The file is JSON, but has no page source under "value"',
    "save the reply to GET /session/ID/source",
  ],
  binary_file: ["The file is binary, not a page source", "name the XML file that getPageSource returned"],
  part_of_a_page: [
    "The file holds only part of a web page, on which no locator can be proven",
    "save the whole page source",
  ],
  inspector_source: [
    'This is an inspector\'s dump of an iOS screen (<node type="XCUIElementType…">), on which no locator can be proven',
    "save what the XCUITest driver's getPageSource returns",
  ],
  uiautomation_source: [
    "This source is in the UIAutomation format (UIA* tags), which Apple removed in iOS 10",
    "capture the screen again with the XCUITest driver",
  ],

  image_empty: damaged("it is empty"),
  image_format: damaged("it is neither a PNG nor a JPEG image"),
  image_has_no_area: ({ size }) => damaged(`its size is ${formatSize(size)}`),
  image_damaged: ({ format }) => damaged(`the ${format} data is damaged`),
  image_cut_short: ({ format }) => damaged(`the ${format} data is cut short`),
  image_too_heavy: refused(`it is over the limit of ${LIMITS.imageBytes >> 20} MB`),
  image_bomb: refused("the PNG inflates to more than its declared size, like a compression bomb"),
  too_many_pixels: ({ size }) =>
    refused(`${formatSize(size)} is over the limit of ${LIMITS.imagePixels / 1e6} megapixels`),
  side_too_long: ({ size, limit }) => refused(`${formatSize(size)} is over the limit of ${limit} a side`),
  too_many_chunks: ({ limit }) => refused(`the PNG has over ${limit} chunks`),
  too_many_scans: ({ limit }) => refused(`the JPEG has over ${limit} scans`),

  too_many_locators: ({ count }) => [
    `${count} locators are more than the limit of ${LIMITS.locatorsPerCall} a call`,
    "check them in several batches",
  ],
  unknown_key: ({ key, keys }) => [
    `This platform has no key named ${oneLine(key, 40)}`,
    `use one of ${keys.join(", ")}`,
  ],
  unknown_orientation: ({ value }) => [`Cannot rotate to ${oneLine(value, 40)}`, "use portrait or landscape"],
  bad_location: (
    { value },
  ) => [`${quoteShort(value, 40)} is not a place`, "pass latitude,longitude, such as 52.52,13.405"],
  bad_seconds: ({ value, most }) => [`${quoteShort(value, 40)} is not a time to wait`, `pass seconds, at most ${most}`],
  bad_permission: (
    { value },
  ) => [`${quoteShort(value, 40)} is not a permission's name`, "pass one name, such as camera"],
  bad_setting: ["That is not a setting and its value", "pass name=value, such as allowInvisibleElements=true"],
  app_unknown: ["The session's capabilities name no bundleId", "tap Allow when the app asks, or grant it in the test"],
  text_ends_in_enter: [
    "Android's driver takes a final backslash and n for the Enter key",
    "drop those two characters, and pass submit: true to press Enter",
  ],
  text_has_braces: ["NovaWindows takes { and } for key names", "type the text without braces"],
};
