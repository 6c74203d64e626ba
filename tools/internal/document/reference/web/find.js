
// find turns a query into results: {place, cost, mark, note}. The cheapest is the best.
function find(query) {
  if (!index) buildIndex();
  const refusal = findRefusal(query);
  const found = refusal.length ? refusal : [...findRules(squeezed(query)), ...findWords(squeezed(query).split(" "))];
  found.sort((a, b) => a.cost - b.cost || a.place.root.standing - b.place.root.standing || a.place.depth - b.place.depth);
  // A place is listed again only for another mark.
  const seen = new Set();
  return found.filter(({place, mark}) => {
    const key = mark === undefined ? place.id : `${place.id} ${mark}`;
    const isNew = !seen.has(key);
    seen.add(place.id).add(key);
    return isNew;
  });
}

// findRules finds a rule by its whole message within a query, or by a few of its words in a row. These come before all else.
function findRules(query) {
  const found = [];
  for (const place of query.includes(" ") ? index.ruled : []) {
    const whole = ruleIn(query, place);
    const partly = query.split(" ").length > 2 ? place.rules.filter(rule => rule.text.includes(query.toLowerCase())) : [];
    for (const rule of whole.rule ? [whole.rule] : partly) found.push({place, cost: -1 - whole.length, mark: rule.mark, note: rule.label});
  }
  return found;
}

// findWords finds the places that have every word. One word may be a path, or the name of a kind, and both lead through named types.
function findWords(typed) {
  const words = typed.map(word => word.toLowerCase());
  for (const word of new Set(typed.filter(word => /^[^/]*[.[]/.test(word)))) {
    const others = words.filter(other => other !== word.toLowerCase());
    const found = placesAt(word.replace(/^[("'`{$]+|[)"'`}:,]+$/g, "")).flatMap(({place, cost}) => matchWords(place, others, cost) ?? []);
    if (found.length) return found;
  }
  const kinds = words.length > 1 ? [...index.sections.values()].filter(entry => entry.isKind && words.includes(entry.key)) : [];
  const found = [];
  for (const place of index.entries.concat(...kinds.map(reachable))) {
    const result = matchWords(place, words, 0);
    if (result) found.push(result);
  }
  // A path that leaves out some steps, as deployment.replicas does, still has the words.
  const names = words.flatMap(stepsOf).filter(step => step[0] !== "[");
  return found.length || !names.length || names.join(" ") === words.join(" ") ? found : findWords(names);
}

// A whole name counts most, then part of one, then the kind and the path, then a rule, then a description.
function matchWords(place, words, cost) {
  const {entry, root} = place;
  let rule;
  for (const word of words) {
    if (entry.key === word || entry.isOperation && isOperationOf(entry, word)) continue;
    else if (entry.key.startsWith(word)) cost += 3;
    else if (entry.key.includes(word)) cost += 5;
    else if (root.key === word) cost += 6;
    else if ((place.context ??= `${place.path} ${root.name} ${root.version} ${entry.operationID}`.toLowerCase()).includes(word)) cost += 7;
    else if (entry.rules.some(other => other.text.includes(word))) {
      cost += 9;
      rule = entry.rules.find(other => words.every(each => other.text.includes(each))) ?? entry.rules.find(other => other.text.includes(word));
    } else if (entry.text.includes(word)) cost += 10;
    else return null;
  }
  return {place, cost, mark: rule?.mark, note: rule?.label};
}

// isOperationOf says whether a word is an operation's ID, or its path, with or without values for the parameters.
function isOperationOf(entry, word) {
  if (word[0] !== "/") return entry.operationID === word;
  const [own, given] = [entry.key.slice(entry.key.indexOf(" ") + 1), word.split("?")[0]].map(path => path.split("/").filter(Boolean));
  return own.length === given.length && own.every((part, i) => part === given[i] || part[0] === "{");
}
