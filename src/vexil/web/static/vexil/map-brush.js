// The map editor's brush. It shows a stroke at once, and calls `save` with its field, its paint and the
// places of its regions.
window.vexil.brush = (sheet, plotAt, redraw, save) => {
  "use strict";
  const STEP_PX = 5;
  const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const paints = document.getElementById("paints");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const fieldOf = (control) => control.closest("[data-field]").dataset.field;
  const paintOf = (control) => ({ field: fieldOf(control), paint: control.dataset.paint ?? control.value.trim(), ground: control.dataset.ground });
  let chosen = null;
  let stroke = null;

  const begin = () => ({ ...chosen, places: new Set() });
  function touch(target, spot) {
    const plot = plotAt(spot);
    if (plot) target.places.add(plot.dataset.place);
  }
  function tap(spot) {
    const dab = begin();
    touch(dab, spot);
    if (dab.places.size) save(dab);
  }

  function choose(event) {
    const control = event.target.closest("[data-paint], [data-own-paint]");
    if (!control || (control.matches("input") && !control.value.trim())) return;
    chosen = paintOf(control);
    redraw();
  }
  paints.addEventListener("click", choose);
  paints.addEventListener("input", choose);

  return {
    tap,

    // Marks the paint in hand, and the regions of the strokes that the server has not answered.
    draw(queue) {
      const controls = all("#paints :is([data-paint], [data-own-paint])");
      if (controls.length) chosen ??= paintOf(controls[0]);
      const held = controls.find((control) => fieldOf(control) === chosen.field && paintOf(control).paint === chosen.paint);
      for (const control of controls)
        if (control.matches("input")) control.classList.toggle("chosen", control === held);
        else control.setAttribute("aria-pressed", control === held);
      for (const plot of all("#plots .wet")) plot.classList.remove("wet");
      const plots = document.getElementById("plots").children;
      for (const each of [...queue.map((request) => request.stroke), stroke])
        for (const place of each?.places || []) plots[place]?.classList.add("wet");
    },

    grab(from) {
      stroke = begin();
      return {
        // A quick finger skips regions between two reports of its place.
        drag(to) {
          const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / (STEP_PX * sheet.pixel())) || 1;
          for (let step = 0; step <= steps; step++) touch(stroke, from.map((at, axis) => at + ((to[axis] - at) * step) / steps));
          from = to;
          redraw();
        },
        drop(meant) {
          if (meant && stroke.places.size) save(stroke);
          stroke = null;
        },
      };
    },

    // An arrow brings the next region that way to the middle of the sheet.
    key(name, painting) {
      const way = WAYS[name];
      if (!way) return false;
      const from = sheet.middle();
      const here = plotAt(from)?.dataset.place;
      let best = null;
      all("#names text").forEach((text, place) => {
        const [dx, dy] = ["x", "y"].map((axis, n) => text.getAttribute(axis) - from[n]);
        const [along, aside] = [dx * way[0] + dy * way[1], Math.abs(dx * way[1] - dy * way[0])];
        const cost = along + 1.2 * aside;
        if (String(place) !== here && along > aside / 2 && !(best?.cost <= cost)) best = { cost, dx, dy };
      });
      if (best) sheet.look(1, from, -best.dx / sheet.pixel(), -best.dy / sheet.pixel());
      if (painting) tap(sheet.middle());
      return true;
    },
  };
};
