// The demo's suite, in WebdriverIO's idiom. The demo runs it, audits it and patches a copy of it.
export const shopPage = ($) => ({
  search: () => $("~search_field"),
  giftWrap: () => $('android=new UiSelector().resourceId("gift_wrap")'),
  checkOut: () => $("id=com.example.shop:id/btn_checkout"),
  backpackPrice: () => $('//*[@text="$29.99"]'),
});

export const tests = {
  "opens the search": async (shop) => {
    await shop.search().click();
  },
  "checks out a gift": async (shop) => {
    await shop.checkOut().click();
    await shop.giftWrap().click();
  },
  "shows the backpack's price": async (shop) => {
    await shop.backpackPrice().waitForExist();
  },
};
