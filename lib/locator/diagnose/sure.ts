export { isSameWidget as isSameThing } from "../../compare/widget.ts";
