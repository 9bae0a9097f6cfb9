// An echo is the second press of a double click or tap. By then the first has changed what lies
// under the pointer, so the echo would press something that the player has not yet seen.

const ECHO_MILLISECONDS = 400;
const [MOUSE_PIXELS, FINGER_PIXELS] = [5, 20];

export const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

export const isEcho = (press, first) =>
  Boolean(first) &&
  press.timeStamp - first.timeStamp < ECHO_MILLISECONDS &&
  distance(press, first) < (press.pointerType === "touch" ? FINGER_PIXELS : MOUSE_PIXELS);

/** A press beside a dialog closes it. Cards have their own use for a double tap. */
const hasEcho = (target) =>
  target.matches("dialog") || target.closest("button:not(.pile *, [data-repeats])");

/** Drops the echo of a press on a button, unless that has `data-repeats`. */
export function ignoreEchoes() {
  let first = null;
  let isIgnoring = false;
  const drop = (event) => [event.preventDefault(), event.stopImmediatePropagation()];
  const onPress = (press) => {
    isIgnoring = isEcho(press, first);
    if (isIgnoring) drop(press);
    else first = hasEcho(press.target) ? press : null;
  };
  addEventListener("pointerdown", onPress, { capture: true });
  // A click by the keyboard has no `detail`.
  addEventListener("click", (click) => isIgnoring && click.detail && drop(click), {
    capture: true,
  });
}
