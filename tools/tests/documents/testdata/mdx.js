// Compiles and runs each Markdown file as Docusaurus does, and writes what it shows beside it, as HTML without escapes.
import {evaluate} from "@mdx-js/mdx";
import {readFileSync, writeFileSync} from "node:fs";
import remarkGfm from "remark-gfm";

const Fragment = Symbol();
function jsx(tag, {children, href}) {
  if (typeof tag === "function") return tag({});
  const inner = [children ?? []].flat().join("");
  return tag === Fragment ? inner : `<${tag}${href ? ` href="${href}"` : ""}>${inner}</${tag}>`;
}

for (const path of process.argv.slice(2)) {
  const page = await evaluate(readFileSync(path, "utf8"), {Fragment, jsx, jsxs: jsx, remarkPlugins: [remarkGfm]});
  writeFileSync(`${path}.html`, page.default({}));
}
