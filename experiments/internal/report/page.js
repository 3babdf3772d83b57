const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// The published picture is left of the divide, and ours right of it. A finger on the picture scrolls the page.
for (const slider of all(".slider")) {
  const range = slider.querySelector("input");
  const layers = slider.querySelector(".layers");
  const show = () => slider.style.setProperty("--split", range.value + "%");
  const drag = (event) => {
    if (!event.buttons || event.pointerType === "touch") return;
    const box = layers.getBoundingClientRect();
    range.value = (100 * (event.clientX - box.left)) / box.width;
    show();
  };
  range.addEventListener("input", show);
  layers.addEventListener("pointerdown", drag);
  layers.addEventListener("pointermove", drag);
}

// An enlarged figure fills the screen, or overflows it if its text would be too small to read.
const dialog = document.querySelector("dialog");
dialog.addEventListener("click", () => dialog.close());
function enlarge(picture, isDrawing) {
  const fitting = Math.min(innerWidth, (0.92 * innerHeight * picture.naturalWidth) / picture.naturalHeight);
  const legible = isDrawing ? 1.25 * picture.naturalWidth : Math.min(picture.naturalWidth, 1200);
  const copy = picture.cloneNode();
  copy.style.width = Math.max(fitting, legible, 1.5 * picture.width) + "px";
  dialog.lastElementChild.replaceChildren(copy);
  dialog.showModal();
}
for (const figure of all("figure")) {
  const picture = figure.querySelector("img");
  const extension = picture.getAttribute("src").slice(0, 20).match(/\/(\w+)/)[1];
  const button = make("button", { textContent: "Enlarge", className: "enlarge" });
  const link = make("a", { textContent: "Download " + extension.toUpperCase(), href: picture.src });
  link.download = figure.dataset.file + "." + extension;
  picture.onclick = button.onclick = () => enlarge(picture, extension === "svg");
  figure.querySelector("figcaption").prepend(button, link);
}

// Numbers sort by value and before words. Empty cells come last either way.
function sortKey(cell) {
  const text = cell.textContent.trim();
  const spelt = text.replaceAll("−", "-").replace(/%$/, "").replace(/^(∞|\.?inf)$/i, "Infinity");
  return { text, number: text === "" ? NaN : Number(spelt) };
}
function compare(a, b, direction) {
  if (a.text === "" || b.text === "") return (a.text === "") - (b.text === "");
  if (isNaN(a.number) !== isNaN(b.number)) return isNaN(a.number) - isNaN(b.number);
  if (isNaN(a.number)) return direction * a.text.localeCompare(b.text, "en", { numeric: true });
  return direction * ((a.number > b.number) - (a.number < b.number));
}
for (const table of all("table.sortable")) {
  const headings = all("thead th", table);
  const rows = [...table.tBodies[0].rows];
  for (const heading of headings) {
    const button = make("button", { textContent: heading.textContent.trim() });
    heading.replaceChildren(button);
    heading.onclick = () => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      const key = (row) => sortKey(row.cells[heading.cellIndex]);
      table.tBodies[0].append(...rows.toSorted((a, b) => compare(key(a), key(b), direction)));
    };
  }
}

// Where the browser denies the clipboard, the text is selected for the reader to copy.
for (const button of all("button.copy")) {
  const text = button.closest("details").querySelector("pre");
  button.hidden = false;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(text);
      button.textContent = "Selected: now copy it";
    }
  };
}

// Paper cannot be unfolded, so configs that fit on a page are opened for it.
let opened = [];
addEventListener("beforeprint", () => {
  opened = all(".config:not([open])").filter((config) => config.textContent.length < 2500);
  for (const config of opened) config.open = true;
});
addEventListener("afterprint", () => {
  for (const config of opened) config.open = false;
});
