// The reply to one step of any kind.
import type { Performed } from "../../../actions/steps/perform.ts";
import type { Syntax } from "../../../core/locator.ts";
import type { Reply } from "../wording.ts";
import {
  backReply,
  clipboardReply,
  contextReply,
  deviceReply,
  gestureReply,
  scrollReply,
  tapReply,
  typeReply,
  waitReply,
  windowReply,
} from "./action.ts";

export function stepReply({ kind, result }: Performed, syntax?: Syntax): Reply {
  switch (kind) {
    case "tap":
      return tapReply(result, syntax);
    case "type":
      return typeReply(result, syntax);
    case "gesture":
      return gestureReply(result, syntax);
    case "scroll":
      return scrollReply(result, syntax);
    case "wait":
      return waitReply(result, syntax);
    case "back":
      return backReply(result);
    case "device":
      return deviceReply(result);
    case "clipboard":
      return clipboardReply(result);
    case "context":
      return contextReply(result);
    case "window":
      return windowReply(result);
  }
}
