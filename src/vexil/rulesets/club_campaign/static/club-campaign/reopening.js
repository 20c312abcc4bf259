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
    form.elements["f.steps"].value = [...ticked, ...own].join("\n") || "[]";
  }

  // It captures, so that the text is up to date before the form's draft is saved.
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-step]")) writeFromTicks(target.form);
    else if (target.name === "f.steps") tickFromText(target.form);
  }, true);
  document.addEventListener("vexil:updated", () => {
    const form = document.querySelector("[data-step]")?.form;
    if (form) tickFromText(form);
  });
})();
