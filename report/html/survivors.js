const plot = {
  left: 78,
  right: 560,
  top: 10,
  bottom: 180
};

function plotX(fraction) {
  return plot.left + fraction * (plot.right - plot.left);
}

function plotY(fraction) {
  return plot.bottom - fraction * (plot.bottom - plot.top);
}

// Axes from zero to `most`, with `labels` at the left and right ends.
function barFrame(title, most, format, labels, marks) {
  const levels = [...new Set([0, Math.round(most / 2), most])].flatMap(value => {
    const y = plotY(value / most);
    return [
      svg('line', {x1: plot.left, x2: plot.right, y1: y, y2: y}),
      svg('text', {x: plot.left - 6, y: y + 4, 'text-anchor': 'end'}, format(value)),
    ];
  });
  const y = plot.bottom + 18;
  return svg(
      'svg', {class: 'survivors', viewBox: '0 0 570 205', role: 'img', 'aria-label': title}, levels,
      marks, svg('text', {x: plot.left, y}, labels[0]),
      svg('text', {x: plot.right, y, 'text-anchor': 'end'}, labels[1]));
}

// A bar stands for one span of generations. Its height is per generation, as old spans are wider.
function survivorChart(sites, generations) {
  const spans = new Map();
  for (const site of sites) {
    for (const [first, last, survivors] of site.survivors) {
      const key = first === last ? `generation ${first}` : `generations ${first} to ${last}`;
      if (!spans.has(key)) spans.set(key, {first, width: last - first + 1, survivors: 0});
      spans.get(key).survivors += survivors;
    }
  }
  if (spans.size === 0) return quiet('No survivors were recorded.');
  let most = 1;
  for (const span of spans.values()) most = Math.max(most, Math.ceil(span.survivors / span.width));
  const bars = [...spans].map(([key, {first, width, survivors}]) => {
    const x = plotX(first / generations);
    const y = Math.min(plotY(survivors / width / most), plot.bottom - 1);
    const shape = {x, y, width: (plotX((first + width) / generations) - x) * 0.9};
    const tip = svg('title', {}, `${grouped(survivors)} born in ${key}`);
    return svg('rect', {...shape, height: plot.bottom - y}, tip);
  });
  const labels = ['generation 0', `generation ${grouped(generations - 1)}`];
  return barFrame('Survivors by generation', most, grouped, labels, bars);
}
