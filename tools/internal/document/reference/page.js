"use strict";
// The page is whole without this. It adds search, and shows a named type's fields where it is used.
const search = document.querySelector("search");
const input = search.querySelector("input");
const results = document.getElementById("results");
const narrow = matchMedia("(max-width: 52rem)");
const contents = document.querySelector("nav details");
const maxResults = 50;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A named type's fields are copied in when they are asked for, since types may contain themselves.
function offerFields(list) {
  for (const link of list.querySelectorAll("li > .type > a")) {
    const item = link.closest("li");
    const fields = document.getElementById(link.hash.slice(1)).querySelector(":scope > .fields");
    if (!fields || item.querySelector("details")) continue;
    const count = fields.children.length;
    const details = element("details", {className: "copied"}, element("summary", {}, `${count} field${count > 1 ? "s" : ""} of ${link.textContent}`));
    details.addEventListener("toggle", () => {
      const copy = fields.cloneNode(true);
      copy.querySelectorAll(".copied").forEach(nested => nested.remove());
      copy.querySelectorAll("[id]").forEach(nested => nested.removeAttribute("id"));
      offerFields(copy);
      details.append(copy);
    }, {once: true});
    item.append(details);
  }
}
const nearby = new IntersectionObserver(entries => {
  for (const {target} of entries.filter(entry => entry.isIntersecting)) {
    nearby.unobserve(target);
    offerFields(target);
  }
}, {rootMargin: "100%"});
document.querySelectorAll("section").forEach(section => nearby.observe(section));

let index;
function buildIndex() {
  const entries = [];
  const visit = (node, above, group, depth) => {
    const name = node.querySelector(".name").textContent;
    const path = above ? `${above}.${name}` : name;
    const text = [...node.children].find(child => child.className === "text")?.textContent ?? "";
    entries.push({id: node.id, path, group, depth, name: name.toLowerCase(), place: `${path} ${group}`.toLowerCase(), text: text.toLowerCase()});
    const holder = node.tagName === "SECTION" ? node : node.lastElementChild;
    if (holder.className === "copied" || holder.lastElementChild?.className !== "fields") return;
    for (const child of holder.lastElementChild.children) visit(child, path, group, Math.max(depth, 1) + 1);
  };
  for (const section of document.querySelectorAll("section")) {
    visit(section, "", section.parentElement.firstElementChild.textContent, section.className === "kind" ? 0 : 1);
  }
  return entries;
}

// Every word must be somewhere. A whole name counts most, then part of one, then a path, then a description.
function rank(entry, words) {
  let total = 0;
  for (const word of words) {
    const at = [entry.name === word, entry.name.startsWith(word), entry.name.includes(word), entry.place.includes(word), entry.text.includes(word)].indexOf(true);
    if (at < 0) return -1;
    total += at && at + 1;
  }
  return total * 100 + entry.depth;
}

function showResults() {
  const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
  results.hidden = words.length === 0;
  if (results.hidden) return;
  index ??= buildIndex();
  const found = index.map(entry => [rank(entry, words), entry]).filter(([order]) => order >= 0).sort((a, b) => a[0] - b[0]);
  results.firstElementChild.textContent = `${found.length} found` + (found.length > maxResults ? `; these are the best ${maxResults}` : "");
  results.lastElementChild.replaceChildren(...found.slice(0, maxResults).map(([, entry]) =>
    element("li", {}, element("a", {href: `#${entry.id}`}, entry.path, element("small", {}, entry.group)))));
}

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  for (let details = target.closest("details"); details; details = details.parentElement.closest("details")) details.open = true;
  target.scrollIntoView();
  target.querySelector(":scope > .name, :scope > h3 > .name")?.focus({preventScroll: true});
}

document.addEventListener("keydown", event => {
  const links = results.hidden ? [] : [...results.querySelectorAll("a")];
  const at = links.indexOf(document.activeElement);
  if (event.key === "/" && event.target !== input) input.select();
  else if (!search.contains(event.target)) return;
  else if (event.key === "ArrowDown") links[Math.min(at + 1, links.length - 1)]?.focus();
  else if (event.key === "ArrowUp") (links[at - 1] ?? input).focus();
  else if (event.key === "Enter" && event.target === input) links[0]?.click();
  else if (event.key === "Escape") (input.focus(), results.hidden = true);
  else return;
  if (event.key === "/") input.focus();
  event.preventDefault();
});
document.addEventListener("click", event => {
  if (event.target !== input) results.hidden = true;
  // A link to where the reader already is changes no hash.
  if (event.target.closest("a")?.hash === location.hash) reveal();
});
input.addEventListener("input", showResults);
input.addEventListener("focus", showResults);
addEventListener("hashchange", reveal);
narrow.addEventListener("change", () => contents.open = !narrow.matches);
contents.open = !narrow.matches;
search.hidden = false;
reveal();
