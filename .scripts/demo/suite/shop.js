// The demo's suite, in WebdriverIO's idiom. The demo runs and patches a copy of it.
export const shopPage = ($) => ({
  search: () => $("~search_field"),
  checkOut: () => $("id=com.example.shop:id/btn_checkout"),
  placeOrder: () => $('android=new UiSelector().resourceId("com.example.shop:id/place_order")'),
  thanks: () => $("id=com.example.shop:id/thanks"),
  backpackPrice: () => $('//*[@text="$29.99"]'),
});

export const tests = {
  "opens the search": async (shop) => {
    await shop.search().click();
  },
  "places an order": async (shop) => {
    await shop.checkOut().click();
    await shop.placeOrder().click();
    await shop.thanks().waitForExist();
  },
  "shows the backpack's price": async (shop) => {
    await shop.backpackPrice().waitForExist();
  },
};
