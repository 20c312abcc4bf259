// Keeps the referee's ticks and the text of the steps that reverse a battle in step. The text is what is sent.
(() => {
  "use strict";
  const linesOf = (form) => form.elements["f.steps"].value.split("\n").filter((line) => !["", "[]"].includes(line.trim()));
  const boxesOf = (form) => [...form.querySelectorAll("[data-step]")];

  function tickFromText(form) {
    const lines = linesOf(form);
    for (const box of boxesOf(form)) {
      const place = lines.indexOf(box.dataset.step);
      box.checked = place >= 0;
      if (box.checked) lines.splice(place, 1);
    }
  }

  // Lines that the referee wrote stay, after the proposed ones.
  function writeFromTicks(form) {
    const boxes = boxesOf(form);
    const own = linesOf(form).filter((line) => !boxes.some((box) => box.dataset.step === line));
    const ticked = boxes.filter((box) => box.checked).map((box) => box.dataset.step);
    const text = form.elements["f.steps"];
    text.value = [...ticked, ...own].join("\n") || "[]";
    // So that it is kept through a reload, as if typed.
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target, isTrusted }) => {
    if (target.matches("[data-step]")) writeFromTicks(target.form);
    else if (target.name === "f.steps" && isTrusted) tickFromText(target.form);
  });
  document.addEventListener("vexil:updated", () => {
    const form = document.querySelector("[data-step]")?.form;
    if (form) tickFromText(form);
  });
})();
