// Recognises secrets that nobody has marked as such: by the name of their field, or by their own shape.

/** Words that name a field for a secret, once its name has been split into lower-case words. */
const SECRET_NAME = new RegExp([
  "pass ?(word|wd|code|phrase)|pwd|secret|token|credential|mnemonic|seed phrase",
  String.raw`\b(pass|pw|secure|pin|m?pin|t?otp|[2m] ?fa|cv[vcn]|csc|ssn|iban|pan)\b`,
  String.raw`\b(card|cc|account|routing|passport|tax) ?(num(ber)?|no|nr|id)\b|credit ?card|social security`,
  String.raw`\b(api|access|private|licen[cs]e|recovery) ?key\b|one time`,
].join("|"));
const CODE_NAME = /code\b/;
/** These codes are no secrets, and a test often looks for them on a later screen. */
const PUBLIC_CODE =
  /(zip|post(al)?|area|country|dial(ing)?|bar|qr|promo(tion)?|coupon|discount|voucher|referral|error|status|response|exit|product|item|airport|currency|language|colou?r|source|en|de|uni|geo) ?code\b/g;

/** Visa, Mastercard, American Express, Discover and the like, with or without separators. */
const CARD_NUMBER = /(?<![\w.-])(?:[3-6]\d|2[2-7])\d\d(?:[ -]?\d){10,12}(?![\w-]|\.\d)/g;
const SOCIAL_SECURITY_NUMBER = /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g;
const JSON_WEB_TOKEN = /\beyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,2000}/g;
/** Such as "Your verification code is 482913". Other codes, such as an error's, must stay readable. */
const ANNOUNCED_CODE =
  /\b(?:(?:your|verification|security|login|sms|confirmation|access|one-time) code|otp|passcode|pin)(?: is|:)[ :]{0,2}(\d{4,8})\b/gi;
/** Such as "482913 is your Shop verification code". */
const LEADING_CODE =
  /\b(\d{4,8}) is your (?:code|(?:[\w-]{1,20} ){0,2}(?:(?:verification|security|login|sms|access|one-time) code|otp|passcode|pin))\b/gi;
/** Such as `?token=a81f…` or `Bearer a81f…` on a screen. The digit tells a credential from an ordinary word. */
const SHOWN_CREDENTIAL =
  /(?:(?:password|secret|token|(?:api|access)[_-]?key)=|\bBearer )((?=[\w.~+/%-]{0,100}\d)[\w.~+/%-]{7,2000}\w)/gi;
/** Such as `/reset/a81f…`. A random part elsewhere in a link is usually an id, which a locator may need. */
const SIGN_IN_LINK = /\/(?:reset|verify|invite|activate|magic|token)[a-z_-]{0,20}\/([\w-]{16,500})/gi;

/** True when a locator, an id or a label names a field for a password, a card number, a one-time code or the like. */
export function namesSecret(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^a-z2]+|2(?!fa)/g, " ");
  return SECRET_NAME.test(words) || CODE_NAME.test(words.replace(PUBLIC_CODE, ""));
}

/** The Luhn check, which every card number passes, and nine in ten other numbers fail. */
function hasCardChecksum(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].map(Number).reverse();
  return digits.reduce((sum, digit, i) => sum + (i % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)), 0) % 10 === 0;
}

/** Lists the card numbers, social security numbers, announced codes, tokens and labelled credentials in a text. */
export function findSecretsByShape(text: string): string[] {
  if (!/\d/.test(text) && !text.includes("eyJ")) return [];
  const listCaptured = (pattern: RegExp) => [...text.matchAll(pattern)].map(([, secret]) => secret);
  return [
    ...(text.match(CARD_NUMBER) ?? []).filter(hasCardChecksum),
    ...text.match(SOCIAL_SECURITY_NUMBER) ?? [],
    ...text.match(JSON_WEB_TOKEN) ?? [],
    ...listCaptured(ANNOUNCED_CODE),
    ...listCaptured(LEADING_CODE),
    ...listCaptured(SHOWN_CREDENTIAL),
    ...listCaptured(SIGN_IN_LINK).filter(looksLikeToken),
  ];
}

/** True for a segment of a URL's path that looks random, unlike a name such as `app-release-1.2.3.apk`. */
function looksLikeToken(segment: string): boolean {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(segment)) return true;
  const switches = (text: string) => text.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0;
  const isLongAndMixed = segment.length >= 20 && switches(segment) >= 5;
  return isLongAndMixed || segment.split(/[^a-z\d]/i).some((part) => part.length >= 16 && switches(part) >= 3);
}

const BEFORE_TOKEN = /^((api|access|auth)[-_]?)?(key|token|secret)s?$|^(magic([-_]?link)?|otp)$/i;
/** After these, a value is a secret too, but a plain word such as `reset/form` is not. */
const BEFORE_POSSIBLE_TOKEN = /reset|verify|confirm|invite|activate|auth|login|sign-?in/i;

/** Lists the keys and tokens in a URL's path, as in `/v0/KEY/wd/hub` or `/reset/TOKEN`. WebDriver's ids are neither. */
export function findTokensInPath(path: string): string[] {
  const segments = path.split("/");
  return segments.filter((segment, i) => {
    const before = segments[i - 1] ?? "";
    if (segment.length < 6 || /^(session|element|shadow)$/.test(before)) return false;
    return looksLikeToken(segment) || BEFORE_TOKEN.test(before) ||
      (BEFORE_POSSIBLE_TOKEN.test(before) && /\d/.test(segment));
  });
}
