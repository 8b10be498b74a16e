const NAMES = `Backpack, Bike Light, Bottle Cage, Brake Pads, Cable Lock, Camp Stove, Chain Oil, Compass, Dry Bag,
  First Aid Kit, Floor Pump, Gloves, Hammock, Head Torch, Helmet, Inner Tube, Kickstand, Map Case, Mudguard, Multi Tool,
  Pannier, Pedals, Rain Jacket, Saddle, Sleeping Mat, Sun Hat, Tent, Thermos, Water Filter, Wool Socks`;

export const PRODUCTS = NAMES.split(/,\s+/).map((name, index) => ({ name, price: `$${8 + index}.99` }));
