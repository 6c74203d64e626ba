
// Each entry of the history holds the reader's place: an item, its distance from the top, and what is open.
// The browser's own record is a number of pixels, which is wrong once guessed heights have changed.
history.scrollRestoration = "manual";
const contents = document.getElementById("contents");
const openerID = details => details.id || details.parentElement.id;

// shownHash is that of the entry on the screen, and shownMark is what the search has marked there.
let shownHash, shownMark;

function anchorIn(hash) {
  // Some programs escape the ~ of an anchor.
  return hash.slice(1).replace(/%7e/gi, "~");
}

// A search takes the focus only for a while, so Back returns it to where it was before.
function focusID() {
  if (document.activeElement?.closest("search")) return history.state?.focus;
  return main.contains(document.activeElement) ? document.activeElement.closest("[id]").id : undefined;
}

function savePlace() {
  if (location.hash !== shownHash) return;
  const item = currentItem();
  const place = {
    id: item?.id, top: item ? topOf(item) : -scrollY, mark: shownMark,
    open: [...main.querySelectorAll("details[open]")].map(openerID),
    focus: focusID(),
  };
  if (JSON.stringify(place) !== JSON.stringify(history.state)) history.replaceState(place, "");
}

// Browsers limit how often an entry may be replaced, so this saves at the start and the end of a short while.
let isSaving = false;
function keepPlace() {
  if (isSaving) return;
  isSaving = true;
  savePlace();
  setTimeout(() => {
    isSaving = false;
    savePlace();
  }, 250);
}

function restorePlace(place) {
  const open = new Set(place.open);
  for (const details of main.querySelectorAll("details[open]")) details.open = open.has(openerID(details));
  for (const id of open) {
    const found = locate(id);
    const details = found?.id === id && (found.matches("details") ? found : found.querySelector(":scope > details"));
    if (!details) continue;
    copyFields(details);
    details.open = true;
  }
  showMark(locate(anchorIn(location.hash)), place.mark);
  const item = place.id && locate(place.id);
  if (item) scrollToItem(item, place.top);
  else scrollTo(0, -place.top);
  const focused = place.focus && locate(place.focus);
  if (focused) focusOn(focused);
}

// arrive shows the current entry: its place if it has one, and otherwise its anchor.
function arrive(place, mark) {
  shownHash = location.hash;
  shownMark = place ? place.mark : mark;
  const target = locate(anchorIn(location.hash));
  if (place) restorePlace(place);
  else if (target && main.contains(target)) jumpTo(target, mark);
  else if (location.hash === "#top") scrollTo(0, 0);
  savePlace();
}

function follow(hash, mark) {
  savePlace();
  // The target must be there before the hash changes, to be :target.
  locate(anchorIn(hash));
  if (contents.matches(":popover-open")) contents.hidePopover();
  location.hash = hash;
  arrive(null, mark);
}

document.addEventListener("click", event => {
  const link = event.target.closest("a");
  if (!link?.getAttribute("href").startsWith("#")) return savePlace();
  // These open another tab or window.
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  follow(link.hash, link.dataset.mark);
});
addEventListener("hashchange", () => location.hash !== shownHash && arrive(history.state));
// Going back several entries at once may lead to another with the same hash.
addEventListener("popstate", () => location.hash === shownHash && arrive(history.state));
addEventListener("scroll", keepPlace, {passive: true});
addEventListener("beforeunload", savePlace);
main.addEventListener("toggle", keepPlace, true);

// The browser goes to the anchor by itself until the page is loaded, so ours has to come after that.
const placeAtLoad = history.state;
locate(anchorIn(location.hash));
addEventListener("load", () => {
  if (placeAtLoad || location.hash) arrive(placeAtLoad);
  shownHash = location.hash;
});
