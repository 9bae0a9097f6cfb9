// How large the cards are, and how closely a column is fanned. Lengths are in card widths.

const CARD_HEIGHT = 1.4;
const SMALL_PIXELS = 66;
const [FEWEST_PIXELS, MOST_PIXELS] = [46, 136];
const WIDE_RATIO = 1.05;

const RAIL = 1.7; // the piles beside the columns, with the margins
const HEIGHT_WANTED = 7.2;
const FAN = { large: { down: 0.14, up: 0.315 }, small: { down: 0.17, up: 0.56 } };
const TIGHTEST_DOWN = 0.06;
const TIGHTEST_UP_PIXELS = 13;

/** On a wide table the piles stand beside the columns; on a narrow one, above them. */
export function measure(width, height, columns) {
  const isWide = width > height * WIDE_RATIO && width > 400;
  const gapShare = isWide ? 0.12 : 0.07;
  const across = width / (columns * (1 + gapShare) + (isWide ? RAIL : 0.12));
  const down = Math.max(FEWEST_PIXELS, height / HEIGHT_WANTED);
  const card = Math.floor(Math.min(across, isWide ? down : Infinity, MOST_PIXELS));
  const gap = card * gapShare;
  const pile = isWide ? card * 0.88 : Math.min(card * 0.8, width / 10.5);
  return { isWide, card, gap, pile, columnsWidth: columns * (card + gap) - gap };
}

export const isSmall = (pixels) => pixels < SMALL_PIXELS;

/**
 * Each card's top and the column's height, in pixels, and the strip that shows of a covered card.
 * Past the tightest fan, the table scrolls.
 */
export function fan({ down, up }, card, room) {
  const usual = isSmall(card) ? FAN.small : FAN.large;
  const [spare, covered] = [room / card - CARD_HEIGHT, Math.max(up.length - 1, 0)];
  const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
  const downStep = clamp((spare - covered * usual.up) / (down || 1), TIGHTEST_DOWN, usual.down);
  const upStep = clamp(
    (spare - down * downStep) / (covered || 1),
    TIGHTEST_UP_PIXELS / card,
    usual.up,
  );
  const top = (row) => card * (Math.min(row, down) * downStep + Math.max(row - down, 0) * upStep);
  const tops = Array.from({ length: down + up.length }, (_, row) => Math.round(top(row)));
  return { tops, height: (tops.at(-1) ?? 0) + card * CARD_HEIGHT, strip: upStep };
}
