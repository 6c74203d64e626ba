
// Each example gets a button that copies it.
function addCopyButtons(section) {
  for (const example of section.querySelectorAll("figure > pre")) {
    const button = element("button", {type: "button", ariaLive: "polite"}, "Copy");
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(example.textContent);
        button.textContent = "Copied";
      } catch {
        // A page that is served over plain http may not write to the clipboard.
        getSelection().selectAllChildren(example);
        button.textContent = "Selected";
      }
    });
    button.addEventListener("blur", () => button.textContent = "Copy");
    example.before(button);
  }
}
