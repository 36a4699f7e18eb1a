// The order is that of `WriteSite` in tables.cc. A figure that was not measured is undefined.
function toSite(row) {
  const [place, method, type, kind, escape, source, own, injected] = row;
  const figure = at => at < row.length ? {value: row[at], error: row[at + 1]} : undefined;
  return {
    place,
    method,
    type,
    kind,
    escape,
    source,
    own,
    injected,
    allocated: figure(8),
    bytes: figure(10),
    live: figure(12),
    liveBytes: figure(14),
    survivors: row.slice(16),
  };
}

function figureColumn(title, name, format) {
  return {
    title,
    numeric: true,
    key: site => site[name] ? Math.max(0, site[name].value - site[name].error) : -1,
    cell(site) {
      if (!site[name]) return '–';
      const {value, error} = site[name];
      if (error === 0) return format(value);
      if (error > value) return `≤${format(value + error)}`;
      return [`~${format(value)}`, html('small', {}, `±${format(error)}`)];
    },
  };
}

const agesColumn = {
  title: 'Ages',
  numeric: true,
  key: site => site.survivors.length,
  cell(site) {
    const {live, survivors: {length}} = site;
    if (live?.error > 0) return length > 0 ? `≥${length}` : '–';
    return live ? String(length) : '–';
  },
};

const typeColumn = {
  title: 'Type',
  key: site => site.type,
  cell(site) {
    const facts = [site.kind, site.escape, site.injected && `${site.injected} injected`];
    return [faintPackages(site.type), html('small', {}, facts.filter(Boolean).join(', '))];
  },
};

// Choosing a site opens its source and its survivors beneath it.
function placeColumn(program, generations) {
  function toggle(site, event) {
    const row = event.currentTarget.closest('tr');
    const open = row.nextSibling?.className === 'detail';
    event.currentTarget.setAttribute('aria-expanded', !open);
    if (open) return row.nextSibling.remove();
    const source = excerpt(program, site.place, site.source);
    const parts = html(
        'div', {class: 'parts'}, source && titled('Source', source),
        site.live && titled('Survivors by generation', survivorChart([site], generations)));
    row.after(html('tr', {class: 'detail'}, html('td', {colspan: row.cells.length}, parts)));
  }
  return {
    title: 'Site',
    // Padded, so that line 9 comes before line 10.
    key: site => site.order ??= site.place.replace(/\d+$/, line => line.padStart(5, '0')),
    cell(site) {
      const name = faintPackages(site.place);
      const opens = site.live || program.lines.has(site.place);
      return [
        html(
            site.own ? 'b' : 'span', {}, opens ? button(name, event => toggle(site, event)) : name),
        (program.leaks.get(site.place) ?? []).map(leakBadge), html('small', {}, site.method),
        site.source && html('code', {}, site.source), findingNotes(program, site.place)
      ];
    },
  };
}

function siteTable(sites, columns, program) {
  const filters = [
    ['Application', site => site.own],
    ['Feeds a leak', site => program.leaks.has(site.place)],
    ['Has a finding', site => program.findings.has(site.place)],
  ].filter(([, test]) => sites.some(test));
  const textOf = ({place, method, type, kind, escape, source}) => {
    const rules = (program.findings.get(place) ?? []).map(finding => finding.rule);
    return `${place} ${method} ${type} ${kind} ${escape} ${source} ${rules}`;
  };
  return dataTable(sites, columns, {hint: 'Search class, method, type or source', textOf, filters});
}

function ranSites(sites, {totals, generations}, program) {
  const columns = [
    placeColumn(program, generations), typeColumn,
    figureColumn('Live bytes', 'liveBytes', byteSize), figureColumn('Live', 'live', grouped),
    agesColumn, figureColumn('Allocated', 'allocated', grouped),
    figureColumn('Bytes', 'bytes', byteSize)
  ];
  const legend =
      '~ is an estimate, within ± of the truth with 99% confidence. ≤ is an upper bound. ' +
      'Figures sort by the estimate less its error. Ages counts the generations with survivors.';
  const sums = folded('Totals, and survivors by generation', lineList(totals));
  sums.addEventListener(
      'toggle', () => sums.append(survivorChart(sites, generations)), {once: true});
  return [quiet(legend), siteTable(sites, columns, program), sums];
}

function idleSites(sites, program) {
  return [
    quiet('These never ran, or made no new object.'),
    siteTable(sites, [placeColumn(program), typeColumn], program)
  ];
}
