// How large the cards are, and how closely a column is fanned. Lengths are in card widths.

import { RANK_ORDER } from "./words.js";

const CARD_HEIGHT = 1.4;
const SMALL_PIXELS = 66;
const [FEWEST_PIXELS, MOST_PIXELS] = [40, 136];
const WIDE_RATIO = 1.05;

const RAIL = 1.7; // the piles beside the columns, with the margins
const HEIGHT_WANTED = 7.2;
const FAN = { large: { down: 0.14, up: 0.315 }, small: { down: 0.17, up: 0.56 } };
const TIGHTEST_DOWN = 0.06;
const READABLE_PIXELS = 13;
const FOLDED_PIXELS = 5;
const NARROWEST_PIXELS = 30; // Narrower cards cannot be read or tapped, so their row is broken.
const [FEW_COLUMNS, MANY_COLUMNS] = [5, 15];
const SPREAD_STEP = 0.42; // the least that shows of a card of an open reserve
const CLEARING_STEP = { least: 0.5, usual: 0.7, most: 0.95 };
const [MARGIN_PIXELS, CAPTION_PIXELS] = [12, 18];
const PILES_BESIDE = 2.8; // two piles wide, with their margins
const LARGEST_PILE = 2.8;

const gapShareOf = (width, height) => (isWideTable(width, height) ? 0.12 : 0.07);
const isWideTable = (width, height) => width > height * WIDE_RATIO && width > 400;

/**
 * A game of clearing never has more `lines` of cards than it starts with, so it can fill the table.
 * Its piles lie `below` them, and take what room is left; or `beside`, if that allows larger cards.
 */
export function measureClearing(width, height, { across, slots, lines }) {
  const gapShare = gapShareOf(width, height);
  const fitting = (count, more = 0.12) => width / (count * (1 + gapShare) + more);
  const depth = (step) => CARD_HEIGHT + (lines - 1) * step;
  const [whole, shared] = [height - 2 * MARGIN_PIXELS, height - 3 * MARGIN_PIXELS - CAPTION_PIXELS];
  const least = depth(CLEARING_STEP.least);
  const below = Math.min(fitting(across), shared / (least + CARD_HEIGHT));
  const twoPilesHigh = (whole - 2 * CAPTION_PIXELS) / (2 * CARD_HEIGHT);
  const beside = Math.min(fitting(across, PILES_BESIDE), whole / least, twoPilesHigh);
  const card = Math.floor(Math.min(Math.max(below, beside), MOST_PIXELS));
  const layout = beside > below ? "beside" : "below";
  const spare = (shared - card * depth(CLEARING_STEP.usual)) / CARD_HEIGHT;
  const largest = Math.min(card * LARGEST_PILE, fitting(slots, 0.6), MOST_PIXELS);
  const pile = Math.floor(layout === "below" ? Math.min(Math.max(spare, card), largest) : card);
  const room = layout === "below" ? shared - pile * CARD_HEIGHT : whole;
  const [gap, pileGap] = [card * gapShare, pile * 0.12];
  const pilesSpan = (layout === "below" ? slots : 2) * (pile + pileGap) - pileGap;
  const span = across * (card + gap) - gap;
  return { layout, bands: 1, card, gap, pile, pileGap, span, pilesSpan, room };
}

export const isTooNarrow = ({ card }) => card < NARROWEST_PIXELS;

/**
 * `slots` is how many cards wide the other piles are, if they need a `row` above the columns. If
 * it is 0 they are smaller: in a `rail` beside the columns, or on a narrow table in a `strip`.
 * Columns that are too many for the table's width lie in two `bands`.
 */
export function measure(width, height, { across, slots }) {
  const layout = slots ? "row" : isWideTable(width, height) ? "rail" : "strip";
  const gapShare = gapShareOf(width, height);
  const fitting = (count) => width / (count * (1 + gapShare) + (layout === "rail" ? RAIL : 0.12));
  const linesFor = (count) => (fitting(count) < NARROWEST_PIXELS ? 2 : 1);
  const hasRoomToBreak = across >= MANY_COLUMNS && height > 2 * HEIGHT_WANTED * FEWEST_PIXELS;
  const bands = Math.max(linesFor(across), 1 + Number(hasRoomToBreak));
  const [columns, piles] = [Math.ceil(across / bands), Math.ceil(slots / linesFor(slots))];
  const down = Math.max(FEWEST_PIXELS, height / HEIGHT_WANTED);
  const isFullWidth = layout === "strip" && bands === 1 && across > FEW_COLUMNS;
  const card = Math.floor(Math.min(fitting(columns), isFullWidth ? Infinity : down, MOST_PIXELS));
  const row = Math.floor(Math.min(card, fitting(piles)));
  const pile = { row, rail: card * 0.88, strip: Math.min(card * 0.8, width / 10.5) }[layout];
  const [gap, pileGap] = [card * gapShare, (slots ? pile : card) * gapShare];
  const span = columns * (card + gap) - gap;
  const least = layout === "strip" ? width * 0.9 : piles * (pile + pileGap) - pileGap;
  return { layout, bands, card, gap, pile, pileGap, span, pilesSpan: Math.max(span, least) };
}

/** How far apart the cards of an open reserve lie, in pixels. Too many go on in another line. */
export function spreadStep(count, { pile, pileGap, pilesSpan }) {
  const fitting = (pilesSpan - pile) / Math.max(count - 1, 1);
  return Math.floor(clamp(fitting, pile * SPREAD_STEP, pile + pileGap));
}

/** How many cards fit side by side in the widest of these rows. */
export const widthOf = (rows) => Math.max(...rows.flat()) / 2 + 1;

/** How far below the one before a row lies, in pixels: as far as the `room` allows. */
export function rowStep(rows, card, room) {
  const fitting = (room - card * CARD_HEIGHT) / (rows.length - 1);
  return Math.floor(clamp(fitting, card * FAN.large.up, card * CLEARING_STEP.most));
}

export const isSmall = (pixels) => pixels < SMALL_PIXELS;

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

const follows = (card, under) =>
  card?.[1] === under?.[1] && RANK_ORDER.indexOf(under[0]) === RANK_ORDER.indexOf(card[0]) + 1;

/**
 * Each card's top and the column's height, in pixels, and the strip that shows of each face-up card.
 * A column that cannot otherwise be read whole folds the insides of its runs of one suit, which
 * their two ends imply. Past that, the table scrolls.
 */
export function fan({ down, up }, card, room) {
  const usual = isSmall(card) ? FAN.small : FAN.large;
  const [spare, covered] = [room / card - CARD_HEIGHT, up.slice(0, -1)];
  const spareDown = spare - covered.length * usual.up;
  const downStep = clamp(spareDown / (down || 1), TIGHTEST_DOWN, usual.down);
  const spareUp = spare - down * downStep;
  const upStep = clamp(spareUp / (covered.length || 1), READABLE_PIXELS / card, usual.up);
  const inside = covered.map(
    (_, row) => follows(up[row], up[row - 1]) && follows(up[row + 1], up[row]),
  );
  const excess = (covered.length * upStep - spareUp) / (inside.filter(Boolean).length || 1);
  const foldedStep = clamp(upStep - excess, FOLDED_PIXELS / card, upStep);
  const strips = inside.map((isInside) => (isInside ? foldedStep : upStep));
  const tops = [0];
  for (const step of [...Array(down).fill(downStep), ...strips])
    tops.push(tops.at(-1) + step * card);
  return {
    tops: tops.map(Math.floor),
    height: Math.floor(tops.at(-1) + card * CARD_HEIGHT),
    strips,
  };
}
