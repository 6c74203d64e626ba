
// The search box and its results.
const search = document.querySelector("search");
const input = search.querySelector("input");
const results = document.getElementById("results");
const maxResults = 50;

function resultLink({place, mark, note}) {
  const about = [place.entry.isOperation && place.root.name, place.root.version, note].filter(Boolean).join(" · ");
  // The arrow keys go through the results, and Tab leaves them.
  const link = element("a", {href: `#${place.id}`, tabIndex: -1}, place.path, element("small", {}, about));
  if (mark !== undefined) link.dataset.mark = mark;
  return element("li", {}, link);
}

function showResults() {
  results.hidden = input.value.trim() === "";
  if (results.hidden) return;
  const found = find(input.value);
  results.firstElementChild.textContent = `${found.length} found` + (found.length > maxResults ? `; these are the best ${maxResults}` : "");
  results.lastElementChild.replaceChildren(...found.slice(0, maxResults).map(resultLink));
}

document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  const links = results.hidden ? [] : [...results.querySelectorAll("a")];
  const at = links.indexOf(document.activeElement);
  if (event.key === "/" && event.target !== input) {
    input.focus();
    input.select();
  } else if (!search.contains(event.target)) return;
  else if (event.key === "ArrowDown" && results.hidden) showResults();
  else if (event.key === "ArrowDown") links[Math.min(at + 1, links.length - 1)]?.focus();
  else if (event.key === "ArrowUp") (links[at - 1] ?? input).focus();
  else if (event.key === "Enter" && event.target === input) links[0]?.click();
  else if (event.key === "Escape") {
    input.focus();
    results.hidden = true;
  } else return;
  event.preventDefault();
});
input.addEventListener("input", showResults);
input.addEventListener("focus", showResults);
search.addEventListener("focusout", event => {
  if (!search.contains(event.relatedTarget)) results.hidden = true;
});
// Safari gives a clicked link no focus, so the results would close before the click.
results.addEventListener("mousedown", event => event.preventDefault());
search.hidden = false;
