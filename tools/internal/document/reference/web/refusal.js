
// This file reads what an API server or kubectl prints about an object, and finds the field and the rule of each cause.

const pathPattern = String.raw`<nil>|(?:[\w$@/.-]|\[[^\][]*\])+`;
const reasons = [
  "Invalid value", "Required value", "Unsupported value", "Duplicate value", "Forbidden", "Not found", "Internal error", "Too (?:long|short|many|few)",
  "field not declared in schema", "expected (?:string|numeric|boolean|list|map)", "duplicate entries",
].join("|");
const causePattern = new RegExp([
  String.raw`(?<=^|[\s[*"])(?<path>(?!\[)(?:${pathPattern})): (?=${reasons})`,
  String.raw`ValidationError\(\w+(?<owner>[^)]*)\): (?:unknown|missing required) field "(?<named>[^"]+)"`,
  String.raw`(?:unknown|duplicate) field "(?<unknown>[^"]+)"`,
  String.raw`Go struct field \w*\.(?<decoded>\S+) of type`,
].join("|"), "g");

// Each of these names the kind, and may name its group or its version.
const subjectPatterns = [
  /(?<kind>\b[A-Z]\w*)(?:\.(?<group>[\w.-]+))? "[^"]*" is invalid/,
  /(?<kind>\b[A-Z]\w*) in version "(?<version>\w+)" cannot be handled/,
  /(?:(?<group>[\w.-]+)\/)?(?<version>\w+), Kind=(?<kind>\w+)/,
  /ValidationError\((?<kind>\w+)/,
];

// What the server says of a keyword, and the label of that fact on the page.
const factsOfMessages = [
  [/^unsupported value/, "One of"], [/should match/, "Pattern"], [/^too long|at most \d+ chars/, "Max length"], [/^too short|at least \d+ chars/, "Min length"],
  [/at most \d+ properties/, "Max entries"], [/at least \d+ properties/, "Min entries"], [/^too many|at most \d+ items/, "Max (items|entries)"],
  [/^too few|at least \d+ items/, "Min items"], [/should be less than/, "(Maximum|Below)"], [/should be greater than/, "(Minimum|Above)"],
  [/multiple of/, "Multiple of"], [/^duplicate/, "(Keyed by|Unique items)"], [/\(oneof\)/, "Exactly one of"], [/\(anyof\)/, "At least one of"], [/\(not\)/, "Never"],
];

// causesIn returns each path that a refusal names, with what it says of that.
function causesIn(text) {
  const matches = [...text.matchAll(causePattern)];
  return matches.map((match, i) => {
    const {path, owner, named, unknown, decoded} = match.groups;
    const detail = squeezed(text.slice(match.index + match[0].length, matches[i + 1]?.index));
    // oneOf and the like are reported for the whole object, and the true path is in the message.
    const inner = detail.match(/"([^"]+)" must (?:not )?validate/)?.[1];
    const whole = inner ?? path?.replace("<nil>", "") ?? unknown ?? decoded ?? `${owner}.${named}`;
    return {detail, steps: stepsOf(whole), mayBeCut: Boolean(path) && match.index === 0};
  });
}

// kindsIn returns the kinds that a refusal may be about: all, unless it names one that the page has.
function kindsIn(text) {
  const {kind, group, version} = subjectPatterns.map(pattern => text.match(pattern)?.groups).find(Boolean) ?? {};
  const tests = [entry => entry.isKind, entry => entry.name === kind, entry => entry.version.startsWith(`${group}/`), entry => entry.version.split("/").pop() === version];
  return tests.reduce((kinds, test) => kinds.some(test) ? kinds.filter(test) : kinds, [...index.sections.values()]);
}

// ruleIn returns the rule of an entry that a text has the most of, and how much that is.
function ruleIn(text, entry) {
  const lower = text.toLowerCase();
  let best = {length: 0};
  for (const rule of entry.rules) {
    for (const parts of rule.phrases) {
      // Two messages may differ only in case, as those about %2f and %2F do.
      const length = parts.join("").length + (parts.every(part => text.includes(part)) ? 0.5 : 0);
      if (length > best.length && parts.every(part => lower.includes(part.toLowerCase()))) best = {rule, length};
    }
  }
  return best;
}

// explain returns the place to show for a cause, and what to mark there.
function explain(place, detail) {
  // A rule with a fieldPath is reported at a field below its own.
  for (let above = place; above; above = above.above) {
    const {rule} = ruleIn(detail, above.entry);
    if (rule) return {place: above, mark: rule.mark, note: rule.label};
  }
  const item = document.getElementById(place.entry.id);
  if (detail.startsWith("Required value")) return item.querySelector(":scope > b") ? {place, mark: "required", note: "required"} : {place};
  const label = factsOfMessages.find(([message]) => message.test(detail.toLowerCase()))?.[1];
  const facts = label ? [...item.querySelectorAll(":scope > .facts > li")] : [];
  const mark = facts.findIndex(fact => new RegExp(`^(Each \\w+: )*${label}`).test(fact.textContent));
  if (mark < 0) return {place};
  // A list of choices is too long for a result.
  return {place, mark, note: (facts[mark].matches(".choices") ? facts[mark].firstChild : facts[mark]).textContent};
}

// withoutEscapes undoes JSON's, which a refusal has in the server's own answer and in many logs.
function withoutEscapes(text) {
  if (!/\\" (is invalid|cannot be handled)|(unknown|duplicate) field \\"/.test(text)) return text;
  return text.replace(/\\(["\\n]|u[\da-f]{4})/g, escape => JSON.parse(`"${escape}"`));
}

// findRefusal returns the results for each cause in turn, or none if the text is no refusal.
function findRefusal(pasted) {
  const text = withoutEscapes(pasted);
  const causes = causesIn(text);
  const kinds = causes.length ? kindsIn(text) : [];
  return causes.flatMap(({steps, detail, mayBeCut}, order) => {
    const walks = kinds.map(kind => walk(kind, steps));
    // What was pasted may start in the middle of a path.
    if (mayBeCut && walks.every(({rest}) => rest.length === steps.length)) {
      walks.push(...index.entries.filter(entry => entry.parent && entry.key === steps[0]).map(entry => walk(entry, steps.slice(1))));
    }
    // If no kind has the whole path, as with an unknown field, those that have the most of it are shown.
    const fewestLeft = Math.min(...walks.map(({rest}) => rest.length));
    const found = walks.filter(({rest}) => rest.length === fewestLeft).map(({place, rest}) => {
      if (!rest.length) return explain(place, detail);
      return {place, note: fieldsOf(place.entry).fields.length ? `has no field ${rest[0]}` : ""};
    });
    const explained = found.filter(result => result.mark !== undefined);
    // A cause with neither a path nor a rule, such as "some validation rules were not checked", explains nothing.
    if (!explained.length && !steps.length) return [];
    return (explained.length ? explained : found).map(result => ({...result, cost: order + (fewestLeft ? causes.length : 0)}));
  });
}
