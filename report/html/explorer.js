// What the picture of the heap and the flame graphs share: zoom, search, details and the keyboard.
// A node has a `name`, a `value`, a `parent` and `children`, which are sorted by their value. A
// search also looks in its `type` and in the names that it `folds`, if it has those.

function subtree(root) {
  const nodes = [root];
  for (const node of nodes) {
    for (const child of node.children) nodes.push(child);
  }
  return nodes;
}

function ancestry(node) {
  const nodes = [];
  for (; node; node = node.parent) nodes.push(node);
  return nodes.reverse();
}

function sortTree(root) {
  for (const node of subtree(root)) node.children.sort((a, b) => b.value - a.value);
  return root;
}

// Marks the nodes that match and those that lead to one, and returns the outermost matches.
function markMatches(root, words) {
  const nodes = subtree(root);
  const outermost = [];
  for (const node of nodes) {
    node.text ??= [node.name, node.type, ...(node.folds ?? [])].join(' ').toLowerCase();
    node.found = node !== root && words.length > 0 && words.every(word => node.text.includes(word));
    node.inFound = Boolean(node.parent?.found || node.parent?.inFound);
    node.leads = false;
    if (node.found && !node.inFound) outermost.push(node);
  }
  for (const node of nodes.reverse()) {
    if (node.parent && (node.found || node.leads)) node.parent.leads = true;
  }
  return outermost.sort((a, b) => b.value - a.value);
}

// `layOut(top, width)` returns the height and the cells, each after the one that it lies in:
// {node, above, x0, y0, x1, y1, label, className, style}. `describe(node)` gives a node's details.
function explorer({className, hint, layOut, describe}) {
  let root;
  let top;
  let cells = [];
  let current;
  let words = [];
  const cellOf = new WeakMap();
  const frame = html('div', {
    class: `picture ${className}`,
    tabindex: 0,
    role: 'application',
    'aria-label': 'Arrow keys move, Enter zooms in, and Escape zooms out.'
  });
  const trail = html('div', {class: 'trail'});
  const matches = html('div', {class: 'matches'});
  const details = html('div', {class: 'details', role: 'status'});

  function point(cell) {
    if (!cell) return;
    current?.element.classList.remove('current');
    current = cell;
    cell.element.classList.add('current');
    details.replaceChildren();
    fill(details, {}, describe(cell.node, root));
  }

  function cellElement(cell) {
    const {node, x0, y0, x1, y1} = cell;
    const state = node.found                             ? 'found' :
        words.length > 0 && !node.leads && !node.inFound ? 'faded' :
                                                           '';
    const style =
        `left:${x0}px;top:${y0}px;width:${x1 - x0}px;height:${y1 - y0}px;${cell.style ?? ''}`;
    cell.element =
        html('div', {class: `cell ${cell.className} ${state}`, style}, x1 - x0 > 28 && cell.label);
    cellOf.set(cell.element, cell);
    return cell.element;
  }

  function paint() {
    const layout = layOut(top, frame.clientWidth);
    cells = layout.cells;
    frame.replaceChildren(
        html('div', {style: `height: ${layout.height}px`}, cells.map(cellElement)));
    const steps = ancestry(top).map(node => button(withoutPackages(node.name), () => zoom(node)));
    if (steps.length > 6) steps.splice(1, steps.length - 5, html('span', {}, '…'));
    trail.replaceChildren(...steps);
    point(cells[0]);
  }

  function zoom(node) {
    const hadFocus = trail.contains(document.activeElement);
    top = node;
    paint();
    frame.scrollTop = 0;
    if (hadFocus) frame.focus({preventScroll: true});
  }

  function find() {
    const found = markMatches(root, words);
    const sum = d3.sum(found, node => node.value);
    const summary = `${counted(found.length, 'match', 'matches')}: ${byteSize(sum)}, ${
        percent(sum, root.value)}`;
    const jump = node =>
        button(`${withoutPackages(node.name)} ${byteSize(node.value)}`, () => zoom(node));
    matches.replaceChildren();
    if (words.length > 0)
      fill(matches, {}, [html('span', {role: 'status'}, summary), found.slice(0, 5).map(jump)]);
  }

  function zoomOut() {
    const from = top;
    if (!top.parent) return;
    zoom(top.parent);
    point(cells.find(cell => cell.node === from));
  }

  function onKey(event) {
    const peers = cells.filter(cell => cell.above === current.above);
    const action = {
      ArrowLeft: () => point(peers[peers.indexOf(current) - 1]),
      ArrowRight: () => point(peers[peers.indexOf(current) + 1]),
      ArrowUp: () => point(current.above),
      ArrowDown: () => point(cells.find(cell => cell.above === current)),
      Enter: () => zoom(current.node),
      Escape: zoomOut,
      Home: () => zoom(root),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    current.element.scrollIntoView({block: 'nearest'});
  }

  const cellAt = event => cellOf.get(event.target.closest('.cell'));
  frame.addEventListener('keydown', onKey);
  frame.addEventListener('pointermove', event => cellAt(event) !== current && point(cellAt(event)));
  frame.addEventListener('click', event => {
    const cell = cellAt(event);
    if (cell) cell.node === top ? zoomOut() : zoom(cell.node);
  });
  painters.push(paint);
  return {
    search: searchBox(
        hint,
        typed => {
          words = typed;
          find();
          paint();
        }),
    parts: [matches, trail, frame, details],
    show(tree) {
      root = top = tree;
      find();
      if (frame.isConnected) paint();
    },
  };
}
