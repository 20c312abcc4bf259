// Keeps what is typed in fields marked `data-kept` through a reload, until their form is sent. These forms are
// not orders, which unsent.js keeps. It stays in this tab, and goes when somebody else is signed in.
(() => {
  "use strict";
  const STORE = "vexil-kept-text";
  const member = document.getElementById("live").dataset.member;
  const keyOf = (form) => `${location.pathname} ${form.id}`;
  const fieldsOf = (form) => [...form.querySelectorAll("[data-kept]")];

  let stored = { member, forms: {} };
  try {
    const found = JSON.parse(sessionStorage.getItem(STORE));
    if (found?.member === member) stored = found;
  } catch {
    // Without storage, a text lasts as long as the page.
  }

  function keep(form, values) {
    stored.forms[keyOf(form)] = values;
    try {
      sessionStorage.setItem(STORE, JSON.stringify(stored));
    } catch {
      // As above.
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-kept]")) keep(target.form, fieldsOf(target.form).map(({ value }) => value));
  });

  // live.js resets a form once the server has taken it.
  document.addEventListener("reset", ({ target }) => keep(target, undefined));

  for (const form of document.querySelectorAll("form[id]:not([data-dirty])")) {
    const values = stored.forms[keyOf(form)];
    if (!values) continue;
    fieldsOf(form).forEach((field, index) => (field.value = values[index]));
    form.dataset.dirty = "";
    form.closest("details")?.setAttribute("open", "");
  }
})();
