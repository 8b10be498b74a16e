// The builds of the stand-in shop. A build is a set of switches.

/** Harmless changes that give a view another id. */
export const RENAMES = {
  email: "input_email",
  credential: "input_credential",
  sign_in: "btn_submit",
  login_error: "form_message",
  promo: "campaign_card",
  promo_close: "campaign_dismiss",
  product_name: "product_title",
  open_cart: "action_basket",
  item_name: "line_title",
  total: "order_sum",
  checkout: "btn_proceed",
  coupon: "voucher_input",
  coupon_error: "voucher_message",
  confirmation: "receipt_heading",
};

/** Changes that a user of the app cannot see, and that each break a locator of the suite. */
export const HARMLESS = [
  ...Object.keys(RENAMES).map((id) => `rename ${id}`),
  "wrap the price in a layout",
  "draw Add to cart as a text view",
  "write Place order in capitals",
];

/** Each bug, with the test that must fail because of it, and a part of the line on which that test must fail. */
export const BUGS = {
  "wrong price in the catalogue": ["test_catalogue_shows_prices", "BACKPACK_PRICE"],
  "wrong price on the product page": ["test_product_page", "(*PRICE)"],
  "wrong currency in the total": ["test_cart_total", "TOTAL"],
  "wrong total": ["test_cart_total", "TOTAL"],
  "products in the wrong order": ["test_catalogue_is_sorted", "PRODUCT_NAMES"],
  "a product is missing": ["test_catalogue_is_sorted", "PRODUCT_NAMES"],
  "an extra row in the cart": ["test_cart_holds_what_was_added", "ITEM_NAMES"],
  "the cart's row is missing": ["test_cart_holds_what_was_added", "ITEM_NAMES"],
  "Check out is removed": ["test_order", "CHECK_OUT"],
  "Check out is replaced": ["test_order", "CHECK_OUT"],
  "Check out does nothing": ["test_order", "PLACE_ORDER"],
  "Place order is disabled": ["test_order_can_be_placed", "PLACE_ORDER"],
  "Place order shows its translation key": ["test_order_can_be_placed", "PLACE_ORDER"],
  "an error screen follows the order": ["test_order", "confirmation_shows"],
  "the order never finishes": ["test_order", "progress_goes"],
  "the order crashes the app": ["test_order", "confirmation_shows"],
  "the offer stays": ["test_offer_can_be_closed", "offer_goes"],
  "the offer stays under a new id": ["test_offer_can_be_closed", "offer_goes"],
  "a valid coupon shows the error": ["test_valid_coupon", "COUPON_ERROR"],
  "a wrong password shows no error": ["test_wrong_password", "LOGIN_ERROR"],
};
