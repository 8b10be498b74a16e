// The demo shop's three screens. The first is the built-in sample.
import { demoSource } from "../../lib/session/demo.ts";

const APP = "com.example.shop";

/** Stacks views, each given as its type, its id and its text. */
function stack(...views: [type: string, id: string, text: string][]): string {
  const written = views.map(([type, id, text], i) => {
    const top = 130 + i * 200;
    return `<android.widget.${type} package="${APP}" class="android.widget.${type}" text="${text}" ` +
      `resource-id="${APP}:id/${id}" clickable="${type === "Button"}" enabled="true" ` +
      `bounds="[48,${top}][1032,${top + 160}]"/>`;
  });
  const frame = `package="${APP}" class="android.widget.FrameLayout" bounds="[0,0][1080,2400]"`;
  return `<hierarchy rotation="0" width="1080" height="2400"><android.widget.FrameLayout ${frame}>${
    written.join("")
  }</android.widget.FrameLayout></hierarchy>`;
}

/** Each screen has the text of the button that leads to the next. */
export const SCREENS: { source: string; exit?: string }[] = [
  { source: demoSource().replace('enabled="false"', 'enabled="true"'), exit: "Check out" },
  {
    source: stack(
      ["TextView", "title", "Payment"],
      ["TextView", "card", "Visa ending in 42"],
      ["Button", "place_order", "Place order"],
      ["Button", "cancel", "Cancel"],
    ),
    exit: "Place order",
  },
  {
    source: stack(
      ["TextView", "thanks", "Thank you for your order"],
      ["TextView", "delivery", "It ships in two days"],
      ["Button", "home", "Back to the shop"],
    ),
  },
];
