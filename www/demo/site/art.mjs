// Draws a picture for each guide, as `[tone, path]` shapes on a 320 by 200 canvas. styles/art.css colours them.

import { seeded } from "./random.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;
const sun = ({ between }) => ["glow", disc(between(80, 240), between(48, 72), between(18, 30))];
const pine = (x, y) => `M${x} ${y}l9 18h-4l8 16h-5l9 18v40h-34v-40l9-18h-5l8-16h-4z`;

function ridge({ between }, y, rise) {
  const points = times(8, (n) => `${n * 58 - between(10, 44)} ${y - (n % 2 ? between(rise / 2, rise) : 0)}`);
  return `M-40 200L${points.join("L")}V200z`;
}

function hill({ between }, y) {
  return `M0 200V${y + between(-8, 10)}C90 ${y - between(0, 40)} 200 ${y + between(0, 30)} 320 ${y - between(0, 16)}V200z`;
}

function wave({ between }, y) {
  const length = between(14, 26) * 2;
  return `M${-between(0, 50)} 200V${y}q${length / 2} -11 ${length} 0${`t${length} 0`.repeat(13)}V200z`;
}

const VESSELS = [
  (x, tall) => `M${x - 19} 156v${-tall}q0-16 13-24v-24h12v24q13 8 13 24v${tall}z`,
  (x, tall) => `M${x - 20} 156q-6 0-6-6v${-tall}q0-7 8-9v-3h-3v-8h42v8h-3v3q8 2 8 9v${tall}q0 6-6 6z`,
  (x) => `M${x - 38} 118h76q-2 26-24 34v4h-28v-4q-22-8-24-34z`,
  (x, tall) => `M${x - 22} 156q-14-28 6-${tall + 8}l-10-16h44q-8 14 4 ${tall - 14}q10 22 0 38z`,
];

const TILES = [
  (x, y) => `M${x} ${y}h50L${x} ${y + 50}z`,
  (x, y) => `M${x} ${y}h50v50z`,
  (x, y) => `M${x} ${y}a50 50 0 0 1 50 50h-50z`,
  (x, y) => `M${x + 50} ${y}a50 50 0 0 1-50 50v-50z`,
  (x, y) => disc(x + 25, y + 25, 16),
  (x, y) => times(3, (n) => box(x, y + n * 20, 50, 10)).join(""),
];

function plant({ between, pick }, x) {
  const top = between(48, 110);
  const leaves = times(3, (n) => `M${x} ${top + 44 + n * 24}q2-20 22-21q-1 20-22 21q-2-20-22-21q1 20 22 21z`);
  const petals = times(6, (n) =>
    disc(x + Math.round(10 * Math.cos(n * 1.047)), top + Math.round(10 * Math.sin(n * 1.047)), 6),
  );
  const tulip = `M${x - 11} ${top - 14}l6 7l5-9l5 9l6-7v14a11 11 0 0 1-22 0z`;
  const tone = pick(["near", "front"]);
  const head = pick([
    [
      ["light", petals.join("")],
      ["glow", disc(x, top, 6)],
    ],
    [["glow", tulip]],
  ]);
  return [[tone, box(x - 1, top, 2, 200)], [tone, leaves.join("")], ...head];
}

const SCENES = {
  trail: (random) => [
    sun(random),
    ["far", ridge(random, 124, 64)],
    ["mid", ridge(random, 152, 44)],
    ["near", hill(random, 168)],
    ["front", times(4, () => pine(random.between(10, 310), random.between(124, 158))).join("")],
  ],
  water(random) {
    const x = random.between(110, 210);
    return [
      sun(random),
      ["far", hill(random, 112)],
      ["mid", wave(random, 128)],
      ["light", `M${x} 134V62q26 30 36 72zM${x - 4} 134V78l-26 56z`],
      ["front", `M${x - 34} 138h74l-12 18h-52z`],
      ["near", wave(random, 153)],
      ["front", wave(random, 182)],
    ];
  },
  kitchen(random) {
    const first = random.between(0, 3);
    const vessel = (n) =>
      VESSELS[(first + n) % 4](90 + n * 70 + random.between(-6, 6), random.between(36, 62));
    return [
      ["far", `M${random.between(30, 170)} 156V84a60 60 0 0 1 120 0v72z`],
      ["mid", box(0, 156, 320, 44)],
      ...times(3, (n) => [["front", "light", "near"][(n + first) % 3], vessel(n)]),
      [
        "glow",
        times(2, (n) => disc(random.between(40, 130) + n * 130, 160, random.between(10, 14))).join(""),
      ],
    ];
  },
  garden: (random) => [
    ["far", hill(random, 120)],
    ["mid", hill(random, 168)],
    ...times(5, (n) => plant(random, 44 + n * 58 + random.between(-8, 8))).flat(),
  ],
  workshop: ({ pick }) =>
    times(28, (n) => [
      pick(["far", "mid", "mid", "near", "front", "light", "glow"]),
      pick(TILES)((n % 7) * 50 - 15, Math.floor(n / 7) * 50),
    ]),
  sky(random) {
    const { between, pick } = random;
    const [x, y] = [between(100, 220), between(30, 56)];
    return [
      ["light", times(30, () => disc(between(4, 316), between(4, 150), pick([0.6, 0.9, 1.5]))).join("")],
      ["glow", pick([disc(x, y + 24, 22), `M${x} ${y}a26 26 0 1 0 20 44a30 30 0 0 1-20-44z`])],
      ["mid", ridge(random, 166, 36)],
      ["front", hill(random, 180)],
    ];
  },
};

export function artOf(guide) {
  return {
    palette: `${guide.section} shade-${guide.position % 3}`,
    shapes: SCENES[guide.section](seeded(guide.id)),
  };
}
