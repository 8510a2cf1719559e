// Rebuilds static/vendor and tests/browser/vendor: node static/tools/build.mjs
// Packages are installed in a temporary folder, so that the wheel never carries node_modules.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { brotliCompressSync } from "node:zlib";

const FONTS = [
  "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2",
  "@fontsource/source-code-pro/files/source-code-pro-latin-400-normal.woff2",
  "@fontsource/source-serif-4/files/source-serif-4-latin-400-italic.woff2",
  "@fontsource/source-serif-4/files/source-serif-4-latin-400-normal.woff2",
];

const tools = import.meta.dirname;
const vendor = path.join(tools, "../vendor");
const testVendor = path.join(tools, "../../tests/browser/vendor");
const work = fs.mkdtempSync(path.join(tmpdir(), "mlkata-assets-"));

const installed = (file) => path.join(work, "node_modules", file);
const read = (file) => fs.readFileSync(file, "utf8");
const copy = (file, folder) => fs.cpSync(installed(file), path.join(folder, path.basename(file)));

// KaTeX sizes arrows and tall braces with a style attribute, which our content security policy
// blocks. The same style set through the element's `style` property is allowed.
function patchKatex() {
  const file = installed("katex/dist/katex.mjs");
  const blocked = "node.setAttribute(attr, this.attributes[attr]);";
  const allowed = `if (attr === "style") node.style.cssText = this.attributes[attr]; else ${blocked}`;
  fs.writeFileSync(file, read(file).replaceAll(blocked, allowed));
}

function bundleScripts() {
  createRequire(path.join(work, "package.json"))("esbuild").buildSync({
    absWorkingDir: work,
    entryPoints: { codemirror: "codemirror.js", katex: installed("katex/dist/katex.mjs") },
    outdir: vendor,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2020",
  });
  // Brotli's best setting is too slow to apply while serving.
  for (const name of ["codemirror.js", "katex.js"]) {
    const bundle = path.join(vendor, name);
    fs.writeFileSync(`${bundle}.br`, brotliCompressSync(fs.readFileSync(bundle)));
  }
}

function copyStylesAndFonts() {
  const olderFormats = /,url\([^)]+\) format\("(woff|truetype)"\)/g;
  const css = read(installed("katex/dist/katex.min.css")).replace(olderFormats, "");
  fs.writeFileSync(path.join(vendor, "katex.css"), css);
  const mathsFonts = css.match(/fonts\/[\w-]+\.woff2/g).map((font) => `katex/dist/${font}`);
  for (const font of [...FONTS, ...mathsFonts]) copy(font, path.join(vendor, "fonts"));
}

function collectLicences() {
  const { dependencies } = JSON.parse(read(path.join(tools, "package.json")));
  const licences = Object.entries(dependencies).map(
    ([name, version]) => `== ${name} ${version} ==\n\n${read(installed(`${name}/LICENSE`)).trim()}\n`,
  );
  fs.writeFileSync(path.join(vendor, "LICENSES.txt"), licences.join("\n"));
}

try {
  fs.cpSync(tools, work, { recursive: true });
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], {
    cwd: work,
    stdio: "inherit",
  });
  for (const folder of [vendor, testVendor]) fs.rmSync(folder, { recursive: true, force: true });
  patchKatex();
  bundleScripts();
  copyStylesAndFonts();
  collectLicences();
  for (const file of ["axe.min.js", "LICENSE", "LICENSE-3RD-PARTY.txt"]) {
    copy(`axe-core/${file}`, testVendor);
  }
} finally {
  fs.rmSync(work, { recursive: true });
}
