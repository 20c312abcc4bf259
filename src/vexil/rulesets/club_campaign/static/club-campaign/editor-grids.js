// Several rows pasted into one cell of a grid go to its paste box, where a button then adds them.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const grid = event.target.closest?.(".grid-key, .list-grid, .as-card .adder");
  const box = grid?.closest(".as-card")?.querySelector(".paste-box");
  if (!box || event.target.closest(".grid-steps") || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  const area = box.querySelector("textarea");
  box.open = true;
  area.value = text;
  area.dispatchEvent(new Event("input", { bubbles: true }));
  box.querySelector("button").focus();
});
