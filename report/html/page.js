function show(id, ...children) {
  fill(document.getElementById(id), {}, children);
}

function paragraphs(texts) {
  return texts.map(text => html('p', {}, text));
}

function titledLines(title, lines) {
  if (lines.length === 0) return [];
  return [quiet(title), html('ul', {class: 'lines'}, lines.map(line => html('li', {}, line)))];
}

function verdictCard(leak, index) {
  return html(
      'article', {}, html('h3', {}, `${index + 1}. ${leak.headline}`),
      leak.source && html('code', {}, leak.source),
      paragraphs([leak.holder, leak.outlook, ...leak.analysis].filter(Boolean)),
      titledLines('Path from a root', leak.path), titledLines(leak.stackTitle, leak.stack),
      titledLines('Other sites that feed it', leak.otherSites));
}

function showLeaks({overall, judged, leaks, excuses, hint}) {
  const tone = leaks.length > 0 ? 'bad' : judged ? 'good' : '';
  show(
      'leaks', html('h1', {class: tone}, overall), leaks.map(verdictCard), paragraphs(excuses),
      hint && quiet(hint));
}

function showTimeline(jvms) {
  const choice = document.getElementById('jvm');
  const draw = () => {
    const points = jvms[choice.selectedIndex]?.timeline ?? [];
    document.getElementById('timeline').replaceChildren(timelineChart(points));
  };
  show('jvm', jvms.map(jvm => html('option', {}, jvm.name)));
  // A build tool's own JVM starts first.
  choice.selectedIndex = jvms.length - 1;
  choice.hidden = jvms.length < 2;
  choice.addEventListener('change', draw);
  draw();
}

function showSites(data) {
  const sites = data.sites.map(toSite);
  const ran = sites.filter(site => site.allocated);
  const idle = sites.filter(site => !site.allocated);
  show('survivors', survivorChart(ran, data.generations));
  show('sites', siteTable(ran, ranColumns(site => survivorChart([site], data.generations))));
  if (!data.hasMetadata) {
    show('idle', quiet('Give --sites to list the sites that never ran.'));
  } else if (idle.length === 0) {
    show('idle', quiet('Every watched site of the metadata ran.'));
  } else {
    const table = siteTable(idle, [placeColumn(), typeColumn]);
    show('idle', quiet('These never ran, or made no new object.'), table);
  }
}

function showViolations({overall, coverage, checked, violations, pathTitle, stackTitle}) {
  const card = (violation, index) => html(
      'article', {}, html('h3', {}, `${index + 1}. ${violation.headline}`),
      violation.source && html('code', {}, violation.source), paragraphs(violation.evidence),
      titledLines(pathTitle, violation.path), titledLines(stackTitle, violation.stack),
      paragraphs(violation.advice));
  const tone = violations.length > 0 ? 'bad' : checked ? 'good' : '';
  show('violations', html('h1', {class: tone}, overall), quiet(coverage), violations.map(card));
}

function removeSection(id) {
  document.getElementById(id).remove();
  document.querySelector(`nav a[href="#${id}"]`).remove();
}

function showMemory(data) {
  showLeaks(data);
  const accounts = data.accounts.map(([title, ...parts]) => titledLines(title, parts));
  show(
      'totals', accounts.flat(), titledLines('Largest holders', data.holders),
      paragraphs(data.totals));
  showTimeline(data.jvms);
  showSites(data);
}

function showReport(data) {
  if (data.guards) {
    showViolations(data.guards);
  } else {
    removeSection('violations');
    if (!data.dump)
      show('run', html('p', {}, 'No guards were run, so nothing is known of how APIs were used.'));
  }
  if (!data.dump) ['holders', 'loaders', 'threads', 'classes'].forEach(removeSection);
  if (data.dump) {
    ['memory', 'sites', 'idle'].forEach(removeSection);
    showDump(data);
  } else if (data.guards?.alone) {
    ['leaks', 'memory', 'sites', 'idle'].forEach(removeSection);
  } else {
    showMemory(data);
  }
  show(
      'run', paragraphs(data.jvms.map(jvm => jvm.description.join('; '))), paragraphs(data.remarks),
      titledLines('Skipped, in whole or in part', data.skipped));
}

showReport(JSON.parse(document.getElementById('data').textContent));
