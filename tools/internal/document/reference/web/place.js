
// This file scrolls to an item exactly, and shows in the breadcrumb which one the reader is at.
const breadcrumb = document.getElementById("breadcrumb");
// extraRoom is what the last jump's breadcrumb needed beyond the usual, as a long one does on a phone.
let extraRoom = 0;
const landingLine = () => extraRoom + (sections.length ? parseFloat(getComputedStyle(sections[0]).scrollMarginTop) : 0);
const topOf = item => item.getBoundingClientRect().top;

// A section that is out of sight has only a guessed height, and the true one moves all below it. So those around
// a target are laid out before a jump, further than the browser would go after it.
function layOutAround(target) {
  const at = sections.indexOf(target.closest("section") ?? target.nextElementSibling);
  const layOut = section => {
    prepare(section);
    section.classList.add("laid-out");
    return section.offsetHeight;
  };
  if (at < 0) return;
  layOut(sections[at]);
  for (const step of [-1, 1]) {
    for (let i = at + step, height = 0; sections[i] && height < 3 * innerHeight; i += step) height += layOut(sections[i]);
  }
}

// scrollToItem opens what hides an item, and puts it at a distance from the top of the window.
function scrollToItem(item, top) {
  for (let above = item.parentElement.closest("details"); above; above = above.parentElement.closest("details")) above.open = true;
  layOutAround(item);
  scrollBy(0, topOf(item) - top);
  showBreadcrumb();
}

// lastAbove returns the last of some elements, in the page's order, that starts above a line.
function lastAbove(elements, line) {
  let low = 0, high = elements.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (topOf(elements[middle]) <= line) low = middle + 1;
    else high = middle;
  }
  return elements[low - 1];
}

// currentItem returns the innermost item at the line where jumps land, if there is one.
function currentItem() {
  const line = landingLine() + 2;
  let item = lastAbove(sections, line);
  while (item) {
    const inner = lastAbove(item.querySelectorAll(":scope > ul > li[id], :scope > details[open] > ul > li[id]"), line);
    if (!inner || inner.getBoundingClientRect().bottom <= line) break;
    item = inner;
  }
  return item;
}

let inBreadcrumb;
function showBreadcrumb() {
  let item = currentItem();
  // Past the end of a section comes the heading of the next group.
  if (item?.getBoundingClientRect().bottom <= landingLine() + 2) item = undefined;
  breadcrumb.hidden = !item;
  if (item === inBreadcrumb) return;
  inBreadcrumb = item;
  const parts = [];
  for (; item; item = parentOf(item)) {
    const link = element("a", {href: `#${item.id}`}, nameOf(item).textContent);
    const version = item.querySelector(":scope > h3 > .version");
    parts.unshift(...(parentOf(item) ? [" › ", link] : [link, ` ${version?.textContent ?? ""}`]));
  }
  breadcrumb.replaceChildren(...parts);
}

// A mark is "required", or the number of one of an item's facts.
function showMark(item, mark) {
  main.querySelector(".marked")?.classList.remove("marked");
  const marked = mark === "required" ? item?.querySelector(":scope > b") : item?.querySelector(":scope > .facts")?.children[mark];
  marked?.classList.add("marked");
  return marked;
}

function focusOn(item) {
  const focusable = nameOf(item) ?? Object.assign(item, {tabIndex: -1});
  focusable.focus({preventScroll: true, focusVisible: focusable !== item});
}

function jumpTo(item, mark) {
  const marked = showMark(item, mark);
  extraRoom = 0;
  if (item === main) scrollTo(0, 0);
  else scrollToItem(item, landingLine());
  extraRoom = Math.max(0, breadcrumb.getBoundingClientRect().bottom - landingLine());
  if (extraRoom) scrollToItem(item, landingLine());
  // A long list of rules may push the marked one out of the window.
  const hiddenPart = marked ? marked.getBoundingClientRect().bottom + 16 - innerHeight : 0;
  if (hiddenPart > 0) scrollBy(0, Math.min(hiddenPart, topOf(marked) - landingLine()));
  focusOn(item);
}

addEventListener("scroll", showBreadcrumb, {passive: true});
