// The flow that is explored in each app, and what the app must have saved at the end of that flow.
//
// A flow names each target as an assistant would: by a text that the tree shows, or by the ref on a line of the tree.

/** The values have characters that every client language must escape. No two fields get the same value. */
const PERSON = {
  first: "Zoë",
  last: "O'Neil",
  email: "zoe@guest.example",
  phone: "+44 20 7946 0001",
  city: "São Paulo",
  notes: 'Ring "twice" \\ ${wait}',
};
const NEWS_EMAIL = "news@guest.example";

/** Fills the six-field form, whose captions are the same in each app. */
async function typePerson(type) {
  await type("First name", PERSON.first);
  await type("Last name", PERSON.last);
  await type("Email", PERSON.email);
  await type("Phone", PERSON.phone);
  await type("City", PERSON.city);
  await type("Notes", PERSON.notes);
}

const ionic = {
  async explore({ tap, type }) {
    await tap("Guest details");
    await typePerson(type);
    await tap("Save");
    await tap("back");
    await tap("Room options");
    await tap("Double");
    await tap("View");
    await tap("Sea");
    await tap("OK");
    await tap("Breakfast");
    await tap("Late checkout");
    await tap("Pay in cash");
    await type("Floor", "7");
    await tap("More nights");
    await tap("Save");
    await tap("back");
    await tap("Add voucher");
    await type("Code", "SEA-10");
    await type("Issued by", "Front desk");
    await tap("Apply");
    await tap("menu");
    await tap("Settings");
    await type("Email", NEWS_EMAIL);
    await tap("Newsletter");
    await tap("Save");
  },
  saved: [
    {
      event: "guest",
      "First name": PERSON.first,
      "Last name": PERSON.last,
      Email: PERSON.email,
      Phone: PERSON.phone,
      City: PERSON.city,
      Notes: PERSON.notes,
    },
    {
      event: "room",
      kind: "double",
      view: "sea",
      breakfast: true,
      lateCheckout: true,
      payment: "cash",
      floor: 7,
      nights: 2,
    },
    { event: "voucher", code: "SEA-10", issuer: "Front desk" },
    { event: "settings", email: NEWS_EMAIL, newsletter: false },
  ],
};

const framework7 = {
  async explore({ tap, type }) {
    await tap("Recipient");
    await type("Name", PERSON.last);
    await type("Street", "1 Quay Road");
    await type("City", PERSON.city);
    await type("Email", PERSON.email);
    await type("Phone", PERSON.phone);
    await type("Notes", PERSON.notes);
    await tap("Save");
    await tap("css=.page-current a.back");
    await tap("Parcel options");
    await tap("Large");
    await type("Speed", "Express");
    await tap(/unchecked.*"Insured"|"Insured".*unchecked/);
    await tap("Fragile");
    await tap("To a locker");
    await type("Weight", "7");
    await tap(/plus/);
    await tap("Save");
    await tap(/back/);
    await tap("Add voucher");
    await type(/ input/, "BOX-10");
    await tap("OK");
    await tap("Menu");
    await tap("Settings");
    await type("Email", NEWS_EMAIL);
    await tap(/ checked/);
    await tap("Save");
  },
  saved: [
    {
      event: "recipient",
      name: PERSON.last,
      street: "1 Quay Road",
      city: PERSON.city,
      email: PERSON.email,
      phone: PERSON.phone,
      notes: PERSON.notes,
    },
    {
      event: "parcel",
      size: "Large",
      speed: "express",
      insured: ["yes"],
      fragile: ["yes"],
      handover: "locker",
      weight: 7,
      boxes: 2,
    },
    { event: "voucher", code: "BOX-10" },
    { event: "settings", email: NEWS_EMAIL, newsletter: [] },
  ],
};

const onsen = {
  async explore({ tap, type }) {
    await tap("Rider details");
    await typePerson(type);
    await tap("Save");
    await tap(/ons-back-button/);
    await tap("Bike options");
    await tap("Racing");
    await type("Frame", "Large");
    await tap(/unchecked.*"Electric"|"Electric".*unchecked/);
    await tap("Helmet");
    await tap("From the station");
    await type("Hours", "7");
    await tap(/plus/);
    await tap("Save");
    await tap(/ons-back-button/);
    await tap("Add voucher");
    await type("Code", "BIKE-10");
    await type("Issued by", "Front desk");
    await tap("Apply");
    await tap(/ons-toolbar-button/);
    await tap("Settings");
    await type("Email", NEWS_EMAIL);
    await tap(/ checked/);
    await tap("Save");
  },
  saved: [
    { event: "rider", ...PERSON },
    { event: "bike", kind: "racing", frame: "l", electric: true, helmet: true, pickup: "station", hours: 7, locks: 2 },
    { event: "voucher", code: "BIKE-10", issuer: "Front desk" },
    { event: "settings", email: NEWS_EMAIL, newsletter: false },
  ],
};

export const FLOWS = { ionic, framework7, onsen };
