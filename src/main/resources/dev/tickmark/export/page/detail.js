// All that is known of the chosen region. A side is { run, region, charts }, one for each run.

const COLORS = ["#2f6fde", "#e0762b", "#8b55c9"];
const HEIGHT = 240;
let plots = [];

addEventListener("resize", () =>
  plots.forEach((plot) =>
    plot.setSize({ width: plot.root.parentNode.clientWidth, height: HEIGHT }),
  ),
);

/** Draws lines of { label, stroke, dash, xs, ys } against durations on a logarithmic axis. */
function plot(box, lines, x) {
  const style = getComputedStyle(document.body);
  const grid = { stroke: style.getPropertyValue("--line"), width: 1 };
  const axis = { stroke: style.getPropertyValue("--quiet"), grid, ticks: grid };
  const drawn = lines.filter((line) => line.xs.length > 0);
  if (drawn.length === 0) return box.append(UNAVAILABLE);
  const positive = (y) => (y < 0 ? null : Math.max(1, y));
  const options = {
    width: box.clientWidth,
    height: HEIGHT,
    scales: { x: { time: false }, y: { distr: 3 } },
    axes: [
      { ...axis, splits: x.splits, values: (_, xs) => xs.map(x.show) },
      { ...axis, size: 70, values: (_, ys) => ys.map((y) => y && nanos(y)) },
    ],
    series: [
      { label: x.label, value: (_, value) => (value == null ? "" : x.show(value)) },
      ...drawn.map(({ label, stroke, dash }) => ({
        label,
        stroke,
        dash,
        width: 2,
        spanGaps: true,
        value: (_, y) => (y == null ? "" : nanos(y)),
      })),
    ],
  };
  plots.push(
    new uPlot(options, uPlot.join(drawn.map(({ xs, ys }) => [xs, ys.map(positive)])), box),
  );
}

function drawCurve(box, sides, percents) {
  // Each further nine takes the same width.
  const nines = (share) => -Math.log10(1 - share / 100);
  const lines = sides.map(({ run, charts }) => ({
    label: run.role ?? "duration",
    stroke: COLORS[run.role === "new" ? 1 : 0],
    xs: charts.curve.map((_, index) => nines(percents[index])),
    ys: charts.curve,
  }));
  plot(box, lines, {
    label: "percentile",
    splits: () => [0, 50, 90, 99, 99.9, 99.99, 99.999].map(nines),
    show: (x) => `p${Number((100 - 100 * 10 ** -x).toFixed(3))}`,
  });
}

function drawTimes(box, sides) {
  const lines = sides.flatMap(({ run, charts }) =>
    ["p50", "p99", "max"].slice(0, run.role ? 2 : 3).map((name, index) => ({
      label: `${run.role ?? ""} ${name}`.trim(),
      stroke: COLORS[run.role ? Number(run.role === "new") : index],
      dash: run.role && index === 0 ? [5, 4] : undefined,
      xs: charts.times.map((point) => point[0]),
      ys: charts.times.map((point) => point[1 + index]),
    })),
  );
  plot(box, lines, { label: "time", show: (x) => `${count(Number(x.toFixed(2)))} s` });
}

function measureTable(region) {
  const isTime = (name) => name === "cpu" || name === "off-cpu" || name === "gc-pause-time";
  const amount = (value, { name }) =>
    isTime(name) ? nanos(value) : count(Number(value.toFixed(2)));
  const measures = region.measures.flatMap((measure) =>
    measure.name === "cpu"
      ? [measure, { name: "off-cpu", total: region.offCpuNanos, calls: measure.calls }]
      : [measure],
  );
  return plainTable(
    [
      { title: "measure", text: true, value: (measure) => measure.name },
      { title: "each call", value: (measure) => measure.total / measure.calls, show: amount },
      { title: "total", value: (measure) => measure.total, show: amount },
      { title: "calls measured", value: (measure) => measure.calls, show: count },
    ],
    measures,
  );
}

function slowCallTable(region) {
  const whereabouts = (call) => {
    const lines = call.stack.map((frame) => `at ${frame}`);
    if (call.enclosing.length > 0) lines.unshift(`within ${call.enclosing.join(" > ")}`);
    const summary = element("summary", "", call.thread);
    return element("details", "", summary, element("pre", "", lines.join("\n")));
  };
  return plainTable(
    [
      { title: "slow call", value: (call) => call.nanos, show: nanos },
      { title: "cpu", value: (call) => call.measures.cpu, show: nanos },
      { title: "gc", value: (call) => (call.gcPauses === 0 ? "-" : nanos(call.gcPauseNanos)) },
      { title: "cause", text: true, value: (call) => call.cause },
      { title: "began (UTC)", value: (call) => call.start.slice(11, 23) },
      { title: "thread and stack", text: true, value: whereabouts },
    ],
    region.slowCalls,
  );
}

function hostTable({ run, region }) {
  const own = ([, report]) => report.regions.find((each) => each.name === region.name);
  const figure = (title, key, show) => ({ title, value: (host) => own(host)?.[key], show });
  return plainTable(
    [
      { title: "host", text: true, value: ([name]) => name },
      figure("count", "count", count),
      ...["p50", "p99", "max"].map((name) => figure(name, `${name}Nanos`, nanos)),
    ],
    Object.entries(run.hosts),
  );
}

function showDetail(box, item, percents) {
  plots.forEach((old) => old.destroy());
  plots = [];
  const [curve, times] = ["Percentiles", "Over time"].map((title) =>
    element("div", "", element("h3", "", title)),
  );
  const tables = element("div", "charts");
  box.replaceChildren(
    element("h2", "text", item.name),
    element("div", "charts", curve, times),
    tables,
  );
  for (const side of item.sides) {
    const add = (title, table) =>
      tables.append(
        element(
          "div",
          "",
          element("h3", "", title + (side.run.role ? `, ${side.run.role}` : "")),
          table,
        ),
      );
    if (side.region.measures.length > 0) add("Measures", measureTable(side.region));
    if (side.region.slowCalls.length > 0) add("Slow calls", slowCallTable(side.region));
    if (side.run.hosts) add("Hosts", hostTable(side));
  }
  drawCurve(curve, item.sides, percents);
  drawTimes(times, item.sides);
}
