'use strict';

// Children that are strings become text nodes, so no data is ever parsed as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) {
    if (child) node.append(child);
  }
  return node;
}

function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function button(label, action) {
  const node = html('button', {type: 'button'}, label);
  node.addEventListener('click', action);
  return node;
}

function quiet(text) {
  return html('p', {class: 'quiet'}, text);
}

const numberFormat = new Intl.NumberFormat('en-US');

function grouped(count) {
  return numberFormat.format(count);
}

function byteSize(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  let unit = 0;
  for (bytes /= 1024; bytes >= 1023.95; bytes /= 1024) ++unit;
  return `${bytes.toFixed(1)} ${'KMGTPE'[unit]}iB`;
}
