// dealpool.js: the rules of solitaire games, for a front end. No dependencies.
//
//     const game = new Game(deal.game, deal.cards);
//     game.play(game.legalMoves()[0]);
//
// referee/ interprets the same records of rules as the server's referee, which is the authority.
// The tests compare the two move by move, down to the sentence that refuses an illegal move.

/**
 * @typedef {import("./referee/cards.js").Card} Card
 * @typedef {import("./referee/table.js").Change} Change
 * @typedef {import("./referee/table.js").Place} Place
 * @typedef {import("./referee/position.js").Position} Position
 * @typedef {import("./referee/rules.js").Rules} Rules
 * @typedef {import("./referee/rules.js").RulesRecord} RulesRecord
 */

export { Bundle, nextSkill } from "./bundle.js";
export { Game } from "./referee/game.js";
export { IllegalMoveError } from "./referee/refusals.js";
export { rulesOf } from "./referee/rules.js";
