// The map editor. The server makes and saves every change: this turns gestures into requests, sends them
// one at a time with whatever was typed, and draws the handles.
(() => {
  "use strict";
  const RETRY_MS = 3000;
  const DRAFT = `vexil-map ${location.pathname}`;
  const byId = (id) => document.getElementById(id);
  const [form, easel, svg] = ["editor", "easel", "sheet"].map(byId);
  const queue = [];
  // The corners of an outline that is being drawn, the first region of a border, the first tap that
  // lines a grid up, and the handle in hand.
  let sketch = [];
  let first = null;
  let anchor = null;
  let held = null;

  const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const plots = () => [...byId("plots").children];
  const cornersOf = (plot) => plot.getAttribute("points").trim().split(" ").map((pair) => pair.split(",").map(Number));
  const unsaved = () => "unsaved" in form.dataset;
  const placing = () => easel.dataset.tool === "picture";
  const painting = () => easel.dataset.tool === "paint";
  const plotAt = ([x, y]) => plots().findLast((plot) => plot.isPointInFill(Object.assign(svg.createSVGPoint(), { x, y })));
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
    svg.setAttribute("font-size", Math.min(15 * pixel, Math.max(side / 13, Math.min(11 * pixel, side / 4))));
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
    picture.paint();
    if (placing()) {
      const [x, y, width, height] = picture.box();
      add("rect", { x, y, width, height });
      for (const corner of picture.corners()) dot(corner, "corner");
    }
    if (anchor) dot(anchor, "corner");
    brush.draw(queue);
    if (plots()[first]) add("polygon", { points: plots()[first].getAttribute("points") });
    for (const request of queue) if (request.points && request.do !== "place") dot(request.points.at(-1), "waiting");
    for (const button of form.querySelectorAll("[data-sketch]"))
      button.disabled = sketch.length < (button.dataset.sketch === "back" ? 1 : 3) || queue.length > 0;
  }

  function tap(spot) {
    if (placing()) return;
    const tool = easel.dataset.tool;
    const place = plotAt(spot)?.dataset.place;
    if (tool === "paint") brush.tap(spot);
    else if (tool === "grid") {
      if (anchor) ask({ do: "fit", points: [anchor, spot] });
      anchor = !anchor && byId("picture") && plots().length ? spot : null;
    } else if (tool === "add") ask({ do: "add", points: [spot] });
    else if (tool === "pick") ask({ do: `pick ${place ?? ""}` });
    else if (tool === "outline") {
      if (sketch.length > 2 && apart(spot, sketch[0]) < 14 * sheet.pixel()) finish("outline");
      else sketch.push(snapped(spot, plots().flatMap(cornersOf)));
    } else if (first === null || place === undefined) first = place ?? null;
    else {
      if (first !== place) ask({ do: `border ${first} ${place}` });
      first = null;
    }
    keepDraft();
    redraw();
  }

  // The corners stay until the server has taken them, so a refused outline can be mended.
  const finish = (verb) => queue.length || ask({ do: verb, points: [...sketch], then: () => (sketch = []) });

  const sheet = vexil.sheet(svg, {
    redraw,
    tap,
    pinch: (scale, about) => placing() && picture.pinch(scale, about),
    key: (name, shifted) => (painting() ? brush.key(name, shifted) : placing() && picture.key(name, shifted)),
    countsEachTap: painting,
    grab(spot, reach) {
      if (painting()) held = brush.grab(spot);
      else held = placing() ? picture.grab(spot, reach) : nearest(handles(), spot, reach, (handle) => handle.at);
      return held;
    },
    drag(spot) {
      if (held.drag) return held.drag(spot);
      // A corner that is dropped on the next one is removed.
      const beside = held.kind === "corner" ? [held.corners.at(held.n - 1), held.corners[(held.n + 1) % held.corners.length]] : [];
      held.to = snapped(spot, beside);
      redraw();
    },
    drop(moved) {
      if (held.drop) held.drop(moved);
      else if (moved) ask(held.kind === "name" ? { do: "label", points: [held.to] } : { do: "corner", points: [held.at, held.to] });
      held = null;
      redraw();
    },
  });

  const picture = vexil.picture(sheet.pixel, redraw, (points, answered) => ask({ do: "place", points, answered }));

  const brush = vexil.brush(sheet, plotAt, redraw, (stroke) => {
    // Strokes that wait for the server go as one. The first in the queue is already on its way.
    const last = queue.length > 1 && queue.at(-1).stroke;
    if (last && last.field === stroke.field && last.paint === stroke.paint) stroke.places.forEach((place) => last.places.add(place));
    else ask({ stroke });
  });

  function ask(request) {
    picture.flush();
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
      const request = queue.shift();
      request.answered?.();
      if (!show(request, ...answer)) for (const dropped of queue.splice(0)) dropped.answered?.();
      redraw();
    }
    byId("panel").inert = false;
    form.removeAttribute("aria-busy");
    const fault = form.querySelector("[aria-invalid]") || form.querySelector("[data-reveal]");
    fault?.scrollIntoView({ block: "center" });
    (fault || (byId("panel").contains(focused) && focused.matches("button") ? focused : null))?.focus({ preventScroll: true });
  }

  function bodyOf(request) {
    const body = request.fields ? new FormData() : new FormData(form);
    for (const [name, value] of request.fields || []) body.append(name, value);
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    if (!unsaved() && !request.edit) body.delete("typed");
    if (request.do !== "picture") body.delete("picture");
    for (const button of ["do", "edit", "agreed"]) if (request[button]) body.set(button, request[button]);
    if (request.stroke) {
      body.set("do", ["paint", ...request.stroke.places].join(" "));
      for (const name of ["field", "paint"]) body.set(name, request.stroke[name]);
    }
    if (request.points) body.set("points", request.points.join(" "));
    return body;
  }

  // Whether the server took the request.
  function show(request, response, text) {
    const page = new DOMParser().parseFromString(text, "text/html");
    const frame = svg.dataset.frame;
    const fresh = page.getElementById("editor");
    if (!fresh) {
      if (request.do === "delete" && response.ok) {
        delete form.dataset.unsaved;
        sketch = [];
        keepDraft();
        location.assign(response.url);
      } else vexil.toast("failed", page.querySelector(".alert")?.textContent);
      return false;
    }
    vexil.steadily(() => Idiomorph.morph(form, fresh, {
      callbacks: {
        beforeNodeMorphed: (node) => node.dataset?.unmorphed === undefined,
        beforeAttributeUpdated: (name, node) =>
          !["inert", "aria-busy", ...(node.dataset?.keep || "").split(" ")].includes(name) && !(name === "open" && node.open),
      },
    }));
    for (const input of form.querySelectorAll("[type=file]")) input.value = "";
    if (/(picture|grid|undo)$/.test(request.do || request.agreed) && svg.dataset.frame !== frame) svg.setAttribute("viewBox", svg.dataset.frame);
    if (response.redirected) history.replaceState(null, "", response.url);
    const taken = response.ok && !byId("losses");
    if (taken) request.then?.();
    keepDraft();
    if (!byId(`tool-${easel.dataset.tool}`)) use("pick");
    return taken;
  }

  // What the server does not have yet stays in this browser, so that a reload or a closed tab loses none of it.
  function keepDraft() {
    const fields = unsaved() ? [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !name.startsWith("csrf")) : null;
    const open = [...form.querySelectorAll("details[id][open]")].map((fold) => fold.id);
    try {
      if (fields || sketch.length) localStorage.setItem(DRAFT, JSON.stringify({ fields, open, sketch }));
      else localStorage.removeItem(DRAFT);
      return true;
    } catch {
      return false;
    }
  }

  function resume() {
    let draft;
    try {
      draft = JSON.parse(localStorage.getItem(DRAFT));
    } catch {
      // A browser that stores nothing has warned before leaving instead.
    }
    sketch = draft?.sketch || [];
    const unfold = () => draft.open.forEach((id) => byId(id)?.setAttribute("open", ""));
    if (draft?.fields && !unsaved()) ask({ edit: "refresh", fields: draft.fields, then: unfold });
    use(sketch.length ? "outline" : easel.dataset.tool);
  }

  function use(tool) {
    easel.dataset.tool = tool;
    first = anchor = null;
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
    if (easel.contains(event.target)) return;
    if (event.target.type !== "file") form.dataset.unsaved = "";
    else if (event.target.files.length) ask({ do: "picture" });
    keepDraft();
  });

  form.addEventListener("click", (event) => {
    const target = event.target.closest("button, a");
    const { use: tool, scale, sketch: verb, nudge, after } = target?.dataset || {};
    if (tool) {
      use(tool);
      // The picture's corners lie on the frame, where a finger could not take them.
      if (placing()) sheet.look(1.2);
    } else if (scale) sheet.look(Number(scale));
    else if (nudge) picture.key(nudge);
    else if (verb === "back") {
      sketch.pop();
      keepDraft();
    } else if (verb) finish(verb);
    else if (after !== undefined && (unsaved() || queue.length || picture.unsaved())) {
      const address = target.href;
      event.preventDefault();
      ask({ do: "save", then: () => location.assign(address) });
    }
    redraw();
  });

  byId("grid-fields").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    ask({ do: "grid" });
  });

  addEventListener("beforeunload", (event) => {
    if (queue.length || picture.unsaved() || ((unsaved() || sketch.length) && !keepDraft())) event.preventDefault();
  });
  resume();
})();
