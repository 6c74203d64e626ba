"use strict";
// The page is a tree of items: sections, their fields and their operations. This file finds items, and opens a named type in place.
const main = document.querySelector("main");
const sections = [...main.querySelectorAll("section")];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const nameOf = item => item.querySelector(":scope > .name, :scope > h3 > .name");
const parentOf = item => item.parentElement.closest("li[id], section");

function typeOf(item) {
  const link = item.querySelector(":scope > .type > a, :scope > h3 > .type > a");
  return link && document.getElementById(link.hash.slice(1));
}

// namedFields returns the list of the fields of an item's named type. That type may only be a list of another, or of itself.
function namedFields(item) {
  for (let type = typeOf(item), seen = new Set(); type && !seen.has(type); type = typeOf(type)) {
    const fields = type.querySelector(":scope > .fields");
    if (fields) return fields;
    seen.add(type);
  }
  return null;
}

// addOpeners gives one to each field that has a named type. Its fields are copied in only when asked for, since types may contain themselves.
function addOpeners(within) {
  for (const link of within.querySelectorAll("li > .type > a")) {
    const item = link.closest("li");
    const fields = !item.querySelector(":scope > details") && namedFields(item);
    if (!fields) continue;
    const count = fields.children.length;
    const label = fields.parentElement.id.startsWith("shared-op-") ? `${count} parameters` : `${count} field${count > 1 ? "s" : ""} of ${nameOf(fields.parentElement).textContent}`;
    item.insertBefore(element("details", {className: "named"}, element("summary", {}, label)), item.querySelector(":scope > .rest"));
  }
}

// copyFields fills an opener. The copies get anchors below its field, so a link to one leads back here, and not to the type.
function copyFields(details) {
  if (details?.className !== "named" || details.children.length > 1) return;
  const item = details.parentElement;
  const fields = namedFields(item);
  const copy = fields.cloneNode(true);
  copy.querySelectorAll(".named").forEach(nested => nested.remove());
  copy.querySelectorAll(".marked").forEach(marked => marked.classList.remove("marked"));
  for (const field of copy.querySelectorAll("[id]")) {
    field.id = item.id + field.id.slice(fields.parentElement.id.length);
    nameOf(field).setAttribute("href", `#${field.id}`);
  }
  addOpeners(copy);
  details.append(copy);
}

// locate returns the element of an anchor, and copies in the named types on the way. If a field is gone, it returns the nearest above.
function locate(id) {
  const steps = id.split(".");
  const prefix = length => document.getElementById(steps.slice(0, length).join("."));
  const packed = id.startsWith("op-") && main.querySelector(`[data-operations*="${CSS.escape(`${steps[0]}\t`)}"]`);
  if (packed) prepare(packed.closest("section"));
  let known = steps.length;
  while (known > 1 && !prefix(known)) known--;
  let found = prefix(known);
  if (found?.closest("section")) prepare(found.closest("section"));
  while (found && known < steps.length) {
    copyFields(found.querySelector(":scope > .named"));
    const next = prefix(++known);
    if (!next) break;
    found = next;
  }
  return found;
}

// A section is unpacked and gets its openers and buttons when it comes near, so that a large page loads quickly.
const prepared = new Set();
function prepare(section) {
  if (prepared.has(section)) return;
  prepared.add(section);
  nearby.unobserve(section);
  for (const packed of section.querySelectorAll("noscript")) packed.outerHTML = packed.textContent;
  addOpeners(section);
  addCopyButtons(section);
}
const nearby = new IntersectionObserver(entries => {
  for (const entry of entries) if (entry.isIntersecting) prepare(entry.target);
}, {rootMargin: "200%"});
sections.forEach(section => nearby.observe(section));
main.addEventListener("toggle", event => event.target.open && copyFields(event.target), true);
