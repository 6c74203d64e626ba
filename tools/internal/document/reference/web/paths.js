
// This file follows a path such as spec.rules[0].matches or metadata.labels[app], through named types.

// stepsOf returns a path's names in lower case, and what is in square brackets with those.
const stepsOf = path => path.toLowerCase().match(/\[[^\]]*\]?|[^.[\]]+/g) ?? [];

// walk returns the last place that some steps reach from another, and the steps that are left.
function walk(place, steps) {
  for (let at = 0; ;) {
    const {fields, holders} = fieldsOf(place.entry);
    const isField = step => fields.some(field => field.key === step);
    for (const holder of holders) {
      if (/^\[|^\d+$|^\*$/.test(steps[at] ?? "")) at++;
      else if (holder === "map" && at < steps.length && (!isField(steps[at]) || isField(steps[at + 1]))) {
        // The server also writes a key after a dot, and a key may have dots of its own.
        do at++; while (at < steps.length && !isField(steps[at]) && steps[at][0] !== "[");
      }
    }
    // An index is no mistake, even where the schema has no list.
    while (steps[at]?.[0] === "[" && !isField(steps[at].slice(1, -1))) at++;
    const rest = steps.slice(at);
    const dotted = rest.map(step => step.replace(/^\[|\]$/g, "")).join(".") + ".";
    const next = fields.find(field => field.key === rest[0]) ?? fields.find(field => dotted.startsWith(`${field.key}.`));
    if (!next || !rest.length) return {place, rest};
    at += rest[0][0] === "[" ? 1 : next.key.split(".").length;
    place = below(place, next);
  }
}

// startsOf returns where a path may start, and its steps from there: at a section by its anchor, or at any item by its name.
function startsOf(path) {
  const steps = stepsOf(path), starts = [];
  for (const entry of index.entries) {
    // kubectl explain names a kind in the plural.
    const isNamed = entry.key === steps[0] || entry.isKind && [`${entry.key}s`, `${entry.key}es`, entry.key.replace(/y$/, "ies")].includes(steps[0]);
    if (isNamed) starts.push([entry, steps.slice(1)]);
    else if (!entry.parent && path.startsWith(`${entry.id.toLowerCase()}.`)) starts.push([entry, stepsOf(path.slice(entry.id.length))]);
  }
  return starts;
}

// placesAt returns where a path in lower case leads. Its last name may be unfinished, which costs a little.
function placesAt(path) {
  const found = [];
  for (const [start, steps] of startsOf(path)) {
    const {place, rest} = walk(start, steps);
    if (!rest.length) found.push({place, cost: 0});
    if (rest.length === 1 || !rest.length && path.endsWith(".")) {
      const begun = fieldsOf(place.entry).fields.filter(field => field.key.startsWith(rest[0] ?? ""));
      found.push(...begun.map(field => ({place: below(place, field), cost: 3})));
    }
  }
  return found;
}
