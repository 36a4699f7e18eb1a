// The order is that of `WriteSite` in html_report.cc. A figure that was not measured is undefined.
function toSite(row) {
  const [place, method, type, kind, escape, source, injected] = row;
  const figure = at => at < row.length ? {value: row[at], error: row[at + 1]} : undefined;
  const [allocated, bytes, live, liveBytes] = [7, 9, 11, 13].map(figure);
  const survivors = row.slice(15);
  const names = {place, method, type, kind, escape, source};
  return {...names, injected, allocated, bytes, live, liveBytes, survivors};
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
  cell: site => site.live ? `${site.live.error > 0 ? '≥' : ''}${site.survivors.length}` : '–',
};

const typeColumn = {
  title: 'Type',
  key: site => site.type,
  cell(site) {
    const facts = [site.kind, site.escape, site.injected && `${site.injected} injected`];
    return [site.type, html('small', {}, facts.filter(Boolean).join(', '))];
  },
};

// `detail(site)`, if given, is what choosing a site opens beneath it.
function placeColumn(detail) {
  function toggle(site, row) {
    if (row.nextSibling?.className === 'detail') return row.nextSibling.remove();
    row.after(html('tr', {class: 'detail'}, html('td', {colspan: row.cells.length}, detail(site))));
  }
  return {
    title: 'Site',
    // Padded, so that line 9 comes before line 10.
    key: site => site.place.replace(/\d+$/, line => line.padStart(5, '0')),
    cell(site) {
      const open = event => toggle(site, event.target.closest('tr'));
      const name = detail && site.live ? button(site.place, open) : site.place;
      return [name, html('small', {}, site.method), site.source && html('code', {}, site.source)];
    },
  };
}

function ranColumns(detail) {
  return [
    figureColumn('Live bytes', 'liveBytes', byteSize),
    figureColumn('Live', 'live', grouped),
    agesColumn,
    figureColumn('Allocated', 'allocated', grouped),
    figureColumn('Bytes', 'bytes', byteSize),
    placeColumn(detail),
    typeColumn,
  ];
}
