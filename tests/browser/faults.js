// What a person would call broken in the layout as it stands. Evaluated in the page.
() => {
  const root = document.querySelector(".wxb");
  const name = (element) => `${element.localName}.${element.className} "${element.textContent.slice(0, 30)}"`;
  const seen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".unseen, .skip, svg, math, option, .js-plotly-plot, :is(.title, .axis) .controls, dialog");
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  // Nothing on a slide may scroll. Elsewhere the drawers may, and so may the reason for a failure.
  const SCROLLS = ".page:not(.slide) :is(.drawers, .drawer, .settings, .lesson-body, .rows, .lines, .faulty, .figures:has(.failure:not([hidden])))";
  const scrolled = (element) => {
    const outer = element.parentElement.closest(SCROLLS);
    return outer && (outer.scrollHeight > outer.clientHeight || scrolled(outer));
  };
  const faults = [];
  for (const element of [root, ...root.querySelectorAll("*")].filter(seen)) {
    const box = element.getBoundingClientRect();
    const below = box.bottom > innerHeight + 1 && !scrolled(element);
    if (!element.closest(".scroller, .rows") && (box.left < -1 || box.right > innerWidth + 1 || below))
      faults.push(`off the screen: ${name(element)}`);
    const hides = getComputedStyle(element).overflowY !== "visible" && !element.matches("input, select");
    const tall = element.scrollHeight > element.clientHeight + 3 && !element.matches(SCROLLS);
    const wide = element.scrollWidth > element.clientWidth + 1 && !element.matches(".page:not(.slide) :is(.scroller, .rows)");
    if (hides && (tall || wide)) faults.push(`cut off: ${name(element)}`);
    if (element.matches(".chart:not(.strip)") && Math.min(box.width, box.height) < 140)
      faults.push(`too small: ${name(element)}`);
  }
  const pieces = `.screen, .equation, .readouts > div, .failure:not(.faulty), .note, .card, .head :is(.control, button), .title,
    .further > *, .chart, .diagram, .worked .lines > *, .contest, .rows, .columns p, .notes p, .caption, .view-bar,
    .scale, .legend li, .bar, .toolbar, header, .banner > *, .strip .math-line, .options, .verdict, [data-testid=story]`;
  const all = [...root.querySelectorAll(pieces)].filter((each) => seen(each) && !scrolled(each));
  all.forEach((one, index) => {
    for (const other of all.slice(index + 1))
      if (!one.contains(other) && meet(one.getBoundingClientRect(), other.getBoundingClientRect()))
        faults.push(`overlap: ${name(one)} and ${name(other)}`);
  });
  const badge = { left: innerWidth - 66, right: innerWidth, top: innerHeight - 46, bottom: innerHeight };
  for (const control of [...root.querySelectorAll(".wxb.on-cloud :is(button, input, select, .screen)")].filter(seen))
    if (meet(control.getBoundingClientRect(), badge) && !scrolled(control))
      faults.push(`under the badge: ${name(control)}`);
  return faults;
};
