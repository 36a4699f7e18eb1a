// A limit further above the peak than this would flatten the curve, so it is only named.
const farthestLimit = 5;
// How far a leak's course is drawn on toward the limit, in lengths of the run.
const longestForecast = 3;

function layerColour({name, leak}) {
  if (leak) return `var(--leak-${(leak - 1) % 3})`;
  return `var(--${name.replaceAll(' ', '-').toLowerCase()}-part, var(--rest))`;
}

function amountTicks(most, inBytes) {
  const unit = inBytes ? 1024 ** Math.floor(Math.log(most) / Math.log(1024)) : 1;
  return d3.ticks(0, most / unit, 4).map(tick => tick * unit).filter(Number.isInteger);
}

// The extent of the axes, and the point that the forecast leads to.
function extentOf({points, limit, secondsLeft}) {
  const totalAt = point => d3.sum(point.slice(1));
  const [now, total] = [points.at(-1)[0], totalAt(points.at(-1))];
  const peak = Math.max(d3.max(points, totalAt), 1);
  const showsLimit = limit > 0 && limit <= peak * farthestLimit;
  let forecast = null;
  if (secondsLeft > 0 && limit > total) {
    const reaches = showsLimit && secondsLeft * 1000 <= now * longestForecast;
    const ahead = reaches ? secondsLeft * 1000 : Math.min(now / 3, secondsLeft * 1000);
    forecast =
        [[now, total], [now + ahead, total + (limit - total) * ahead / (secondsLeft * 1000)]];
  }
  const most = Math.max(peak, showsLimit ? limit : 0, forecast?.[1][1] ?? 0);
  return {end: Math.max(forecast?.[1][0] ?? now, 1), most, showsLimit, forecast};
}

// Returns the picture with its limit's label, and functions that find a point and put the cursor
// there.
function drawTimeline(chart, width) {
  const {points, layers, limit, limitName, inBytes, secondsLeft} = chart;
  const {end, most, showsLimit, forecast} = extentOf(chart);
  const [height, left, right, top, bottom] = [184, 66, width - 12, 6, 162];
  const x = ms => left + (right - left) * ms / end;
  const y = amount => bottom - (bottom - top) * amount / most;
  const label = (at, anchor, text) =>
      svg('text', {x: at[0], y: at[1], 'text-anchor': anchor}, text);
  const level = (amount, className) =>
      svg('line', {x1: left, x2: right, y1: y(amount), y2: y(amount), class: className});

  const [unit, size] = timeUnit(end / 1000);
  const axes = [
    amountTicks(most, inBytes)
        .map(
            tick =>
                [level(tick, 'grid'),
                 label(
                     [left - 6, y(tick) + 4], 'end',
                     inBytes ? byteSize(tick).replace('.0', '') : grouped(tick))]),
    d3.ticks(0, end / 1000 / size, width / 140).map(tick => {
      const at = x(tick * size * 1000);
      return label([at, bottom + 16], at > right - 20 ? 'end' : 'middle', `${tick} ${unit}`);
    }),
  ];
  const area = d3.area().x(each => x(each.data[0])).y0(([low]) => y(low)).y1(([, high]) => y(high));
  const bands = d3.stack().keys(d3.range(1, layers.length + 1))(points).map(
      (band, i) => svg('path', {d: area(band), style: `fill: ${layerColour(layers[i])}`}));
  const ahead = forecast &&
      svg('path',
          {class: 'forecast', d: d3.line()(forecast.map(([ms, amount]) => [x(ms), y(amount)]))});
  const named = forecast ? `${limitName}, in about ${duration(secondsLeft, 0)}` : limitName;
  const ceiling = showsLimit && level(limit, 'limit');
  const cursor = svg('line', {class: 'cursor', y1: top, y2: bottom});
  return {
    // Not in the picture, so that it can wrap.
    limitLabel: limit > 0 &&
        html('p', {class: showsLimit ? 'limit' : 'quiet'},
             showsLimit ? named : `↑ further up: ${named}`),
    picture:
        svg('svg', {width, height, role: 'img', 'aria-label': `${chart.title} over time`}, axes,
            bands, ahead, ceiling, cursor),
    pointAt: pixel => d3.minIndex(points, ([ms]) => Math.abs(x(ms) - pixel)),
    moveCursor: i => fill(cursor, {x1: x(points[i][0]), x2: x(points[i][0])}, []),
  };
}

function timelineFigure(charts) {
  let chart = charts[0];
  let drawn;
  let current;
  const frame = html('div', {
    class: 'timeline',
    tabindex: 0,
    role: 'group',
    'aria-label': 'Memory over time. Arrow keys move through it.'
  });
  const legend = html('div', {class: 'legend', role: 'status'});
  const caption = html('figcaption', {});

  function read(i) {
    current = Math.max(0, Math.min(i, chart.points.length - 1));
    const [ms, ...amounts] = chart.points[current];
    const format = chart.inBytes ? byteSize : grouped;
    const keys = chart.layers.map(
        (layer, at) => chart.points.some(point => point[at + 1] > 0) &&
            html('span', {}, html('i', {style: `background: ${layerColour(layer)}`}),
                 `${layer.name} `, html('b', {}, format(amounts[at]))));
    legend.replaceChildren();
    fill(legend, {}, [html('span', {}, `At ${duration(ms / 1000)}`), keys.reverse()]);
    drawn.moveCursor(current);
  }

  function paint() {
    drawn = drawTimeline(chart, frame.clientWidth);
    frame.replaceChildren();
    fill(frame, {}, [drawn.limitLabel, drawn.picture]);
    caption.textContent = chart.caption;
    read(Infinity);
  }

  frame.addEventListener(
      'pointermove',
      event => read(drawn.pointAt(event.clientX - frame.getBoundingClientRect().left)));
  frame.addEventListener('pointerleave', () => read(Infinity));
  frame.addEventListener('keydown', event => {
    const to = {ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: Infinity}[event.key];
    if (to === undefined) return;
    event.preventDefault();
    read(to);
  });
  painters.push(paint);
  const labels = charts.map(({title, jvm}) => jvm ? `${title}: ${jvm}` : title);
  const choice = chooser('Chart', labels, i => {
    chart = charts[i];
    paint();
  });
  return html(
      'figure', {id: 'timeline'},
      html('div', {class: 'tools'}, choice ?? html('b', {}, labels[0]), legend), frame, caption);
}
