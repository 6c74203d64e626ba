
// This file reads what an API server or kubectl prints about an object, and finds the field and the rule of each cause.

// A map's key may have spaces, but such a path can be told from prose only where a cause starts.
const pathPattern = String.raw`<nil>|(?:[\w$@/.-]|:(?=\w)|\[[^\][]*\])+|(?<=is invalid: \[?|, |\* )(?:spec|status)\.(?:(?! \* )[^:,"])+`;
const reasons = [
  "Invalid value", "Required value", "Unsupported value", "Duplicate value", "Forbidden", "Not found", "Internal error", "Too (?:long|short|many|few)",
  "field not declared in schema", "expected (?:string|numeric|boolean|list|map)", "duplicate entries",
].join("|");
const causePattern = new RegExp([
  // The refused value is skipped, since it may read like a cause or a message.
  String.raw`(?<=^|[\s[*"])(?<path>(?!\[)(?:${pathPattern})): (?<reason>${reasons})(?:(?<= value): "(?:[^"\\]|\\.)*"(?=:))?`,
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
    const {path, reason = "", owner, named, unknown, decoded} = match.groups;
    const detail = squeezed(reason + text.slice(match.index + match[0].length, matches[i + 1]?.index));
    // oneOf and the like are reported for the whole object, and the true path is in the message.
    const inner = detail.match(/"([^"]+)" must (?:not )?validate/)?.[1];
    const whole = inner ?? path?.replace("<nil>", "") ?? unknown ?? decoded ?? `${owner}.${named}`;
    return {
      detail, steps: stepsOf(whole), mayBeCut: Boolean(path) && match.index === 0,
      // Go's decoder leaves the keys out of a path.
      hasKeys: !decoded,
      isUnknown: match[0].includes('unknown field "') && !path || reason.startsWith("field not declared"),
      // No rule in CEL gives these, whatever words its message shares with them.
      isOfKeyword: /^(Unsupported value|Too )/.test(reason) || detail.includes(`${path} in body `),
    };
  });
}

// kindsIn returns the kinds that a refusal may be about: all, unless it names one that the page has.
function kindsIn(text) {
  const {kind, group, version} = subjectPatterns.map(pattern => text.match(pattern)?.groups).find(Boolean) ?? {};
  const tests = [entry => entry.isKind, entry => entry.name === kind, entry => entry.version.startsWith(`${group}/`), entry => entry.version.split("/").pop() === version];
  return tests.reduce((kinds, test) => kinds.some(test) ? kinds.filter(test) : kinds, [...index.sections.values()]);
}

// ruleIn returns the rule of an entry that a text has the most of, and how much that is. Of equal ones, it prefers that at a level.
function ruleIn(text, entry, level) {
  const lower = text.toLowerCase();
  let best = {length: 0};
  for (const rule of entry.rules) {
    for (const parts of rule.phrases) {
      // Two messages may differ only in case, as those about %2f and %2F do.
      const length = parts.join("").length + (parts.every(part => text.includes(part)) ? 0.5 : 0) + (rule.level === level ? 0.25 : 0);
      if (length > best.length && parts.every(part => lower.includes(part.toLowerCase()))) best = {rule, length};
    }
  }
  return best;
}

// explain returns the place to show for a cause, and what to mark there. level is as walk returns it.
function explain(place, level, {detail, isOfKeyword}) {
  // A rule with a fieldPath is reported at a field below its own.
  for (let above = place; above && !isOfKeyword; above = above.above) {
    const {rule} = ruleIn(detail, above.entry, above === place ? level : undefined);
    if (rule) return {place: above, mark: rule.mark, note: rule.label};
  }
  const item = document.getElementById(place.entry.id);
  if (detail.startsWith("Required value")) return !level && item.querySelector(":scope > b") ? {place, mark: "required", note: "required"} : {place};
  const label = factsOfMessages.find(([message]) => message.test(detail.toLowerCase()))?.[1];
  const facts = label ? [...item.querySelectorAll(":scope > .facts > li")] : [];
  // A duplicate is reported at the item, but it is the list that forbids it.
  const wanted = /^duplicate/i.test(detail) ? Math.max(level - 1, 0) : level;
  const fitting = facts.filter(fact => levelOf(fact) === wanted && new RegExp(`^(Each \\w+: )*${label}`).test(fact.textContent));
  // With allOf, a field may have two patterns or limits, and the message has the value of one.
  const hasValue = fact => [`'${fact.lastChild.textContent}'`, ` ${fact.lastChild.textContent} `].some(value => `${detail.split(" in body ").pop()} `.replace(/[,\]] /g, " ").includes(value));
  const fact = fitting.find(hasValue) ?? fitting[0];
  if (!fact) return {place};
  // A list of choices is too long for a result.
  return {place, mark: facts.indexOf(fact), note: (fact.matches(".choices") ? fact.firstChild : fact).textContent};
}

// walkTo follows a cause's path. The last step of an unknown field's is no map's key, and its case counts.
function walkTo(start, steps, {hasKeys, isUnknown}) {
  if (!isUnknown || !steps.length) return walk(start, steps, hasKeys);
  const {place, rest} = walk(start, steps.slice(0, -1), hasKeys), name = [...rest, steps.at(-1)];
  // The server may have an older CRD than the page.
  const field = fieldsOf(place.entry).fields.find(field => field.name === name.join("."));
  return field ? {place: below(place, field), rest: [], level: 0} : {place, rest: name};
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
  return causes.flatMap((cause, order) => {
    const {steps, mayBeCut} = cause;
    const walks = kinds.map(kind => walkTo(kind, steps, cause));
    // What was pasted may start in the middle of a path.
    if (mayBeCut && walks.every(({rest}) => rest.length === steps.length)) {
      walks.push(...index.entries.filter(entry => entry.parent && entry.key === steps[0]?.toLowerCase()).map(entry => walkTo(entry, steps.slice(1), cause)));
    }
    // If no kind has the whole path, as with an unknown field, those that have the most of it are shown.
    const fewestLeft = Math.min(...walks.map(({rest}) => rest.length));
    const found = walks.filter(({rest}) => rest.length === fewestLeft).map(({place, rest, level}) => {
      if (!rest.length) return explain(place, level, cause);
      return {place, note: fieldsOf(place.entry).fields.length ? `has no field ${rest[0]}` : ""};
    });
    const explained = found.filter(result => result.mark !== undefined);
    // A cause with neither a path nor a rule, such as "some validation rules were not checked", explains nothing.
    if (!explained.length && !steps.length) return [];
    return (explained.length ? explained : found).map(result => ({...result, cost: order + (fewestLeft ? causes.length : 0)}));
  });
}
