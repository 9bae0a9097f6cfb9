// What the browser remembers of this site. What it refuses to store lasts as long as the page.

/** The same for `/` and `/index.html`. */
export const FOLDER = new URL(".", location.href).pathname;

/**
 * Saves are filed under the folder in which the player first met the site. An exported site has a
 * name, and either that or its folder leads there, so it can be moved, or renamed.
 */
function firstFolder() {
  const name = document.querySelector("meta[name=dealpool-site]")?.content;
  if (!name) return FOLDER;
  try {
    const signposts = [`dealpool-site:${name}`, `dealpool-folder:${FOLDER}`];
    const first = signposts.map((key) => localStorage.getItem(key)).find(Boolean) ?? FOLDER;
    for (const key of signposts) store(key, first);
    return first;
  } catch {
    return FOLDER;
  }
}

export const PREFIX = `dealpool:${firstFolder()}:`;

/** The text that the browser refused, by its name. */
const unsaved = new Map();

/** Writes only what has changed, and says whether the browser now has it. */
function store(key, text) {
  try {
    if (localStorage.getItem(key) !== text) localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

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
    const text = unsaved.get(name) ?? localStorage.getItem(PREFIX + name);
    return withDefaults(JSON.parse(text), defaults);
  } catch {
    return { ...defaults };
  }
}

/** Says whether the value will outlast the page. */
export function save(name, value) {
  const text = JSON.stringify(value);
  const isStored = store(PREFIX + name, text);
  if (isStored) unsaved.delete(name);
  else unsaved.set(name, text);
  return isStored;
}

/** That may make room for what the browser has refused. */
export function forget(name) {
  unsaved.delete(name);
  if (storedKeys().includes(PREFIX + name)) localStorage.removeItem(PREFIX + name);
  for (const [other, text] of unsaved) if (store(PREFIX + other, text)) unsaved.delete(other);
}

/** Those of every site on this origin. */
export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // Storage is blocked.
  }
}

export function namesStartingWith(start) {
  const ours = storedKeys().filter((key) => key.startsWith(PREFIX));
  const names = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...names].filter((name) => name.startsWith(start));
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
