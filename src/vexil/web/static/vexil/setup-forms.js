// The server saves a `data-draft` form a moment after each change. This tab keeps the latest changes too,
// so that a reload in that moment, or with no connection, loses nothing.
(() => {
  "use strict";
  // A slow reload may have been drawn before a save that was answered first.
  const KEPT_ONCE_SAVED_MS = 30000;
  const forms = () => document.querySelectorAll("form[data-draft]");
  const keyOf = (form) => `unsaved ${location.pathname}${location.search} ${form.getAttribute("id")}`;
  const isTicked = (input) => input.type === "radio" || input.type === "checkbox";

  // A browser may refuse storage, and the form then relies on the server alone.
  function recall(form) {
    try {
      const kept = JSON.parse(sessionStorage.getItem(keyOf(form)));
      return kept && !(kept.savedAt && Date.now() - kept.savedAt > KEPT_ONCE_SAVED_MS) ? kept : { changes: {} };
    } catch {
      return { changes: {} };
    }
  }

  function keep(form, kept) {
    try {
      if (kept) sessionStorage.setItem(keyOf(form), JSON.stringify(kept));
      else sessionStorage.removeItem(keyOf(form));
    } catch {}
  }

  // A button may renumber the rows, after which the changes' names would lead to others.
  const pressed = new WeakSet();
  document.addEventListener("submit", ({ target }) => pressed.add(target));

  document.addEventListener("input", ({ target }) => {
    const form = target.form;
    if (!form?.matches("[data-draft]") || !target.name) return;
    if (target.dataset.press) pressed.add(form);
    else if (target.type !== "file")
      keep(form, { changes: { ...recall(form).changes, [target.name]: new FormData(form).getAll(target.name) } });
  });

  function restore(form, changes) {
    const changed = [...form.elements].filter((input) => {
      if (!Object.hasOwn(changes, input.name) || input.type === "hidden") return false;
      const values = changes[input.name];
      const [part, value] = isTicked(input) ? ["checked", values.includes(input.value)] : ["value", values[0] ?? ""];
      if (input[part] === value) return false;
      input[part] = value;
      return true;
    });
    for (const input of changed) input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  let loading = true;
  document.addEventListener("vexil:updated", () => {
    for (const form of forms()) {
      const kept = recall(form);
      if (loading) restore(form, kept.changes);
      else keep(form, pressed.delete(form) ? null : { savedAt: Date.now(), ...kept });
    }
    loading = false;
  });

  // A form that is busy as its page goes has been sent.
  addEventListener("pagehide", () => {
    for (const form of forms()) if (form.hasAttribute("aria-busy")) keep(form, null);
  });
})();
