// The list under a formula's blank. It offers what fits the blank, in words, and completes the names in a formula
// as it is typed. editor/completions.py makes its data.
(() => {
  "use strict";
  const MOST_SHOWN = 150;
  const list = Object.assign(document.createElement("div"), { id: "offers", className: "offers", hidden: true });
  list.setAttribute("role", "listbox");
  let box = null;
  let options = [];
  let active = -1;
  let cached = {};

  function known() {
    const text = document.getElementById("completions").textContent;
    if (cached.text !== text) cached = { text, data: JSON.parse(text) };
    return cached.data;
  }

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const hasAll = (text, typed) => plain(typed).split(/\s+/).every((word) => plain(text).includes(word));
  const offered = () => known().lists[box.dataset.offers].map((at) => known().entries[at]);
  const isWording = () => box.matches("textarea");

  // Whole answers, each of which replaces all that the blank holds.
  function wholeAnswers(typed) {
    const found = offered().filter(([words]) => hasAll(words, typed));
    const starts = ([words]) => Number(plain(words).startsWith(plain(typed)));
    if (typed) found.sort((one, other) => starts(other) - starts(one));
    return found.map(([words, , heading]) => ({ text: words, heading: typed ? "" : heading, whole: true }));
  }

  // The values whose words hold all that is typed since the last sign, or else those that go on from its last
  // words. Enter takes one only if it is the sole value that starts so: “Gold” is a whole label, and must not
  // become “Gold for a win”.
  function labels(before, scope) {
    const { entries, links, after } = known();
    const term = before.split(/[-+*/×÷−(),;=<>]|\sx\s/i).pop().trimStart();
    if (!term) return [];
    const inHand = (source) => source.includes(".") && scope.some(([name]) => source.replace(/^\w+\(/, "").startsWith(`${name}.`));
    const all = [...new Set(entries.filter(([, source]) => inHand(source)).map(([words]) => words))];
    const startingWith = (begun, among) => among.filter((words) => plain(words).startsWith(plain(begun)));
    const found = all.filter((words) => hasAll(words, term));
    if (!found.length) {
      const tails = [...term.matchAll(/\s/g)].map(({ index }) => term.slice(index + 1));
      const tail = tails.find((each) => startingWith(each, [...links, ...all]).length);
      const going = tail === undefined ? [] : startingWith(tail, tail ? [...links, ...all] : links);
      return going.map((text) => ({ text, insert: `${text} `, replaces: tail.length, unsure: true }));
    }
    const starting = startingWith(term, found);
    const whole = [...Object.values(after).flat().map(([, , label]) => label), ...entries.map(([words]) => words)];
    const unsure = whole.some((label) => plain(label) === plain(term.trim())) || starting.length !== 1;
    return [...new Set([...starting, ...found])].map((text) => ({ text, insert: text, replaces: term.length, unsure }));
  }

  // Names that go on from what stands before the caret.
  function names(before) {
    const { scopes, after, functions } = known();
    const [, chain, begun] = before.match(/((?:[\p{L}\d_]*\.)*)([\p{L}\d_]*)$/u);
    const scope = scopes[box.dataset.scope];
    const option = (text, aside, insert = text) => ({ text, aside, insert, replaces: begun.length });
    if (/^\d/.test(chain + begun) || (before.split('"').length % 2 === 0 && !isWording())) return [];
    if (!chain) {
      // The file's names are in lower case, and follow no word but the file's own.
      const previous = before.match(/(\p{L}+)\s+[\p{L}\d_]*$/u)?.[1];
      const isWords = /\p{Lu}/u.test(begun) || (previous && !["where", "and", "or", "not"].includes(previous));
      const starting = ([name]) => begun && !isWords && plain(name).startsWith(plain(begun));
      return [
        ...scope.filter(starting).map(([name]) => option(name, "")),
        ...functions.filter(starting).map(([name, meaning]) => option(name, meaning)),
        ...labels(before, scope),
      ];
    }
    const typeOf = ([first, ...rest]) =>
      rest.reduce((type, name) => after[type]?.find(([each]) => each === name)?.[1], scope.find(([name]) => name === first)?.[1]);
    const steps = chain.split(".").slice(0, -1);
    // `it`, or a bracket, stands for the items of the last list that was named.
    const narrowed = [...before.matchAll(/([\p{L}\d_.]+)\s+where\b|sort\(\s*([\p{L}\d_.]+)/gu)].pop();
    if (narrowed && ["it", ""].includes(steps[0])) steps.splice(0, 1, ...(narrowed[1] || narrowed[2]).split("."));
    return (after[typeOf(steps)] || []).filter(([name, , label]) => hasAll(`${name} ${label}`, begun)).map(([name, , label]) => option(name, label));
  }

  function optionsFor(typing) {
    const before = box.value.slice(0, box.selectionStart);
    if (isWording()) {
      const braced = before.match(/\{([^{}]*)$/)?.[1];
      if (braced === undefined) return offered().filter(([, source]) => source.startsWith('"')).map(([text]) => ({ text, whole: true }));
      if (/[.(+*/-]/.test(braced)) return names(braced);
      const close = box.value.slice(box.selectionStart).startsWith("}") ? "" : "}";
      return offered().filter(([words]) => hasAll(words, braced)).map(([text]) => ({ text, insert: text + close, replaces: braced.length }));
    }
    if (!typing) return wholeAnswers("");
    if (/^-?[\d.,]+$/.test(box.value)) return [];
    const whole = wholeAnswers(box.value.trim());
    return whole.length && !/[.+*/]/.test(box.value) ? whole : names(before);
  }

  function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function open(target, typing) {
    close();
    box = target;
    options = optionsFor(typing).slice(0, MOST_SHOWN);
    if (!options.length) return;
    const rows = typing || isWording() ? [] : [element("p", document.getElementById("completions").dataset.hint, "hint")];
    options.forEach((option, at) => {
      if (option.heading && option.heading !== options[at - 1]?.heading) rows.push(element("p", option.heading));
      option.row = Object.assign(element("div", option.text), { id: `offer-${at}`, onclick: () => choose(option) });
      option.row.setAttribute("role", "option");
      if (option.aside) option.row.append(element("small", option.aside));
      rows.push(option.row);
    });
    list.replaceChildren(...rows);
    list.setAttribute("aria-label", box.getAttribute("aria-label"));
    list.hidden = false;
    list.scrollTop = 0;
    place();
    // While a name is half typed, Enter takes the likeliest.
    const exact = options.findIndex(({ text }) => plain(text) === plain(box.value.trim()));
    const halfTyped = typing && !isWording() && (options[0].whole || (options[0].replaces && !options[0].unsure && !options.some(({ insert }) => box.value.slice(0, box.selectionStart).endsWith(insert))));
    highlight(exact >= 0 ? exact : halfTyped ? 0 : -1);
  }

  function place() {
    if (list.hidden) return;
    if (!box.isConnected) return close();
    const { left, top, bottom } = box.getBoundingClientRect();
    const above = bottom + list.offsetHeight > (visualViewport?.height ?? innerHeight) && top > list.offsetHeight;
    list.style.left = `${scrollX + Math.max(4, Math.min(left, document.documentElement.clientWidth - list.offsetWidth - 4))}px`;
    list.style.top = `${scrollY + (above ? top - list.offsetHeight - 4 : bottom + 4)}px`;
    box.setAttribute("aria-controls", list.id);
    if (!isWording()) box.setAttribute("aria-expanded", "true");
  }

  function highlight(at) {
    options[active]?.row.removeAttribute("aria-selected");
    const row = options[(active = at)]?.row;
    if (!row) return box.removeAttribute("aria-activedescendant");
    row.setAttribute("aria-selected", "true");
    box.setAttribute("aria-activedescendant", row.id);
    list.scrollTop = Math.max(Math.min(list.scrollTop, row.offsetTop - 30), row.offsetTop + row.offsetHeight - list.clientHeight);
  }

  function close() {
    list.hidden = true;
    list.style.left = list.style.top = "0";
    active = -1;
    box?.removeAttribute("aria-activedescendant");
    if (box?.hasAttribute("aria-expanded")) box.setAttribute("aria-expanded", "false");
  }

  function choose({ text, insert, replaces, whole }) {
    if (whole) box.value = text;
    else box.setRangeText(insert, box.selectionStart - replaces, box.selectionStart, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
    if (whole || !insert.endsWith("(")) close();
    if (whole) vexil.commit(box);
  }

  function keyed(event) {
    const { target, key } = event;
    if (!target.dataset?.offers || event.isComposing) return;
    if ((key === "ArrowDown" || key === "ArrowUp") && !(list.hidden && target.matches("textarea"))) {
      if (list.hidden) open(target, false);
      else highlight((Math.max(active, key === "ArrowUp" ? 0 : -1) + (key === "ArrowUp" ? options.length - 1 : 1)) % options.length);
    } else if (key === "Escape" && !list.hidden) close();
    else if (key === "Enter" && active >= 0) choose(options[active]);
    else if (key === "Enter") {
      close();
      vexil.commit(target);
    } else {
      // Tab takes the answer in view, but never changes a blank that it only passes through.
      if (key === "Tab" && options[active]?.whole && options[active].text !== target.value) choose(options[active]);
      return;
    }
    event.preventDefault();
  }

  document.body.append(list);
  // The blank keeps the focus while the list is tapped or scrolled.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("keydown", keyed);
  document.addEventListener("input", ({ target }) => target.dataset.offers && open(target, true));
  document.addEventListener("focusin", ({ target }) => target.dataset.offers && !target.value && open(target, false));
  document.addEventListener("click", ({ target }) => {
    if (!target.dataset?.offers || target.closest(".is-source")) return;
    if (target.matches("input") && list.hidden) target.select();
    open(target, false);
  });
  document.addEventListener("focusout", close);
  document.addEventListener("vexil:updated", place);
})();
