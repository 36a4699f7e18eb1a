// Each step is [name, whether it is the application's, whether it is marked]. A run of the others
// folds away, but for those at the indices in `kept`.
function stepList(className, steps, kept, noun, last) {
  const item = ([name, own, marked]) => html(
      'li', {class: `${own ? 'own' : ''} ${marked ? 'marked' : ''}`.trim()},
      html(own ? 'b' : 'span', {}, faintPackages(name)));
  const folds = steps.length > 4 && steps.some(([, own, marked]) => own || marked);
  const items = [];
  let run = [];
  const endRun = () => {
    const inner = run.map(item);
    items.push(
        run.length < 2 ?
            inner :
            html('li', {class: 'fold'}, folded(counted(run.length, noun), html('ol', {}, inner))));
    run = [];
  };
  steps.forEach((step, i) => {
    if (folds && !step[1] && !step[2] && !kept.includes(i)) return run.push(step);
    endRun();
    items.push(item(step));
  });
  endRun();
  return html('ol', {class: className}, items, last);
}

function chainPart({chain, held}) {
  if (!chain?.length) return null;
  const end = held && html('li', {class: 'held'}, html('span', {}, faintPackages(held)));
  return titled('Held from a root by', stepList('chain', chain, [0], 'library field', end));
}

function stackPart({stack, stackTitle}) {
  if (!stack?.length) return null;
  const callee = stack.findIndex(([, , marked]) => marked) - 1;
  return titled(stackTitle, stepList('stack', stack, [0, callee], 'library frame'));
}

function quoteParts({quotes = []}, program) {
  return quotes.map(([role, place, text]) => {
    const lines = excerpt(program, place, text);
    return lines && titled(role, lines);
  });
}

function cardBody(card, program) {
  const list = (title, lines) => lines?.length > 0 && titled(title, lineList(lines));
  const sides =
      [
        [chainPart(card), list('Path', card.steps)],
        [stackPart(card), list('It holds', card.holds)],
      ].map(parts => html('div', {}, parts))
          .filter(side => side.hasChildNodes());
  const others = card.otherSites ?? [];
  return [
    paragraphs(card.sentences?.map(faintPackages)), quoteParts(card, program),
    html('div', {class: 'parts'}, sides), paragraphs(card.advice),
    others.length > 0 &&
        folded(
            `${counted(others.length, 'other site feeds', 'other sites feed')} it`,
            lineList(others))
  ];
}

// `kind` is the class of each card, and starts its id. A check may have thousands of findings.
function cardList(kind, cards, program, atOnce = Infinity) {
  const list = html('div', {});
  const more = button('Show more', addCards);
  function addCards() {
    const first = list.childElementCount;
    cards.slice(first, first + atOnce).forEach((card, i) => {
      const title = html('h3', {}, `${first + i + 1}. `, faintPackages(card.headline));
      list.append(html(
          'article', {class: kind, id: `${kind}-${first + i + 1}`}, title,
          cardBody(card, program)));
    });
    more.hidden = list.childElementCount === cards.length;
  }
  addCards();
  return [list, !more.hidden && more];
}

function foldedCards(cards, program) {
  return cards.map(card => folded(faintPackages(card.headline), cardBody(card, program)));
}
