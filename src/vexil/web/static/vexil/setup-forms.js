// The server saves a `data-draft` form a moment after each change. Until it has, this tab keeps the changes,
// so that a reload in that moment, or with no connection, loses nothing.
(() => {
  "use strict";
  const forms = () => document.querySelectorAll("form[data-draft]");
  const keyOf = (form) => `unsaved ${location.pathname}${location.search} ${form.id}`;
  const isTicked = (input) => input.type === "radio" || input.type === "checkbox";

  // A browser may refuse storage, and the form then relies on the server alone.
  function stored(form, changes) {
    try {
      if (changes === null) sessionStorage.removeItem(keyOf(form));
      else if (changes) sessionStorage.setItem(keyOf(form), JSON.stringify(changes));
      return JSON.parse(sessionStorage.getItem(keyOf(form))) || {};
    } catch {
      return {};
    }
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.form;
    if (!form?.matches("[data-draft]") || !target.name || target.type === "file" || target.dataset.press) return;
    stored(form, { ...stored(form), [target.name]: new FormData(form).getAll(target.name) });
  });

  function restore(form, changes) {
    const inputs = [...form.elements].filter((input) => Object.hasOwn(changes, input.name) && input.type !== "hidden");
    for (const input of inputs) {
      if (isTicked(input)) input.checked = changes[input.name].includes(input.value);
      else input.value = changes[input.name][0] ?? "";
    }
    for (const input of inputs) input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const unsaved = new Map([...forms()].map((form) => [form, stored(form)]));
  document.addEventListener("vexil:updated", () => {
    for (const form of forms()) {
      stored(form, null);
      if (unsaved.has(form)) restore(form, unsaved.get(form));
    }
    unsaved.clear();
  });

  // A form that is busy as its page goes has been sent.
  addEventListener("pagehide", () => {
    for (const form of forms()) if (form.hasAttribute("aria-busy")) stored(form, null);
  });
})();
