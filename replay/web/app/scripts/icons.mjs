// The app's icon, a card with a diamond on the felt, as PNG files: phones take no other kind for the home screen.
import { crc32, deflateSync } from "node:zlib";

const FELT = [26, 100, 77];
const FACE = [255, 254, 250];
const RED = [204, 34, 41];
const BACK = [125, 34, 48];
const SAMPLES = [0.125, 0.375, 0.625, 0.875];

/** A point as a card sees it that lies this far to the right, and is turned so much. */
function seenFrom(shift, angle, x, y) {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [Math.abs((x - shift) * cos + y * sin), Math.abs(y * cos - (x - shift) * sin)];
}

const isOnCard = ([x, y], inset = 0) =>
  Math.hypot(Math.max(x - 0.16 + inset, 0), Math.max(y - 0.24 + inset, 0)) < 0.035;

function colourAt(x, y) {
  const [front, back] = [seenFrom(0.06, 0.14, x, y), seenFrom(-0.08, -0.2, x, y)];
  if (isOnCard(front)) return (front[0] / 0.12) ** 0.85 + (front[1] / 0.17) ** 0.85 < 1 ? RED : FACE;
  if (isOnCard(back)) return isOnCard(back, 0.022) ? BACK : FACE;
  return FELT;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const whole = Buffer.alloc(body.length + 8);
  whole.writeUInt32BE(data.length);
  body.copy(whole, 4);
  whole.writeUInt32BE(crc32(body), body.length + 4);
  return whole;
}

export function icon(size) {
  const rows = Buffer.alloc(size * (3 * size + 1));
  for (let pixel = 0; pixel < size * size; pixel++) {
    const [x, y] = [pixel % size, Math.floor(pixel / size)];
    const seen = SAMPLES.flatMap((dx) =>
      SAMPLES.map((dy) => colourAt((x + dx) / size - 0.5, (y + dy) / size - 0.5)),
    );
    for (const part of [0, 1, 2]) {
      rows[3 * pixel + y + 1 + part] = seen.reduce((sum, colour) => sum + colour[part], 0) / seen.length;
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(size, 0);
  header.writeUInt32BE(size, 4);
  const parts = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...parts]);
}
