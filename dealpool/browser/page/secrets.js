// What a server that hides solutions keeps off the page. Until it has answered, all of it is.

let about = null;

export function learnSecrets(answer) {
  about = answer;
}

const hidesSolutions = () => about?.hides_solutions ?? true;

export const labelsToShow = ({ tags = [] }) =>
  tags.filter((tag) => about && !(about.hides_solutions && about.spoilers.includes(tag)));

/** With cards still unseen, the mere offer to finish would tell how they lie. */
export function mayOfferFinish({ columns, rows, reserve, stock, history }) {
  const hasFaceDown =
    columns.some(({ down }) => down) || reserve?.down || rows.flat().includes("??");
  const hasUnseenStock = stock > 0 && history.cards.includes("??");
  return !hidesSolutions() || !(hasFaceDown || hasUnseenStock);
}
