// The map editor. The server makes and saves every change: this turns gestures into requests, sends them
// one at a time with whatever was typed, and draws the handles.
(() => {
  "use strict";
  const RETRY_MS = 3000;
  const byId = (id) => document.getElementById(id);
  const [form, easel, svg] = ["editor", "easel", "sheet"].map(byId);
  const queue = [];
  // The corners of an outline that is being drawn, the first region of a border, and the handle in hand.
  let sketch = [];
  let first = null;
  let held = null;

  const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const plots = () => [...byId("plots").children];
  const cornersOf = (plot) => plot.getAttribute("points").trim().split(" ").map((pair) => pair.split(",").map(Number));
  const unsaved = () => "unsaved" in form.dataset;
  function nearest(items, spot, reach, at = (item) => item) {
    const near = items.filter((item) => apart(at(item), spot) <= reach);
    return near.sort((one, other) => apart(at(one), spot) - apart(at(other), spot))[0];
  }
  const snapped = (spot, corners) => nearest(corners, spot, 10 * sheet.pixel()) || spot;

  function handles() {
    const plot = svg.querySelector(".chosen");
    if (!plot || easel.dataset.tool !== "pick" || queue.length) return [];
    const corners = cornersOf(plot);
    const name = byId("names").children[plot.dataset.place];
    const all = [{ kind: "name", at: ["x", "y"].map((axis) => Number(name.getAttribute(axis))), name }];
    corners.forEach((at, n) => {
      const next = corners[(n + 1) % corners.length];
      all.push({ kind: "corner", at, corners, n });
      if (apart(at, next) > 44 * sheet.pixel())
        all.push({ kind: "between", at: [(at[0] + next[0]) / 2, (at[1] + next[1]) / 2], corners, n });
    });
    return all;
  }

  function redraw() {
    const pixel = sheet.pixel();
    const overlay = byId("overlay");
    const [, , across, down] = svg.dataset.frame.split(" ");
    const side = Math.sqrt((across * down) / (plots().length || 1));
    svg.setAttribute("font-size", Math.min(15 * pixel, Math.max(7 * pixel, side / 13)));
    overlay.replaceChildren();
    function add(tag, attributes) {
      const shape = overlay.appendChild(document.createElementNS(svg.namespaceURI, tag));
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    }
    const dot = ([cx, cy], kind) => add("circle", { cx, cy, r: (kind === "between" ? 4 : 6.5) * pixel, class: kind });
    if (held?.to) {
      const moved = held.corners && [...held.corners];
      moved?.splice(held.kind === "corner" ? held.n : held.n + 1, held.kind === "corner" ? 1 : 0, held.to);
      if (moved) add("polygon", { points: moved.join(" ") });
      dot(held.to, "waiting");
    } else for (const handle of handles()) if (handle.kind !== "name") dot(handle.at, handle.kind);
    if (easel.dataset.tool === "outline") {
      add("polygon", { points: sketch.join(" ") });
      for (const corner of sketch) dot(corner, "corner");
    }
    if (plots()[first]) add("polygon", { points: plots()[first].getAttribute("points") });
    for (const request of queue) if (request.points) dot(request.points.at(-1), "waiting");
    for (const button of form.querySelectorAll("[data-sketch]"))
      button.disabled = sketch.length < (button.dataset.sketch === "back" ? 1 : 3) || queue.length > 0;
  }

  function tap(spot) {
    const tool = easel.dataset.tool;
    const place = plots().findLast((plot) => plot.isPointInFill(Object.assign(svg.createSVGPoint(), { x: spot[0], y: spot[1] })))?.dataset.place;
    if (tool === "add") ask({ do: "add", points: [spot] });
    else if (tool === "pick") ask({ do: `pick ${place ?? ""}` });
    else if (tool === "outline") {
      if (sketch.length > 2 && apart(spot, sketch[0]) < 14 * sheet.pixel()) finish("outline");
      else sketch.push(snapped(spot, plots().flatMap(cornersOf)));
    } else if (first === null || place === undefined) first = place ?? null;
    else {
      if (first !== place) ask({ do: `border ${first} ${place}` });
      first = null;
    }
    redraw();
  }

  // The corners stay until the server has taken them, so a refused outline can be mended.
  const finish = (verb) => queue.length || ask({ do: verb, points: [...sketch], then: () => (sketch = []) });

  const sheet = vexil.sheet(svg, {
    redraw,
    tap,
    grab: (spot, reach) => (held = nearest(handles(), spot, reach, (handle) => handle.at)),
    drag(spot) {
      // A corner that is dropped on the next one is removed.
      const beside = held.kind === "corner" ? [held.corners.at(held.n - 1), held.corners[(held.n + 1) % held.corners.length]] : [];
      held.to = snapped(spot, beside);
      redraw();
    },
    drop(moved) {
      if (moved) ask(held.kind === "name" ? { do: "label", points: [held.to] } : { do: "corner", points: [held.at, held.to] });
      held = null;
      redraw();
    },
  });

  function ask(request) {
    if (queue.push(request) === 1) work();
    redraw();
  }

  async function work() {
    const focused = document.activeElement;
    // What was typed meanwhile would be drawn over, or land on another region.
    byId("panel").inert = true;
    form.setAttribute("aria-busy", "true");
    while (queue.length) {
      let answer;
      try {
        const response = await fetch(form.action, { method: "POST", body: bodyOf(queue[0]) });
        if (response.status > 500) throw new Error(response.statusText);
        answer = [response, await response.text()];
      } catch {
        vexil.toast("failed");
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
        continue;
      }
      if (!show(queue.shift(), ...answer)) queue.length = 0;
      redraw();
    }
    byId("panel").inert = false;
    form.removeAttribute("aria-busy");
    const fault = form.querySelector("[aria-invalid]") || form.querySelector("[data-reveal]");
    fault?.scrollIntoView({ block: "center" });
    (fault || (byId("panel").contains(focused) && focused.matches("button") ? focused : null))?.focus({ preventScroll: true });
  }

  function bodyOf(request) {
    const body = new FormData(form);
    if (!unsaved() && !request.edit) body.delete("typed");
    if (request.do !== "picture") body.delete("picture");
    body.set(request.edit ? "edit" : "do", request.edit || request.do);
    if (request.points) body.set("points", request.points.join(" "));
    return body;
  }

  // Whether the server took the request.
  function show(request, response, text) {
    const page = new DOMParser().parseFromString(text, "text/html");
    const fresh = page.getElementById("editor");
    if (!fresh) {
      if (request.do === "delete" && response.ok) {
        delete form.dataset.unsaved;
        location.assign(response.url);
      } else vexil.toast("failed", page.querySelector(".alert")?.textContent);
      return false;
    }
    Idiomorph.morph(form, fresh, {
      callbacks: {
        beforeAttributeUpdated: (name, node) =>
          !["inert", "aria-busy", ...(node.dataset?.keep || "").split(" ")].includes(name) && !(name === "open" && node.open),
      },
    });
    for (const input of form.querySelectorAll("[type=file]")) input.value = "";
    if (request.do?.endsWith("picture")) svg.setAttribute("viewBox", svg.dataset.frame);
    if (response.redirected) history.replaceState(null, "", response.url);
    if (response.ok) request.then?.();
    return response.ok;
  }

  function use(tool) {
    easel.dataset.tool = tool;
    first = null;
    for (const button of form.querySelectorAll("[data-use]")) button.setAttribute("aria-pressed", button.dataset.use === tool);
    redraw();
  }

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    event.preventDefault();
    event.stopPropagation();
    if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;
    ask(button?.name ? { [button.name]: button.value } : { do: "save" });
  });

  form.addEventListener("input", (event) => {
    if (event.target.type !== "file") form.dataset.unsaved = "";
    else if (event.target.files.length) ask({ do: "picture" });
  });

  form.addEventListener("click", (event) => {
    const target = event.target.closest("button, a");
    const { use: tool, scale, sketch: verb, after } = target?.dataset || {};
    if (tool) use(tool);
    else if (scale) sheet.look(Number(scale));
    else if (verb === "back") sketch.pop();
    else if (verb) finish(verb);
    else if (after !== undefined && (unsaved() || queue.length)) {
      const address = target.href;
      event.preventDefault();
      ask({ do: "save", then: () => location.assign(address) });
    }
    redraw();
  });

  addEventListener("beforeunload", (event) => (unsaved() || queue.length || sketch.length > 2) && event.preventDefault());
  use(easel.dataset.tool);
})();
