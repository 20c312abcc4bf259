// A faction or a territory that is renamed stays chosen wherever it was, so a ready campaign is easy to adapt.
(() => {
  "use strict";
  const MENTIONS = {
    factions: '[name$=".owner"] option, [name$=".faction"] option',
    territories: '[name$=".territory"] option, [name*=".borders"]:not([type=hidden])',
  };
  const listOf = (input) => /^f\.setup\.(factions|territories)\.\d+\.name$/.exec(input.name)?.[1];
  const tidy = (name) => name.trim().replace(/\s+/g, " ");

  document.addEventListener("focusin", ({ target }) => {
    if (listOf(target) && tidy(target.value)) target.formerName = tidy(target.value);
  });

  document.addEventListener("change", ({ target }) => {
    const list = listOf(target);
    if (!list) return;
    const [name, former] = [tidy(target.value), target.formerName];
    const others = [...target.form.elements].filter((each) => each !== target && listOf(each) === list);
    // What belongs to a namesake could never be told apart again.
    if (!name || others.some((each) => [name, former].includes(tidy(each.value)))) return;
    for (const mention of target.form.querySelectorAll(MENTIONS[list])) if (mention.value === former) mention.value = name;
    target.formerName = name;
    // The server draws the labels again.
    target.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
