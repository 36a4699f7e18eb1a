// The one sentence, the words above it, and whether it is good news.
function answerOf({leaks, guards, dump, judged, allClear, overall}) {
  const violations = guards?.violations ?? [];
  if (leaks.length > 0)
    return {tone: 'bad', above: overall, sentence: withoutPackages(leaks[0].headline)};
  if (violations.length > 0)
    return {tone: 'bad', sentence: guards.overall, below: !guards.alone && overall};
  if (guards?.alone)
    return {tone: guards.checked ? 'good' : '', sentence: guards.overall, below: guards.coverage};
  if (dump && !judged) return {tone: '', sentence: withoutPackages(dump.answer), below: overall};
  return {tone: allClear ? 'good' : '', sentence: overall};
}

// None has an error bar: a census and the kernel count exactly, and a leak's estimate is marked.
function headlineFigures({leaks, heaps, accounts, dump, guards, remarks}) {
  const figure = (value, label, tone = '') =>
      html('div', {class: tone}, html('b', {}, value), html('span', {}, label));
  const countOf = (count, noun, tone) =>
      figure(grouped(count), count === 1 ? noun : `${noun}s`, tone);
  const figures = [];
  if (leaks.length > 0) {
    const {amount, noun, secondsLeft} = leaks[0];
    figures.push(figure(amount, `${noun} leaked`, 'bad'));
    if (secondsLeft === 0) figures.push(figure('Full', 'the limit was reached', 'bad'));
    if (secondsLeft > 0)
      figures.push(figure(`~${duration(secondsLeft, 0)}`, 'left at that rate', 'bad'));
  }
  if (dump) {
    figures.push(
        figure(byteSize(dump.reachable), 'reachable'), countOf(dump.threadCount, 'thread'));
  } else if (heaps.length > 0) {
    const [, , , , , bytes] = heaps[0].nodes[0];
    figures.push(figure(byteSize(bytes), `reachable, of a ${byteSize(heaps[0].limit)} heap`));
  }
  const account = accounts.find(each => each.shown);
  if (account) figures.push(figure(byteSize(account.bytes), 'resident'));
  if (leaks.length > 0 && guards?.violations.length > 0)
    figures.push(countOf(guards.violations.length, 'violation', 'bad'));
  const notes = remarks.length > 0 &&
      html('a', {href: '#run'}, counted(remarks.length, 'note'),
           figures.length > 0 && ' on these figures');
  return html('div', {class: 'figures'}, figures, notes);
}

function answerParts(data) {
  const {tone, above, sentence, below} = answerOf(data);
  document.title = `Weft: ${visibly(sentence)}`;
  return [
    above && html('p', {class: `overall ${tone}`}, above),
    html('h1', {class: above ? '' : tone}, sentence), below && html('p', {}, below),
    !data.guards?.alone &&
        [headlineFigures(data), data.charts.length > 0 && timelineFigure(data.charts)]
  ];
}
