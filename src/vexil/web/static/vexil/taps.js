// What a tap does: fills a form from the board, copies a post. Also the countdowns.
(() => {
  "use strict";
  // How `forms.token` writes None.
  const NO_VALUE = "no  value";

  // Sets a prompt's answers by their paths, such as {"sector": "quay"} or {"to.0": 12, "to.1": 40}.
  function answer(key, answers, { send = false, reveal = true } = {}) {
    const form = document.getElementById(`form-${key}`);
    if (!form) return void (reveal && document.getElementById(`elsewhere-${key}`)?.click());
    for (const [path, value] of Object.entries(answers)) {
      const inputs = [...form.elements].filter((input) => input.name === `f.${path}`);
      // Null is a blank, unless it is one of the picks.
      const picks = inputs.flatMap((input) => [...(input.options ?? [input])]);
      const none = picks.some((pick) => pick.value === NO_VALUE) ? NO_VALUE : "";
      const tokens = [value].flat().map((each) => String(each ?? none));
      for (const input of inputs) {
        if (input.type === "radio" || input.type === "checkbox") input.checked = tokens.includes(input.value);
        else input.value = tokens[0] ?? "";
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }
    if (send) form.requestSubmit();
    else if (reveal) open(form);
  }

  let lastOpened;
  function open(element, block = "nearest") {
    lastOpened = element;
    for (let details = element.closest("details"); details; details = details.parentElement.closest("details")) {
      details.open = details.toggled = true;
    }
    element.scrollIntoView({ block, behavior: "smooth" });
  }

  // Picks a value wherever the open form offers it: a tap on a ship aims every weapon at it.
  function choose(value) {
    const offers = (form) => [...form.querySelectorAll("input[type=radio], option")].filter((each) => each.value === value);
    const forms = [...document.querySelectorAll("form.order")].filter((form) => offers(form).length);
    const shown = forms.filter((each) => each.closest("details")?.open);
    const form = shown.find((each) => each === lastOpened) || shown.at(-1) || forms[0];
    if (!form) return;
    for (const each of offers(form)) {
      each.checked = each.selected = true;
      (each.closest("select") || each).dispatchEvent(new Event("input", { bubbles: true }));
    }
    open(form);
  }

  // The clipboard API needs https, which a club's own network does not have.
  function copyByHand(text) {
    const area = Object.assign(document.createElement("textarea"), { value: text, className: "default" });
    document.body.append(area);
    area.readOnly = true;
    area.select();
    area.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    area.remove();
    if (!copied) throw new Error("not copied");
  }

  async function copy(element) {
    const fetched = () => fetch(element.href).then((response) => (response.ok ? response.text() : Promise.reject()));
    const text = element.href ? fetched() : Promise.resolve(element.dataset.copy);
    try {
      if (navigator.clipboard?.write && window.ClipboardItem) {
        // Safari takes a promise made during the tap, but not a write made after it.
        const blob = text.then((words) => new Blob([words], { type: "text/plain" }));
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]).catch(async () => copyByHand(await text));
      } else copyByHand(await text);
      vexil.toast("copied");
    } catch {
      if (element.href) return location.assign(element.href);
      // The text stays selected in a box, for the browser's own Copy.
      const shown = [...document.querySelectorAll("input, textarea")].find((each) => each.offsetParent && each.value === element.dataset.copy);
      if (!shown) return void prompt(document.getElementById("toast").dataset.uncopied, element.dataset.copy);
      shown.focus();
      shown.select();
      vexil.toast("uncopied");
    }
  }

  function tapped(event) {
    const element = event.target.closest("[data-prompt], [data-choose], [data-copy]");
    if (!element) return;
    event.preventDefault();
    const data = element.dataset;
    if ("copy" in data) copy(element);
    else if ("choose" in data) choose(data.choose);
    else answer(data.prompt, JSON.parse(data.answers || "{}"), { send: "send" in data });
  }

  // "Your move" shows the first awaited order that this page draws. A sheet that draws none leads to the board.
  function showMove() {
    const awaited = [...document.querySelectorAll("form[data-awaited]")];
    const form = awaited.find((each) => each.offsetHeight) || awaited.find((each) => each.closest("details")?.offsetHeight);
    if (form) open(form, "center");
    else document.getElementById("orders")?.scrollIntoView();
    return form || document.getElementById("orders");
  }

  document.addEventListener("click", (event) => event.target.closest("[data-move]") && showMove() && event.preventDefault());
  addEventListener("load", () => location.hash === "#move" && showMove());
  document.addEventListener("click", tapped);
  document.addEventListener("click", (event) => {
    lastOpened = event.target.closest("summary")?.parentElement.querySelector(":scope > form.order") || lastOpened;
  });
  document.addEventListener("keydown", (event) => {
    if ((event.key === "Enter" || event.key === " ") && event.target.matches("[role=button]")) {
      event.preventDefault();
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    }
  });

  // Counted from the server's seconds left, since a phone's own clock may be wrong.
  let drawnAt = Date.now();
  function count() {
    const amount = (value, unit) =>
      new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" }).format(Math.floor(value));
    for (const element of document.querySelectorAll(".countdown")) {
      const left = element.dataset.seconds - ("paused" in element.dataset ? 0 : (Date.now() - drawnAt) / 1000);
      element.textContent =
        left < 0 ? element.dataset.past
        : left >= 172800 ? `${amount(left / 86400, "day")} ${amount((left % 86400) / 3600, "hour")}`
        : left >= 3600 ? `${amount(left / 3600, "hour")} ${amount((left % 3600) / 60, "minute")}`
        : `${amount(left / 60, "minute")} ${amount(left % 60, "second")}`;
    }
  }
  document.addEventListener("vexil:updated", () => {
    drawnAt = Date.now();
    count();
    const tab = document.querySelector(".pages [aria-current]");
    if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - tab.parentElement.clientWidth / 2;
  });
  setInterval(count, 1000);

  vexil.answer = answer;
})();
