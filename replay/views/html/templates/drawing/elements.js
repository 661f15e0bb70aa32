// Making elements. Text only ever enters the page as a text node or as an attribute's value.
// The files of this folder are modules for the app. The viewer joins them, without `import` and `export`.
export function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(document.querySelector(".drawings").namespaceURI, tag), attributes, children);

/** `classes("card", { wild: true, moved: false })` is "card wild". */
export const classes = (always, perhaps) => [always, ...Object.keys(perhaps).filter((name) => perhaps[name])].join(" ");

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
