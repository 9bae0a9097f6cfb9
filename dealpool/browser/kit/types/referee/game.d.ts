export class Game {
    /**
     * @param {string | import("./rules.js").RulesRecord} game A deal's `game`, such as
     *   "klondike3-3pass", or a record of rules.
     * @param {string} cards Its `cards`, in dealing order.
     */
    constructor(game: string | import("./rules.js").RulesRecord, cards: string);
    rules: import("./rules.js").Rules;
    get won(): boolean;
    /** The moves so far, separated by spaces, as the server's `replay` and `hint` take them. */
    get line(): string;
    /** Whether the game is lost with no move left, or only moves that go round in circles. */
    get stuck(): boolean;
    /** Every move that may follow. There are none once the game is won. */
    legalMoves(): string[];
    /** The moves to the foundations that cannot cost the win, whatever cards are hidden. */
    safeMoves(): string[];
    /**
     * Makes a move such as "7H-3" or "deal". An illegal one throws, and changes nothing.
     * @param {string} text
     * @returns {import("./table.js").Change}
     */
    play(text: string): import("./table.js").Change;
    /** Takes the last move back and returns it, or null at the start. */
    undo(): string | null;
    /** Makes the last undone move again and returns it, or null if there is none since a `play`. */
    redo(): string | null;
    /**
     * The moves that win, if sending cards home and dealing are enough, or else null. It makes none.
     * @returns {string[] | null}
     */
    finish(): string[] | null;
    /** @returns {import("./position.js").Position} */
    position(): import("./position.js").Position;
    #private;
}
