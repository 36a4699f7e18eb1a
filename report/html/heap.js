// The order is that of `WriteCensus` in heaps.cc.
function heapTree({steps, types, nodes: rows}) {
  const nodes = [];
  for (const [above, step, type, count, entries, value, before, leak] of rows) {
    const parent = nodes[above];
    const [field, own] = steps[step];
    const node = {
      name: parent ? field || `${types[type]} elements` : 'The heap',
      own,
      type: parent ? types[type] : '',
      count,
      entries,
      value,
      before,
      leak,
      inLeak: leak || parent?.inLeak,
      parent,
      children: []
    };
    nodes.push(node);
    if (value > 0) parent?.children.push(node);
  }
  return sortTree(nodes[0]);
}

// From 0 to 1: the share of its bytes that it has gained, as far as that is known.
function growthOf({value, before}) {
  return before === null ? 0 : Math.max(0, 1 - before / Math.max(value, 1));
}

// A way that nearly all the bytes take is drawn as one step, or nested boxes would fill the room.
// That is its leak or its match; or else the last of the application's fields; or else its end.
function stepOfWay(first) {
  const way = [first];
  while (way.at(-1).children[0]?.value >= first.value * 0.96) way.push(way.at(-1).children[0]);
  return way.find(node => node.leak || node.found) ?? way.findLast(node => node.own) ?? way.at(-1);
}

function layOutHeap(top, width) {
  const [height, title, gap, deepest] = [width < 600 ? 380 : 440, 20, 3, 5];
  const cells = [];
  function place(node, first, above, depth, [x0, y0, x1, y1]) {
    const name = `${node === first ? '' : '…'}${withoutPackages(node.name)}`;
    const label = y1 - y0 >= 16 && x1 - x0 >= 64 && [
      node.leak > 0 && html('span', {class: 'badge'}, `leak ${node.leak}`), `${name} `,
      html('b', {}, byteSize(node.value))
    ];
    const growth = node.parent ? Math.round(100 * growthOf(node)) : 0;
    const style = `--growth: ${growth}%; --depth: ${depth * 16}%`;
    const cell = {node, above, x0, y0, x1, y1, label, style, className: node.leak ? 'leaking' : ''};
    cells.push(cell);
    if (depth === deepest || x1 - x0 < 48 || y1 - y0 < title + 20 || node.children.length === 0)
      return;
    d3.treemapSquarify(node, x0 + gap, y0 + title, x1 - gap, y1 - gap);
    for (const child of node.children) {
      if (child.x1 - child.x0 < 4 || child.y1 - child.y0 < 4) continue;
      // The first level is as it is, so that zooming can reach every node.
      const skips = depth > 0 || node.children.length > 1;
      place(
          skips ? stepOfWay(child) : child, child, cell, depth + 1,
          [child.x0, child.y0, child.x1, child.y1]);
    }
  }
  place(top, top, null, 0, [0, 0, width, height]);
  return {height, cells};
}

function describeHeapNode(node, root) {
  const {name, type, count, entries, value, before} = node;
  const change = value - before;
  const facts = [
    `${byteSize(value)}, ${percent(value, root.value)} of the heap`,
    before !== null &&
        (change === 0 ? 'unchanged' :
                        `${change > 0 ? 'grew' : 'shrank'} by ${byteSize(Math.abs(change))}`),
    type && count > 0 && `${grouped(count)} × ${type}`,
    entries > 0 && counted(entries, 'entry', 'entries'),
  ];
  return [
    html('b', {}, faintPackages(name)), node.inLeak > 0 && leakBadge(node.inLeak),
    html('div', {}, facts.filter(Boolean).join(' · '))
  ];
}

function heapPicture(heaps) {
  const view = explorer({
    className: 'treemap',
    hint: 'Search fields and classes',
    layOut: layOutHeap,
    describe: describeHeapNode
  });
  const legend = html('div', {class: 'legend'});
  function choose(i) {
    const {atMs, sinceMs} = heaps[i];
    const tree = heapTree(heaps[i]);
    view.show(tree);
    legend.replaceChildren();
    if (tree.before === null) return;
    const span = `${duration(sinceMs / 1000)} to ${duration(atMs / 1000)}`;
    fill(
        legend, {},
        [html('span', {}, `From ${span}: level`, html('i', {class: 'ramp'}), 'all new')]);
  }
  choose(0);
  return [
    quiet(
        'A box is a field, with all that is first reached through it. Bare room is its own objects ' +
        'and small fields. Choose a box to zoom in.'),
    html(
        'div', {class: 'tools'}, view.search, chooser('JVM', heaps.map(heap => heap.jvm), choose),
        legend),
    view.parts
  ];
}
