// A self-signed certificate for loopback, created for each test so that no private key is kept in the repository.
import { Buffer } from "node:buffer";
import { generateKeyPairSync, sign } from "node:crypto";

const DAY_MS = 86_400_000;

/** Encodes one DER value: its tag, its length and its content. */
function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(0x06, Buffer.from(hex, "hex"));
const time = (ms) => der(0x17, new Date(ms).toISOString().replace(/^\d\d|[-:T]|\.\d+/g, ""));

const ECDSA_WITH_SHA256 = sequence(oid("2a8648ce3d040302"));
const COMMON_NAME = oid("550403");
const SUBJECT_ALT_NAME = oid("551d11");

/** Returns { cert, key } in PEM. The certificate is its own authority. */
export function createCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const name = sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, "mcp-appium tests"))));
  const hosts = sequence(der(0x82, "localhost"), der(0x87, [127, 0, 0, 1]));
  const version3 = der(0xa0, der(0x02, [2]));
  const serial = der(0x02, [1]);
  const body = sequence(
    version3,
    serial,
    ECDSA_WITH_SHA256,
    name,
    sequence(time(Date.now() - DAY_MS), time(Date.now() + DAY_MS)),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(sequence(SUBJECT_ALT_NAME, der(0x04, hosts)))),
  );
  const signed = sequence(body, ECDSA_WITH_SHA256, der(0x03, [0], sign("sha256", body, privateKey)));
  const lines = signed.toString("base64").match(/.{1,64}/g).join("\n");
  return {
    cert: `-----BEGIN CERTIFICATE-----\n${lines}\n-----END CERTIFICATE-----\n`,
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
  };
}
