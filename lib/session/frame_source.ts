// Completes a page's source with the frames that its script could not read, by reading each from inside.
import { asArray } from "../core/json.ts";
import { orNothing } from "../webdriver/errors.ts";
import { type Frames, idOf } from "./frames.ts";

/** Each costs three requests on every read, and a page of adverts has dozens. */
const MAX_FRAMES = 10;

/**
 * `read` runs the snapshot script where the session is. Without `frames`, none is entered. Undefined when the page
 * refuses the script.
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
      // A frame may go, or load another page, while we read.
      const whole = frame && left-- > 0 ? await readAt([...path, idOf(frame)]).catch(orNothing) : undefined;
      text += whole ?? known;
    }
    return text;
  }
  const source = await readAt([]);
  await frames?.goTo([]);
  return source;
}
