for (const slider of document.querySelectorAll(".slider")) {
  const range = slider.querySelector("input");
  const layers = slider.querySelector(".layers");
  const show = () => layers.style.setProperty("--split", range.value + "%");
  const drag = (event) => {
    if (!event.buttons) return;
    const box = layers.getBoundingClientRect();
    range.value = (100 * (event.clientX - box.left)) / box.width;
    show();
  };
  range.addEventListener("input", show);
  layers.addEventListener("pointerdown", drag);
  layers.addEventListener("pointermove", drag);
}
