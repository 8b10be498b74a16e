// Builds a web page's source together with its frames. A frame that the snapshot script cannot read from outside, such
// as one from another origin, is entered and read from inside.
import { asArray } from "../core/json.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { type Frames, idOf } from "./frames.ts";

/** Each frame costs three requests on every read, and a page with adverts can have dozens. */
const MAX_FRAMES = 10;

/**
 * `read` runs the snapshot script in the session's current frame. Without `frames`, no frame is entered. The result is
 * undefined if the page refuses the script.
 */
export async function readWithFrames(read: () => Promise<unknown>, frames?: Frames): Promise<string | undefined> {
  let left = frames ? MAX_FRAMES : 0;
  async function readAt(path: string[]): Promise<string | undefined> {
    if (path.length > 0) await frames!.goTo(path);
    const parts = await read();
    if (!Array.isArray(parts)) return typeof parts === "string" ? parts : undefined;
    let text = "";
    for (const part of parts) {
      const [frame, known] = typeof part === "string" ? [undefined, part] : asArray(part);
      // A frame may be removed, or load another page, while we read it.
      const whole = frame && left-- > 0 ? await readAt([...path, idOf(frame)]).catch(ignoreRequestFailure) : undefined;
      text += whole ?? known;
    }
    return text;
  }
  const source = await readAt([]);
  await frames?.goTo([]);
  return source;
}
