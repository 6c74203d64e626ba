
// The index has an entry for each item. It is read from the page at the first search.
//
// A place is an entry as it is reached from some section, maybe through named types: {entry, root, id, path, depth}.
// An entry is also its own place.
let index;

const plain = text => text.toLowerCase().replace(/\s+/g, " ").trim();

function buildIndex() {
  const built = {entries: [], sections: new Map(), ruled: []};
  for (const section of sections) built.sections.set(section.id, readItem(section, null, built));
  return built;
}

function readItem(item, parent, built, isOperation) {
  const heading = parent ? item : item.firstElementChild;
  const name = heading.firstElementChild.textContent;
  const entry = {
    item, parent, name, isOperation, id: item.id, key: name.toLowerCase(), type: "", text: "", fields: [], rules: [],
    entry: null, root: parent?.root, path: name, depth: 0,
  };
  entry.entry = entry;
  if (!parent) {
    entry.root = entry;
    entry.isKind = item.className === "kind";
    entry.depth = entry.isKind ? 0 : 1;
    entry.standing = Number(item.dataset.standing ?? 0);
    entry.version = heading.querySelector(".version")?.textContent ?? "";
    const type = heading.querySelector(".type");
    if (type) readPart(type, entry, built);
  } else if (isOperation) {
    entry.depth = 4;
  } else {
    entry.path = parent.path + (parent.isOperation ? " " : ".") + name;
    entry.depth = Math.max(parent.depth, 1) + 1;
  }
  built.entries.push(entry);
  for (let part = item.firstElementChild.nextElementSibling; part; part = part.nextElementSibling) readPart(part, entry, built);
  return entry;
}

function readPart(part, entry, built) {
  switch (part.className) {
    case "type":
      entry.type = part.textContent;
      entry.typeID = part.firstElementChild?.getAttribute("href").slice(1);
      break;
    case "text": case "text rest": case "warning":
      entry.text += part.textContent.toLowerCase() + " ";
      break;
    case "facts":
      for (let fact = part.firstElementChild, mark = 0; fact; fact = fact.nextElementSibling, mark++) {
        if (fact.className === "rule") entry.rules.push(readRule(fact, mark));
      }
      if (entry.rules.length) built.ruled.push(entry);
      break;
    case "fields":
      for (let item = part.firstElementChild; item; item = item.nextElementSibling) entry.fields.push(readItem(item, entry, built));
      break;
    case "operations":
      for (let item = part.firstElementChild; item; item = item.nextElementSibling) readItem(item, entry, built, true);
      break;
    case "":
      if (part.localName === "details") readPart(part.lastElementChild, entry, built);
  }
}

// A rule's phrases are what the server may print of it. Each is a list of the parts that are sure to be there.
function readRule(fact, mark) {
  const [message, expression, cel] = [".message", ".expression", ".cel"].map(part => fact.querySelector(part)?.textContent ?? "");
  const literals = [...expression.matchAll(/"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g)]
    .flatMap(match => (match[1] ?? match[2]).replace(/\\(["'\\])/g, "$1").split(/%[.\d]*[a-z]/i)).map(plain).filter(Boolean);
  const phrases = [[plain(message || `failed rule: ${cel}`)], literals].filter(parts => parts.length);
  return {mark, phrases, label: message || expression || cel, text: plain(`${message} ${expression} ${cel}`)};
}

// fieldsOf returns an entry's own fields, or those of its named type. holders is as in ["list", "map"]: what stands between.
function fieldsOf(entry) {
  const holders = [];
  for (const seen = new Set(); !seen.has(entry); entry = index.sections.get(entry.typeID)) {
    seen.add(entry);
    holders.push(...entry.type.match(/\b(list|map)(?= of )/g) ?? []);
    if (!entry.typeID) break;
  }
  return {fields: entry.fields, holders};
}

function below(place, field) {
  const id = place.id + field.id.slice(field.parent.id.length);
  return {entry: field, root: place.root, id, path: `${place.path}.${field.name}`, depth: Math.max(place.depth, 1) + 1, above: place};
}

// reachable returns the places that a kind has through named types. Each field is there once, by its shortest path, so recursive types end.
function reachable(kind) {
  const places = [kind], seen = new Set();
  for (const place of places) {
    for (const field of fieldsOf(place.entry).fields) {
      if (!seen.has(field)) places.push(below(place, field));
      seen.add(field);
    }
  }
  return places.filter(place => place.id !== place.entry.id);
}
