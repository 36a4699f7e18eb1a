// As `FrameKind` in calls.cc.
const frameKinds = ['library', 'application', 'type', 'unknown'];

// With `folds`, a run of library frames is its first, and what then looks alike is merged.
function flameTree({names, nodes: rows}, live, folds) {
  const nodes = [];
  for (const [above, nameAt, kindAt, allocatedBytes, liveBytes] of rows) {
    const [parent, name, kind] = [nodes[above], names[nameAt], frameKinds[kindAt]];
    const value = live ? liveBytes : allocatedBytes;
    if (nodes.length > 0 && (value === 0 || !parent)) {
      nodes.push(null);
    } else if (folds && kind === 'library' && parent.kind === 'library') {
      (parent.folds ??= new Set()).add(name);
      nodes.push(parent);
    } else {
      let node = parent?.byName.get(name);
      if (!node) {
        node = {name, kind, value: 0, parent, children: [], byName: new Map()};
        parent?.byName.set(name, node);
        parent?.children.push(node);
      }
      node.value += value;
      nodes.push(node);
    }
  }
  return sortTree(nodes[0]);
}

function layOutFlames(top, width) {
  const row = 20;
  const cellOf = (node, above, x0, x1) => {
    const y0 = above?.y1 ?? 0;
    const label = withoutPackages(node.name) + (node.folds ? ' …' : '');
    return {node, above, x0, x1, y0, y1: y0 + row, label, className: node.kind};
  };
  const cells = [cellOf(top, null, 0, width)];
  for (const cell of cells) {
    d3.treemapDice(cell.node, cell.x0, 0, cell.x1, row);
    for (const child of cell.node.children) {
      if (child.x1 - child.x0 >= 2) cells.push(cellOf(child, cell, child.x0, child.x1));
    }
  }
  return {height: cells.at(-1).y1, cells};
}

function describeFrame({name, value, folds}, root) {
  return [
    html('b', {}, faintPackages(name)), folds && ' and the library frames under it',
    html('div', {}, `About ${byteSize(value)}, ${percent(value, root.value)} of all`)
  ];
}

function flameGraphs(calls) {
  const [, , , , liveBytes] = calls.nodes[0];
  const measures = liveBytes > 0 ? ['Live bytes', 'Allocated bytes'] : ['Allocated bytes'];
  let measure = measures[0];
  const view = explorer({
    className: 'flames',
    hint: 'Search frames and types',
    layOut: layOutFlames,
    describe: describeFrame
  });
  const folds = html('input', {type: 'checkbox'});
  folds.checked = calls.nodes.some(([, , kind]) => frameKinds[kind] === 'application');
  const show = () => view.show(flameTree(calls, measure === 'Live bytes', folds.checked));
  folds.addEventListener('change', show);
  const choice = chooser('Measure', measures, i => {
    measure = measures[i];
    show();
  });
  show();
  const key = (kind, label) => html('span', {}, html('i', {class: kind}), label);
  return [
    quiet(
        'Callers are above what they call, and the types allocated come last. Widths rest on samples. ' +
        'Live bytes are those at the capture, when a program that has stopped may have freed its leak.'),
    html(
        'div', {class: 'tools'}, view.search, choice ?? html('b', {}, measure),
        html('label', {}, folds, ' Fold libraries'),
        html(
            'div', {class: 'legend'}, key('application', 'application'), key('library', 'library'),
            key('type', 'type'))),
    view.parts
  ];
}
