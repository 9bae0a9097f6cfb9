// Building elements. Text only ever goes in as text, so a label cannot carry markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

export const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);

export const svg = (tag, ...rest) => fill(document.createElementNS(SVG, tag), ...rest);

function fill(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** The entries of a `<dl class="figures">`, from an object of captions and values. */
export function figures(values) {
  return Object.entries(values).map(([caption, value]) =>
    html("div", {}, html("dt", {}, caption), html("dd", {}, value)),
  );
}
