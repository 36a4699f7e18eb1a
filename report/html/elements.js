// Spells out what is unseen or would reorder the text around it, as the text report does.
function visibly(text) {
  return text.replace(
      /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
      each => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

// Children that are strings become text nodes, so no data is ever parsed as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) {
    if (child) node.append(typeof child === 'string' ? visibly(child) : child);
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

function paragraphs(texts = []) {
  return texts.map(text => html('p', {}, text));
}

function lineList(lines) {
  return html('ul', {class: 'lines'}, lines.map(line => html('li', {}, line)));
}

function titled(title, ...children) {
  return html('div', {class: 'part'}, html('h4', {}, title), children);
}

function folded(summary, ...children) {
  return html('details', {}, html('summary', {}, summary), children);
}

function searchBox(hint, action) {
  const node = html('input', {type: 'search', placeholder: hint, 'aria-label': hint});
  node.addEventListener(
      'input', () => action(node.value.toLowerCase().split(/\s+/).filter(Boolean)));
  return node;
}

// A choice of one label, which starts at the first. Nothing, if there is only one.
function chooser(title, labels, choose) {
  if (labels.length < 2) return null;
  if (labels.length > 5 || labels.some(label => label.length > 30)) {
    const list =
        html('select', {'aria-label': title}, labels.map(each => html('option', {}, each)));
    list.addEventListener('change', () => choose(list.selectedIndex));
    return list;
  }
  const mark = index =>
      buttons.forEach((each, i) => each.setAttribute('aria-pressed', i === index));
  const buttons = labels.map((label, i) => button(label, () => {
                               mark(i);
                               choose(i);
                             }));
  mark(0);
  return html('div', {class: 'chooser', role: 'group', 'aria-label': title}, buttons);
}

// Pictures are drawn in pixels, so that their text keeps its size. These draw them for a new width.
const painters = [];

const packagePattern = /(?<![\w$.])(?:[a-z][a-z0-9_]*\.)+(?=[A-Z])/g;

function withoutPackages(text) {
  return text.replace(packagePattern, '');
}

// The same text, with its packages faint.
function faintPackages(text) {
  const packages = text.match(packagePattern) ?? [];
  return text.split(packagePattern)
      .map(
          (rest, i) =>
              [rest,
               packages[i] && html('span', {class: 'package'}, packages[i], html('wbr', {}))]);
}

const numberFormat = new Intl.NumberFormat('en-US');

function grouped(count) {
  return numberFormat.format(count);
}

function byteSize(bytes) {
  if (bytes < 1024) return `${Math.round(bytes)} B`;
  let unit = 0;
  for (bytes /= 1024; bytes >= 1023.95; bytes /= 1024) ++unit;
  return `${bytes.toFixed(1)} ${'KMGTPE'[unit]}iB`;
}

function counted(count, noun, plural = `${noun}s`) {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

function percent(part, whole) {
  const share = 100 * part / Math.max(whole, 1);
  return share > 0 && share < 0.1 ? '<0.1%' : `${share.toFixed(share < 10 ? 1 : 0)}%`;
}

// The unit that suits a span of time, and its seconds.
function timeUnit(seconds) {
  return [['days', 86400], ['h', 3600], ['min', 60]].find(([, size]) => seconds >= 2 * size) ??
      ['s', 1];
}

function duration(seconds, digits = 1) {
  const [unit, size] = timeUnit(seconds);
  return `${grouped(Number((seconds / size).toFixed(digits)))} ${unit}`;
}
