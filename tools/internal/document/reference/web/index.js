
// The index has an entry for each item. It is read from the page at the first search.
//
// A place is an entry as it is reached from some section, maybe through named types: {entry, root, id, path, depth}.
// An entry is also its own place.
let index;

const squeezed = text => text.replace(/\s+/g, " ").trim();
const plain = text => squeezed(text).toLowerCase();

function buildIndex() {
  index = {entries: [], sections: new Map(), ruled: []};
  for (const section of sections) {
    const heading = section.firstElementChild;
    const entry = addEntry(null, section.id, heading.firstElementChild.textContent);
    entry.isKind = section.classList.contains("kind");
    entry.depth = entry.isKind ? 0 : 1;
    entry.standing = Number(section.getAttribute("data-standing"));
    index.sections.set(entry.id, entry);
    readParts(heading, entry);
    readParts(section, entry);
  }
}

function addEntry(parent, id, name, isOperation = false) {
  const entry = {
    parent, id, name, isOperation, key: name.toLowerCase(), text: "", fields: [], rules: [], type: null, operationID: "", version: "",
    entry: null, root: null, path: name, depth: 4, context: undefined,
  };
  entry.entry = entry;
  entry.root = parent?.root ?? entry;
  if (parent && !isOperation) {
    entry.path = parent.path + (parent.isOperation ? " " : ".") + name;
    entry.depth = Math.max(parent.depth, 1) + 1;
    parent.fields.push(entry);
  }
  index.entries.push(entry);
  return entry;
}

// readParts reads what follows an item's name.
function readParts(item, entry) {
  for (let part = item.firstElementChild.nextElementSibling; part; part = part.nextElementSibling) {
    const role = part.className;
    if (role === "type" && entry.isOperation) entry.operationID = plain(part.textContent);
    else if (role === "type") entry.type = part;
    else if (role === "text" || role === "text rest" || role === "warning") entry.text += part.textContent.toLowerCase();
    else if (role === "version") entry.version = part.textContent;
    else if (role === "facts") readRules(part, entry);
    else if (role === "fields" || role === "operations") readList(part, entry, role === "operations");
    else if (part.hasAttribute("data-operations")) readPacked(part.dataset.operations, entry);
    else if (role === "" && part.localName === "details") readParts(part, entry);
  }
}

function readList(list, parent, areOperations) {
  for (let item = list.firstElementChild; item; item = item.nextElementSibling) {
    readParts(item, addEntry(parent, item.id, item.firstElementChild.textContent, areOperations));
  }
}

// readPacked reads what OperationIndex in html.go writes.
function readPacked(rows, section) {
  for (const row of rows.split("\n")) {
    const cells = row.split("\t");
    const entry = addEntry(section, cells[0], cells[1], true);
    entry.operationID = cells[2].toLowerCase();
    entry.text = cells[3];
  }
}

function readRules(facts, entry) {
  if (!facts.querySelector(".rule")) return;
  entry.rules = [...facts.children].flatMap((fact, mark) => fact.matches(".rule") ? readRule(fact, mark) : []);
  index.ruled.push(entry);
}

// levelOf returns how many lists and maps stand between a field and what its fact is about.
const levelOf = fact => fact.textContent.match(/^(Each \w+: )*/)[0].split(":").length - 1;

// A rule's phrases are what the server may print of it. Each is a list of the parts that are sure to be there.
function readRule(fact, mark) {
  const [message, expression, cel] = [".message", ".expression", ".cel"].map(part => fact.querySelector(part)?.textContent ?? "");
  const literals = [...expression.matchAll(/"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g)]
    .flatMap(match => (match[1] ?? match[2]).replace(/\\(["'\\])/g, "$1").split(/%[.\d]*[a-z]/i)).map(squeezed).filter(Boolean);
  // An expression that chooses prints only some of its strings. A single word would match too much.
  const choices = expression.includes("?") ? literals.filter(literal => literal.includes(" ")).map(literal => [literal]) : [];
  const phrases = [[squeezed(message || `failed rule: ${cel}`)], literals, ...choices].filter(parts => parts.length);
  return {mark, level: levelOf(fact), phrases, label: message || expression || cel, text: plain(`${message} ${expression} ${cel}`)};
}

// fieldsOf returns an entry's own fields, or those of its named type. holders is as in ["list", "map"]: what stands between.
function fieldsOf(entry) {
  const holders = [];
  for (const seen = new Set(); entry.type && !seen.has(entry);) {
    seen.add(entry);
    holders.push(...entry.type.textContent.match(/\b(list|map)(?= of )/g) ?? []);
    entry = index.sections.get(entry.type.firstElementChild?.getAttribute("href").slice(1)) ?? entry;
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
