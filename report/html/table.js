// Only a page of rows is ever drawn at a time, so the number of them hardly matters.
const pageRows = 20;

function sortedBy(rows, column, ascending) {
  const sign = ascending ? 1 : -1;
  const keyed = rows.map(row => [column.key(row), row]);
  keyed.sort(([a], [b]) => a < b ? -sign : a > b ? sign : 0);
  return keyed.map(([, row]) => row);
}

// `textOf(row)` is what a search looks in. Each of `filters` is a label and a test of a row.
function dataTable(rows, columns, {hint, textOf, filters = []}) {
  let sorted = rows;
  let found = rows;
  let shown = 0;
  let words = [];
  let filter = null;
  const body = html('tbody', {});
  const count = html('span', {class: 'quiet', role: 'status'});
  const more = button('Show more', addPage);
  const style = column => column.numeric ? {class: 'figure'} : {};
  const headers =
      columns.map((column, i) => html('th', style(column), button(column.title, () => sort(i))));

  function addPage() {
    for (const row of found.slice(shown, shown + pageRows)) {
      body.append(html('tr', {}, columns.map(each => html('td', style(each), each.cell(row)))));
    }
    shown = Math.min(shown + pageRows, found.length);
    more.hidden = shown === found.length;
    count.textContent = `Showing ${grouped(shown)} of ${grouped(found.length)}`;
  }

  function refresh() {
    const matches = row =>
        words.every(word => (row.text ??= textOf(row).toLowerCase()).includes(word));
    found = sorted.filter(row => (!filter || filter(row)) && matches(row));
    body.replaceChildren();
    shown = 0;
    addPage();
  }

  function sort(i) {
    const before = headers[i].getAttribute('aria-sort');
    const ascending = before ? before === 'descending' : !columns[i].numeric;
    for (const header of headers) header.removeAttribute('aria-sort');
    headers[i].setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
    sorted = sortedBy(rows, columns[i], ascending);
    refresh();
  }

  const search = searchBox(hint, typed => {
    words = typed;
    refresh();
  });
  const choice = chooser('Rows', ['All', ...filters.map(([label]) => label)], i => {
    filter = filters[i - 1]?.[1];
    refresh();
  });
  refresh();
  const table = html('table', {}, html('thead', {}, html('tr', {}, headers)), body);
  return [
    html('div', {class: 'tools'}, search, choice, count), html('div', {class: 'scroll'}, table),
    more
  ];
}

function figureOf(title, key, format) {
  return {title, numeric: true, key, cell: row => format(key(row))};
}

function classTable(classes) {
  const columns = [
    figureOf('Bytes', each => each.bytes, byteSize),
    figureOf('Objects', each => each.objects, grouped),
    {title: 'Class', key: each => each.name, cell: each => faintPackages(each.name)}
  ];
  const rows = classes.map(([name, objects, bytes]) => ({name, objects, bytes}));
  return dataTable(rows, columns, {hint: 'Search classes', textOf: each => each.name});
}

function accountPart({title, bytes, parts}) {
  const rows = parts.map(
      ([name, size, rate]) => html(
          'tr', {}, html('td', {}, name), html('td', {class: 'figure'}, byteSize(size)),
          html('td', {class: 'bar'}, html('i', {
                 style: `width: ${Math.min(100, 100 * size / bytes)}%; background: ${
                     layerColour({name})}`
               })),
          html('td', {}, rate && `growing by ${byteSize(rate)} a minute`)));
  return titled(title, html('table', {class: 'account'}, rows));
}
