// Aims the chosen model by drag, tap or arrow key. It only fills in the model's form: the rules judge the place.
(() => {
  "use strict";
  const SIDE = 120;
  const INCH = 2.5;
  // In pixels. On a phone a base is 8 wide, so a finger needs help to hit one, or to touch the cargo.
  const GRAB = 14;
  const SNAP = 7;
  const SLOP = 5;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  let chosen = null;
  // The press under way on a model.
  let press = null;
  // Where the last press ended, unless it was a drag. A phone moves the click itself to the nearest button.
  let lifted = null;
  // The model whose deployment was last sent, so that the next is chosen once it stands.
  let deploying = null;
  // The model whose activation ends once its move is made, and where that move goes.
  let ending = null;

  const placing = (number) => byId(`model-${number}`)?.querySelector(".placing");
  const disc = ({ dataset }) => ({ x: +dataset.x, y: +dataset.y, radius: +dataset.radius });
  const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  const inCm = (pixels) => pixels / byId("plan").getScreenCTM().a;
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const inReserve = (token) => token.classList.contains("reserve");

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("plan").getScreenCTM().inverse());
    return { x, y: SIDE - y };
  }

  function tokenNear(point) {
    const [nearest] = all(".token").sort((a, b) => apart(disc(a), point) - apart(disc(b), point));
    return nearest && apart(disc(nearest), point) <= Math.max(inCm(GRAB), disc(nearest).radius) ? nearest : null;
  }

  // The centre in a model's form, unless it is where the model already stands.
  function aimed(number = chosen) {
    const [form, token] = [placing(number)?.querySelector("form"), byId(`token-${number}`)];
    if (!form || !token) return null;
    const [x, y] = [0, 1].map((axis) => parseFloat(form.elements[`f.to.${axis}`].value.replace(",", ".")));
    return apart({ x, y }, disc(token)) > 1e-6 ? { x, y } : null;
  }

  // Brings a near miss to the zone's edge, or into contact with the cargo or a base. A wide miss is left to be refused.
  function snapped(point) {
    const own = byId(`token-${chosen}`);
    const { radius } = disc(own);
    const slack = inCm(SNAP);
    const near = (value, least, most) => (Math.abs(clamp(value, least, most) - value) <= slack ? clamp(value, least, most) : value);
    let [x, y] = [point.x, point.y].map((value) => near(Math.round(value * 10) / 10, radius, SIDE - radius));
    if (placing(chosen).dataset.order === "deploy") {
      const deepest = byId("plan").dataset.zone - radius;
      y = y < SIDE / 2 ? near(y, radius, deepest) : near(y, SIDE - deepest, SIDE - radius);
    } else {
      // The margins outweigh the rounding below: just into the cargo, just clear of a base.
      const cargo = { x: +byId("cargo").getAttribute("cx"), y: SIDE / 2, radius: byId("cargo").getAttribute("r") - 0.01 };
      const bases = all(".token").filter((token) => token !== own).map(disc);
      for (const other of [cargo, ...bases.map((base) => ({ ...base, radius: base.radius + 0.01 }))]) {
        const [distance, contact] = [apart({ x, y }, other), radius + other.radius];
        if (distance < (other === cargo ? contact : contact / 2) || distance > contact + slack) continue;
        [x, y] = [other.x + ((x - other.x) * contact) / distance, other.y + ((y - other.y) * contact) / distance];
        break;
      }
    }
    return { x: +x.toFixed(3), y: +y.toFixed(3) };
  }

  function drawAim(to) {
    const [aim, token] = [byId("aim"), byId(`token-${chosen}`)];
    aim.setAttribute("visibility", to ? "visible" : "hidden");
    if (!to) return;
    const from = disc(token);
    const [line, circle, text] = aim.children;
    const set = (element, values) => Object.entries(values).forEach(([name, value]) => element.setAttribute(name, value));
    set(line, { x1: from.x, y1: SIDE - from.y, x2: to.x, y2: SIDE - to.y });
    set(circle, { cx: to.x, cy: SIDE - to.y, r: from.radius });
    // Well clear of the finger.
    const lift = inCm(34) * (to.y > SIDE - inCm(44) ? -1 : 1);
    set(text, { x: clamp(to.x, inCm(50), SIDE - inCm(50)), y: SIDE - to.y - lift });
    const number = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 1 });
    const cm = apart(from, to);
    const words = aim.dataset.words.replace("{cm}", number.format(cm)).replace("{inches}", number.format(cm / INCH));
    text.textContent = placing(chosen).dataset.order === "move" ? words : "";
  }

  function draw() {
    for (const each of all("[data-model]")) each.setAttribute("aria-pressed", each.dataset.model === chosen);
    for (const card of all(".model")) card.toggleAttribute("data-chosen", card.id === `model-${chosen}`);
    placing(chosen)?.toggleAttribute("data-aimed", Boolean(aimed()));
    drawAim(press?.to || aimed());
  }

  // On a phone, the table's scroll margin also makes room for the chosen model's card.
  const showTable = () => byId("window").scrollIntoView({ block: "nearest" });

  function choose(number) {
    chosen = number;
    draw();
    showTable();
  }

  function aimAt({ x, y }, send) {
    if (send) deploying = chosen;
    vexil.answer(placing(chosen).dataset.key, { "to.0": x, "to.1": y }, { send, reveal: false });
  }

  // A deployment can be made again, so it goes at once. A move waits for its pace and its cost.
  function put(point) {
    aimAt(point, placing(chosen).dataset.order === "deploy");
    showTable();
  }

  document.addEventListener("pointerdown", (event) => {
    const token = event.button === 0 && event.isPrimary && event.target.closest("#plan") && tokenNear(pointOf(event));
    if (!token || !placing(token.dataset.model)) return;
    press = { model: token.dataset.model, from: { x: event.clientX, y: event.clientY } };
    document.body.dataset.holding = "";
  });

  document.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || !placing(press.model)) return;
    if (!press.to && apart(press.from, { x: event.clientX, y: event.clientY }) < SLOP) return;
    chosen = press.model;
    press.to = snapped(pointOf(event));
    draw();
  });

  function release(event) {
    const to = event.type === "pointerup" && press?.to;
    if (to && placing(chosen)) put(to);
    lifted = to ? null : { clientX: event.clientX, clientY: event.clientY };
    if (!press) return;
    press = null;
    delete document.body.dataset.holding;
    draw();
  }
  document.addEventListener("pointerup", release);
  document.addEventListener("pointercancel", release);
  // A finger on a model drags it; anywhere else it scrolls the page.
  document.addEventListener("touchmove", (event) => press && event.preventDefault(), { passive: false });

  // A second tap on the aim sends it. While aiming, only a close tap chooses another model, or none could be neared.
  function tapTable(point) {
    const [token, aim] = [tokenNear(point), aimed()];
    const toToken = token ? apart(disc(token), point) : Infinity;
    const aiming = placing(chosen);
    if (aim && apart(aim, point) <= Math.min(inCm(SNAP), toToken)) aimAt(aim, true);
    else if (token && (!aiming || toToken <= Math.max(inCm(SNAP) + 0.5, disc(token).radius))) choose(token.dataset.model);
    else if (aiming) put(snapped(point));
  }

  function cancel() {
    const form = placing(chosen).querySelector("form");
    const { x, y } = disc(byId(`token-${chosen}`));
    const say = form.elements.say.value;
    // A preview has made the aim the form's own default, so a reset alone would leave it.
    form.reset();
    form.elements.say.value = say;
    vexil.answer(placing(chosen).dataset.key, { "to.0": x, "to.1": y, pace: "walk", cost: 0 }, { reveal: false });
  }

  function moveAndEnd() {
    ending = { number: chosen, at: aimed() };
    aimAt(ending.at, true);
  }

  // In the river this opens the test against the current, which has questions of its own.
  function endActivation() {
    const token = byId(`token-${ending.number}`);
    if (!token || apart(disc(token), ending.at) > 1e-6) return;
    const card = byId(`model-${ending.number}`);
    ending = null;
    const form = card.querySelector(".deeds form[data-do=end_activation]");
    // Once the answer to the move is wholly drawn.
    setTimeout(() => (form ? form.requestSubmit() : card.querySelector(".face-current")?.click()));
  }

  // The end of a turn, or of the model's own activation, would drop a move that is aimed but not made.
  function holdForPendingMove(event) {
    const form = event.target;
    const own = (card) => form.elements.prompt.value === card.querySelector(".face-current")?.dataset.prompt || card.contains(form);
    if (!["end_turn", "end_activation"].includes(form.dataset.do) || form.querySelector(".question")) return;
    const cards = all(".model").filter((card) => form.dataset.do === "end_turn" || own(card));
    const number = cards.map((card) => card.id.slice("model-".length)).find((each) => aimed(each));
    if (number === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    choose(number);
    vexil.toast("failed", placing(number).dataset.pending);
  }
  window.addEventListener("submit", holdForPendingMove, true);

  function zoom() {
    const view = byId("window");
    byId("zoom").setAttribute("aria-pressed", view.toggleAttribute("data-zoomed"));
    const token = byId(`token-${chosen}`);
    const { x, y } = aimed() || (token ? disc(token) : { x: SIDE / 2, y: SIDE / 2 });
    view.scrollTo((x / SIDE) * view.scrollWidth - view.clientWidth / 2, (1 - y / SIDE) * view.scrollHeight - view.clientHeight / 2);
    showTable();
  }

  document.addEventListener("click", (event) => {
    const named = event.target.closest("[data-model]");
    if (event.target.closest("#zoom")) zoom();
    else if (event.target.closest(".placing .cancel")) cancel();
    else if (event.target.closest(".placing .then-end")) moveAndEnd();
    else if (event.target.closest("#plan") && event.detail) lifted && tapTable(pointOf(lifted));
    // Enter on a model that is aimed sends it.
    else if (named?.dataset.model === chosen && !event.detail && aimed()) aimAt(aimed(), true);
    else if (named) choose(named.dataset.model);
  });

  document.addEventListener("keydown", (event) => {
    const [number, step] = [event.target.dataset?.model, ARROWS[event.key]];
    if (!step || !placing(number)) return;
    event.preventDefault();
    chosen = number;
    const { x, y } = aimed() || disc(byId(`token-${chosen}`));
    const stride = event.shiftKey ? 5 : 0.5;
    aimAt({ x: +(x + step[0] * stride).toFixed(3), y: +(y + step[1] * stride).toFixed(3) }, false);
  });

  document.addEventListener("input", draw);
  // After a refusal, the next gesture gives up the ending that was asked for.
  for (const kind of ["pointerdown", "keydown"]) {
    document.addEventListener(kind, () => placing(ending?.number)?.querySelector("form[aria-busy]") || (ending = null));
  }
  document.addEventListener("vexil:updated", () => {
    const stands = deploying !== null && byId(`token-${deploying}`) && !inReserve(byId(`token-${deploying}`)) && !aimed();
    if (chosen === null || (stands && deploying === chosen)) {
      const next = all(".token").find((token) => inReserve(token) && placing(token.dataset.model));
      chosen = next ? next.dataset.model : chosen;
      deploying = null;
    }
    if (ending) endActivation();
    draw();
  });
})();
