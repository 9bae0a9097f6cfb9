// What the browser remembers. Where storage is blocked or full, the page simply forgets.

const key = (name) => `dealpool:${location.pathname}:${name}`;

/** An object with a default for each field that it lacks, or holds in the wrong type. */
export function withDefaults(stored, defaults) {
  const field = ([name, usual]) => {
    const value = stored?.[name];
    return [name, value?.constructor === usual.constructor ? value : usual];
  };
  return Object.fromEntries(Object.entries(defaults).map(field));
}

export function load(name, defaults) {
  try {
    return withDefaults(JSON.parse(localStorage.getItem(key(name))), defaults);
  } catch {
    return { ...defaults };
  }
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
  level: "easy",
  oneTap: true,
  autoHome: false,
  fourColours: false,
  noPeek: false,
  fair: false,
});

/** Only the changes are written, so that those of another tab stay. */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  save("settings", { ...load("settings", settings), ...changes });
}
