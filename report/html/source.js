// What is known of each line of the program, by its place: `a.B:48`.
function indexProgram({sources, leaks, guards}) {
  const numbered = (guards?.violations ?? []).map((each, i) => ({...each, number: i + 1}));
  const fed = leaks.flatMap((leak, i) => [...new Set(leak.places)].map(place => [place, i + 1]));
  return {
    lines: new Map(sources.map(([place, file, column, text]) => [place, {file, column, text}])),
    findings: d3.group(numbered, each => each.place),
    leaks: d3.rollup(fed, pairs => pairs.map(([, number]) => number), ([place]) => place),
  };
}

function leakBadge(number) {
  return html('a', {class: 'badge', href: `#leak-${number}`}, `leak ${number}`);
}

function findingNotes(program, place) {
  return (program.findings.get(place) ?? [])
      .map(({rule, message}) => html('div', {class: 'finding'}, html('b', {}, rule), ' ', message));
}

// The lines around a place, with their findings. Without its file there is only `text`, if that.
function excerpt(program, place, text) {
  const around = 3;
  const [, owner, digits] = /^(.*):(\d+)$/s.exec(place) ?? [];
  const guilty = Number(digits);
  const lineAt = number => program.lines.get(`${owner}:${number}`);
  const row = (number, code) =>
      [html(
           'div', {class: code && number === guilty ? 'line guilty' : 'line'},
           html('span', {}, String(number || '')), html('code', {}, code)),
       findingNotes(program, `${owner}:${number}`)];
  if (!lineAt(guilty)) return text ? html('div', {class: 'source'}, row(guilty, text)) : null;
  // Blank lines are not given.
  const known = d3.range(guilty - around, guilty + around + 1).filter(lineAt);
  const margin = d3.min(known, number => lineAt(number).column);
  const rows = d3.range(known[0], known.at(-1) + 1).map(number => {
    const line = lineAt(number);
    return row(number, line && ' '.repeat(Math.min(line.column - margin, 40)) + line.text);
  });
  return html('div', {class: 'source'}, html('div', {class: 'file'}, lineAt(guilty).file), rows);
}
