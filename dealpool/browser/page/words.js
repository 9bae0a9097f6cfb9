// Cards, moves, games and numbers, as people read them.

export const RANK_ORDER = "A23456789TJQK";

const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
// U+FE0E asks for the plain sign rather than an emoji.
const SIGNS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

export const rankLabel = (rank) => (rank === "T" ? "10" : rank);
export const spokenSuit = (suit) => SUITS[suit];
export const spokenCard = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Turns each card of the notation in a sentence, such as TH, into 10♥. */
export function withSigns(sentence) {
  return sentence.replace(
    /\b([A2-9TJQK])([CDHS])\b/g,
    (_, rank, suit) => rankLabel(rank) + SIGNS[suit],
  );
}

export const levelName = (level) => (/^\d+$/.test(level) ? `Level ${level}` : capitalised(level));

/** Such as "2028-03-01", where the player is. */
export function localDate(time = new Date()) {
  const midnight = Date.UTC(time.getFullYear(), time.getMonth(), time.getDate());
  return new Date(midnight).toISOString().slice(0, 10);
}

const dayName = (time) => time.toLocaleDateString("en", { day: "numeric", month: "short" });

/** The time if it was today, and otherwise the day. */
export function when(milliseconds) {
  const time = new Date(milliseconds);
  const isToday = localDate(time) === localDate();
  return isToday ? time.toLocaleTimeString([], { timeStyle: "short" }) : dayName(time);
}

/** Where a deal belongs, its level, and whether it is fair, if that is known. */
export function describeDeal({ campaign, date, difficulty, fair }) {
  return [
    campaign && `${campaign.place} of ${campaign.size}`,
    date && (date === localDate() ? "Today" : `Daily, ${dayName(new Date(`${date}T12:00`))}`),
    levelName(difficulty ?? "ungraded"),
    { true: "Fair", false: "May need undo" }[fair],
  ].filter(Boolean);
}

export function clock(seconds) {
  const pad = (value) => String(value).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** Its player is simulated until results come in. */
export const describeWinRate = ({ win_rate, plays }) =>
  `Win rate ${win_rate}%${plays ? "" : " (simulated)"}`;
