function addSection(id, link, title, ...children) {
  document.querySelector('main').append(
      html('section', {id}, title && html('h2', {}, title), children));
  if (link) document.querySelector('nav').append(html('a', {href: `#${id}`}, link));
}

function addVerdicts({leaks, excuses, hint, guards, sources}, program) {
  if (leaks.length + excuses.length > 0) {
    const quoted = sources.length > 0 || leaks.every(leak => leak.quotes.length === 0);
    addSection(
        'leaks', leaks.length > 0 ? 'Leaks' : 'Growth', '', cardList('leak', leaks, program),
        excuses.length > 0 &&
            titled('Growing, but no leak', paragraphs(excuses.map(faintPackages))),
        !quoted && quiet('To see the source around each line, add --sources DIR.'),
        hint && quiet(hint));
  }
  if (guards) {
    addSection(
        'violations', 'Violations', 'Violations', quiet(`${guards.overall} ${guards.coverage}`),
        cardList('violation', guards.violations, program, 20));
  }
}

function addHeap({heaps, holders, loaders, threads, dump, judged}, program) {
  if (heaps.length > 0) addSection('heap', 'Heap', 'What retains the heap', heapPicture(heaps));
  if (dump) {
    addSection(
        'holders', 'Holders', 'Largest holders', judged && html('p', {}, dump.answer),
        cardList('holder', holders, program), dump.hints.map(quiet));
  } else if (holders.length > 0) {
    addSection('holders', 'Holders', 'Largest holders', foldedCards(holders, program));
  }
  if (loaders.length > 0) {
    addSection(
        'loaders', 'Class loaders', 'Class loaders that only a stray reference keeps',
        cardList('holder', loaders, program));
  }
  if (threads?.length > 0) {
    const items = threads.map(({headline, frames}) => folded(headline, lineList(frames)));
    items[0].open = true;
    const rest = items.splice(10);
    addSection(
        'threads', 'Threads', 'Threads', items,
        rest.length > 0 && folded(counted(rest.length, 'more thread'), rest));
  }
}

function addAllocations(data, program) {
  if (data.calls.nodes.length > 1)
    addSection('flames', 'Flame graphs', 'Who allocates, and what stays', flameGraphs(data.calls));
  if (data.sites.length === 0) return;
  const sites = data.sites.map(toSite);
  const idle = sites.filter(site => !site.allocated);
  addSection(
      'sites', 'Sites', 'Sites', ranSites(sites.filter(site => site.allocated), data, program),
      idle.length === 0 &&
          quiet(
              data.hasMetadata ? 'Every watched site of the metadata ran.' :
                                 'Give --sites to list the sites that never ran.'));
  if (idle.length > 0)
    addSection('idle', 'Static only', 'Static-only sites', idleSites(idle, program));
}

function addRun({jvms, dump, guards, remarks, skipped, notices}) {
  addSection(
      'run', 'Run', 'Run', paragraphs(dump?.files ?? jvms), paragraphs(remarks),
      !guards && !dump &&
          html('p', {}, 'No guards were run, so nothing is known of how APIs were used.'),
      skipped.length > 0 &&
          folded(`Skipped, in whole or in part: ${grouped(skipped.length)}`, lineList(skipped)),
      folded('The charts use D3. Its licences', html('pre', {}, notices)));
}

function addThemeButton() {
  const {style} = document.documentElement;
  const toggle = button('Light or dark', () => {
    const dark = style.colorScheme ? style.colorScheme === 'dark' :
                                     matchMedia('(prefers-color-scheme: dark)').matches;
    style.colorScheme = dark ? 'light' : 'dark';
  });
  document.querySelector('nav').append(toggle);
}

function paintAtEveryWidth() {
  let painted;
  const paint = () => {
    const width = document.querySelector('main').clientWidth;
    if (width !== painted) painters.forEach(painter => painter());
    painted = width;
  };
  paint();
  addEventListener('resize', paint);
}

function showReport(data) {
  const program = indexProgram(data);
  addSection('answer', '', '', answerParts(data));
  addVerdicts(data, program);
  if (!data.guards?.alone) {
    addHeap(data, program);
    if (!data.dump) addAllocations(data, program);
    if (data.classes.length > 0)
      addSection('classes', 'Classes', 'Classes', classTable(data.classes));
    if (data.accounts.length > 0)
      addSection('resident', 'Resident', 'Resident memory', data.accounts.map(accountPart));
  }
  addRun(data);
  addThemeButton();
  paintAtEveryWidth();
}

showReport(JSON.parse(document.getElementById('data').textContent));
