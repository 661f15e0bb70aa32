// Making elements. Text only ever enters the page as a text node or as an attribute's value.
const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(document.querySelector(".drawings").namespaceURI, tag), attributes, children);

function refill(node, ...children) {
  node.replaceChildren();
  filled(node, {}, children);
}

/** `classes("card", { wild: true, moved: false })` is "card wild". */
const classes = (always, perhaps) => [always, ...Object.keys(perhaps).filter((name) => perhaps[name])].join(" ");

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
