// What the browser remembers. Where storage is blocked or full, the page simply forgets.

const key = (name) => `dealpool:${location.pathname}:${name}`;

/** A saved object, with defaults for whatever it lacks or holds in the wrong type. */
export function load(name, defaults) {
  let stored;
  try {
    stored = JSON.parse(localStorage.getItem(key(name)));
  } catch {
    stored = null;
  }
  const field = ([field, usual]) => [
    field,
    typeof stored?.[field] === typeof usual ? stored[field] : usual,
  ];
  return Object.fromEntries(Object.entries(defaults).map(field));
}

export function save(name, value) {
  try {
    localStorage.setItem(key(name), JSON.stringify(value));
  } catch {
    // Play goes on.
  }
}

export const settings = load("settings", {
  game: "",
  level: "",
  oneTap: true,
  fourColours: false,
  noPeek: false,
  fair: false,
});

export function changeSettings(changes) {
  save("settings", Object.assign(settings, changes));
}
