// The battle sheet's running totals. The words and the verdicts come from the page; the server judges.
(() => {
  "use strict";
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const sum = (numbers) => numbers.reduce((total, each) => total + Number(each), 0);
  const shown = (number) => number.toLocaleString(document.documentElement.lang, { useGrouping: false });

  function sent(candidate) {
    const whole = Number(candidate.dataset.points);
    const count = Number(candidate.dataset.formations);
    const some = all(candidate, "[data-part]").filter((part) => part.querySelector(":checked"));
    const goes = candidate.querySelector("[name='f.armies']").checked;
    const formations = goes ? some.length || count : 0;
    const points = !goes ? 0 : some.length ? sum(some.map((part) => part.dataset.part)) : whole;
    return { name: candidate.dataset.army, goes, whole, points, formations, stays: formations < count };
  }

  // Gives the limit.
  function gauge(form, name, value, excused) {
    const element = form.querySelector(`[data-gauge=${name}]`);
    const most = Number(element.dataset.most);
    const over = value > most && !excused;
    element.querySelector("output").textContent = shown(value);
    element.querySelector(".full").setAttribute("width", `${Math.min(100, (100 * value) / most)}%`);
    element.querySelector("[data-over]").hidden = !over;
    element.classList.toggle("over", over);
    return most;
  }

  function tally(form) {
    const armies = all(form, "[data-army]").map(sent);
    const going = armies.filter((army) => army.goes);
    const points = sum(going.map((army) => army.points));
    gauge(form, "armies", going.length);
    const most = gauge(form, "points", points, sum(going.map((army) => army.formations)) === 1);
    const splits = going.filter((army) => army.stays).length;
    form.querySelector("[data-splits]").hidden = splits < 2;
    form.querySelector("[data-needless]").hidden = splits !== 1 || sum(going.map((army) => army.whole)) > most;
    form.querySelector("[data-left]").textContent = shown(sum(armies.map((army) => army.whole)) - points);
    form.querySelector("[data-left-armies]").textContent = armies.filter((army) => army.stays).map((army) => army.name).join(", ");
    form.querySelector("[data-tally]").hidden = false;
    const barred = !going.length || form.querySelector(".over, [data-splits]:not([hidden]), [data-needless]:not([hidden])") !== null;
    for (const button of all(form, "button")) button.disabled = barred;
  }

  function outlook(goals) {
    const score = [0, 1].map((side) => all(goals, `[data-side="${side}"]:checked`).length).join(" ");
    for (const each of all(document, "[data-score]")) each.hidden = each.dataset.score !== score;
    const final = document.querySelector("[data-final]");
    if (!final) return;
    final.hidden = score !== "0 0";
    if (final.hidden) final.querySelector("input").checked = false;
  }

  // A new turn, an offer or a verdict is told at the top, and the button that led to it is at the bottom.
  let step;
  function follow(sheet) {
    if (step !== undefined && step !== sheet.dataset.step && sheet.getBoundingClientRect().top < 0) sheet.scrollIntoView();
    step = sheet.dataset.step;
  }

  // Sending the waiting report again would only hand the confirming back and forth.
  function barRepeat(form) {
    const changed = (input) => (["checkbox", "radio"].includes(input.type) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);
    const repeat = form.closest("[data-reported]") !== null && !all(form, "input:not([type=hidden])").some(changed);
    for (const button of all(form, ".row > button")) button.disabled = repeat;
  }

  function update() {
    all(document, "[data-step]").forEach(follow);
    all(document, "form[data-do=commit]:has([data-tally])").forEach(tally);
    all(document, "[data-goals]").forEach(outlook);
    all(document, "form[data-do=end_turn], form[data-do=start_battle]").forEach(barRepeat);
  }

  document.addEventListener("input", ({ target }) => {
    const candidate = target.closest("[data-army]");
    if (candidate && target.name !== "f.armies") candidate.querySelector("[name='f.armies']").checked ||= target.checked;
    else if (candidate && !target.checked) for (const part of all(candidate, ":checked")) part.checked = false;
    update();
  });
  document.addEventListener("vexil:updated", update);
  update();
})();
