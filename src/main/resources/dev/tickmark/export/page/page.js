// Puts the page together from its data.

// A counter may hold more digits than a Number does.
const exactly = (key, value, context) =>
  key === "value" && /^-?\d{16,}$/.test(context?.source) ? BigInt(context.source) : value;
const { runs, comparison, percents } = JSON.parse(
  document.getElementById("data").textContent,
  exactly,
);
if (comparison) [runs[0].role, runs[1].role] = ["base", "new"];

function gatherItems() {
  const items = new Map(
    comparison?.regions.map((diff) => [diff.name, { name: diff.name, diff, sides: [] }]),
  );
  for (const run of runs) {
    run.regions.forEach((region, index) => {
      if (!items.has(region.name) && !comparison)
        items.set(region.name, { name: region.name, sides: [] });
      items.get(region.name)?.sides.push({ run, region, charts: run.charts[index] });
    });
  }
  return [...items.values()];
}

function marks({ sides, diff }) {
  const all = sides.flatMap(({ region }) => [
    region.sampled && `sampled: ${count(region.timedCount)} timed`,
    region.removedAt && `removed ${region.removedAt}: figures stop there`,
    region.clampedCount > 0 && `${count(region.clampedCount)} clamped`,
  ]);
  const text = diff ? diff.note : all.filter(Boolean).join("; ");
  return element("span", "quiet", text && ` [${text}]`);
}

const NAME = {
  title: "region",
  text: true,
  value: (item) => item.name,
  show: (name, item) => element("span", "", name, marks(item)),
};

function reportColumns() {
  const figure = (title, key, show = nanos) => ({
    title,
    value: (item) => item.sides[0].region[key],
    show,
  });
  const columns = [
    NAME,
    figure("count", "count", count),
    figure("errors", "errors", count),
    ...["total", "self", "p50", "p90", "p99"].map((name) => figure(name, `${name}Nanos`)),
    figure("p99.9", "p999Nanos"),
    figure("max", "maxNanos"),
  ];
  if (runs[0].regions.some((region) => region.cpuNanos != null)) {
    columns.push({
      title: "on the CPU",
      value: (item) => cpuShare(item.sides[0].region),
      show: cpuBar,
    });
  }
  return columns;
}

function diffColumns() {
  const judged = (text, { verdict }) => element("span", verdict, text);
  return [
    NAME,
    {
      title: "verdict",
      value: (item) => item.diff.verdict,
      show: (text, item) => judged(text, item.diff),
    },
    { title: "calls", value: (item) => item.diff.baseCount, show: count },
    { title: "new", value: (item) => item.diff.newCount, show: count },
    ...["mean", "p50", "p99"].flatMap((name) => [
      { title: name, value: (item) => item.diff[name].baseNanos, show: nanos },
      { title: "new", value: (item) => item.diff[name].newNanos, show: nanos },
      {
        title: "change",
        value: (item) => item.diff[name].ratio,
        show: (ratio, item) => judged(percent(ratio), item.diff[name]),
      },
    ]),
  ];
}

function showHeading() {
  const lines = runs.flatMap((run) =>
    run.heading.map((line, index) =>
      index === 0 ? `${run.role ? `${run.role}: ` : ""}${run.label}, ${line}` : line,
    ),
  );
  lines.push(
    ...(comparison?.notices ?? [])
      .filter((notice) => notice.severity !== "loss")
      .map(({ text }) => `warning: ${text}`),
  );
  lines.push(...(comparison?.failures ?? []).map((failure) => `FAILED ${failure}`));
  const kind = (line) =>
    /^(warning|loss|FAILED)|INCOMPLETE/.test(line) ? "text amiss" : "text quiet";
  document
    .getElementById("heading")
    .append(...lines.map((line) => element("div", kind(line), line)));
  document.title = `${runs.map((run) => run.label).join(" against ")} - Tickmark`;
}

function showCounters() {
  for (const run of runs.filter(({ counters }) => counters.length > 0)) {
    const columns = [
      { title: "counter", text: true, value: (counter) => counter.name },
      { title: "value", value: (counter) => counter.value, show: count },
      {
        title: "kind",
        text: true,
        value: (counter) =>
          counter.unavailableReason ?? (counter.mode === "delta" ? "sum" : "last"),
      },
    ];
    const title = element("h2", "", run.role ? `Counters, ${run.role}` : "Counters");
    document.getElementById("counters").append(title, plainTable(columns, run.counters));
  }
}

const items = gatherItems();
const table = new RegionTable(
  document.getElementById("regions"),
  comparison ? diffColumns() : reportColumns(),
  items,
  (item) => showDetail(document.getElementById("detail"), item, percents),
);
const filter = document.getElementById("filter");
filter.oninput = () => {
  const shown = table.show(filter.value);
  document.getElementById("shown").textContent =
    `${count(shown)} of ${count(items.length)} regions`;
};
showHeading();
showCounters();
filter.oninput();
