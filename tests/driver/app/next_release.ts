// The shop's next release, which breaks four tests in four ordinary ways. The capability `nextRelease` turns it on.
import { ROW_HEIGHT } from "./screens.ts";

const MORE_DELAY_MS = 1800;
const BANNER_HEIGHT = 4 * ROW_HEIGHT;

function moveDown({ rect, children = [], ...rest }) {
  return { ...rest, rect: { ...rect, y: rect.y + BANNER_HEIGHT }, children: children.map(moveDown) };
}

const CHANGES = {
  // An id is renamed.
  sign_in: () => ({ id: "login_button" }),
  // A screen loads slowly.
  more: (_, app) => ({ tap: () => app.navigate("more", {}, MORE_DELAY_MS) }),
  // A banner pushes rows below the fold.
  product_list({ children: rows }) {
    const banner = { role: "text", id: "offer", text: "Winter sale", rect: { ...rows[0].rect, height: BANNER_HEIGHT } };
    return { children: [banner, ...rows.map(moveDown)] };
  },
  // A product is added twice.
  add: ({ tap }) => ({ tap: () => [tap(), tap()] }),
};

export function inNextRelease(widgets, app) {
  return widgets.filter(Boolean).map((widget) => {
    const changed = { ...widget, ...CHANGES[widget.id]?.(widget, app) };
    return { ...changed, children: inNextRelease(changed.children ?? [], app) };
  });
}

const NEW_IDS = { username: "login_name", promo: "voucher", remember: "stay", terms: "legal", sign_in: "login_button" };

/**
 * A different release, turned on by the capability `renamedForm`, in which five ids of the sign-in form have changed.
 */
export function withRenamedForm(widgets) {
  return widgets.filter(Boolean).map((widget) => ({ ...widget, id: NEW_IDS[widget.id] ?? widget.id }));
}
