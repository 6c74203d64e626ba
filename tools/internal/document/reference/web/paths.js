
// This file follows a path such as spec.rules[0].matches or metadata.labels[app], through named types.

// stepsOf returns a path's names, and what is in square brackets with those.
const stepsOf = path => path.match(/\[[^\]]*\]?|[^.[\]]+/g) ?? [];

// Two fields may differ only in case, as proxyURL and proxyUrl do.
const fieldNamed = (fields, name) => fields.find(field => field.name === name) ?? fields.find(field => field.key === name?.toLowerCase());

// keyEnd returns where a map's key ends. The server also writes one after a dot, and it may have dots of its own.
function keyEnd(steps, at, fields) {
  const isAfterKey = step => {
    const field = fieldNamed(fields, steps[step]), inner = field && fieldsOf(field);
    return steps[step][0] === "[" || inner && (step === steps.length - 1 || inner.fields.length || inner.holders.length);
  };
  do at++; while (at < steps.length && !isAfterKey(at));
  return at;
}

// walk returns the last place that some steps reach from another, the steps that are left, and how many of that place's lists and maps they enter.
// hasKeys is true of a path that leaves out no map's key, so that a key may have the name of a field.
function walk(place, steps, hasKeys = false) {
  for (let at = 0; ;) {
    const {fields, holders} = fieldsOf(place.entry);
    const isField = step => fieldNamed(fields, step);
    let level = 0;
    for (const [i, holder] of holders.entries()) {
      const before = at;
      if (/^\[|^\d+$|^\*$/.test(steps[at] ?? "")) at++;
      else if (holder === "map" && at < steps.length && (hasKeys || !isField(steps[at]) || isField(steps[at + 1]))) {
        at = holders[i + 1] === "map" ? at + 1 : keyEnd(steps, at, fields);
      }
      if (at > before) level = i + 1;
    }
    // An index is no mistake, even where the schema has no list.
    while (steps[at]?.[0] === "[" && !isField(steps[at].slice(1, -1))) at++;
    const rest = steps.slice(at);
    const names = rest.map(step => step.replace(/^\[|\]$/g, "")), dotted = `${names.join(".")}.`.toLowerCase();
    const next = isField(names[0]) ?? fields.find(field => dotted.startsWith(`${field.key}.`));
    if (!next || !rest.length) return {place, rest, level};
    at += rest[0][0] === "[" ? 1 : next.key.split(".").length;
    place = below(place, next);
  }
}

// startsOf returns where a path may start, and its steps from there: at a section by its anchor, or at any item by its name.
function startsOf(path) {
  const steps = stepsOf(path), first = steps[0]?.toLowerCase(), lower = path.toLowerCase(), starts = [];
  for (const entry of index.entries) {
    // kubectl explain names a kind in the plural.
    const isNamed = entry.key === first || entry.isKind && [`${entry.key}s`, `${entry.key}es`, entry.key.replace(/y$/, "ies")].includes(first);
    if (isNamed) starts.push([entry, steps.slice(1)]);
    else if (!entry.parent && lower.startsWith(`${entry.id.toLowerCase()}.`)) starts.push([entry, stepsOf(path.slice(entry.id.length))]);
  }
  return starts;
}

// placesAt returns where a path leads. Its last name may be unfinished, which costs a little.
function placesAt(path) {
  const found = [];
  for (const [start, steps] of startsOf(path)) {
    const {place, rest} = walk(start, steps);
    if (!rest.length) found.push({place, cost: 0});
    // An object that lists no fields, as a CRD's metadata does, is the nearest that there is.
    else if (place !== start && place.entry.type?.textContent === "object" && !place.entry.fields.length) found.push({place, cost: 4});
    if (rest.length === 1 || !rest.length && path.endsWith(".")) {
      const begun = fieldsOf(place.entry).fields.filter(field => field.key.startsWith(rest[0]?.toLowerCase() ?? ""));
      found.push(...begun.map(field => ({place: below(place, field), cost: 3})));
    }
  }
  return found;
}
