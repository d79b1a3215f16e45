// Figures as text, and elements from text. Names reach the page only as text nodes.

const UNAVAILABLE = "n/a";

function nanos(value) {
  if (value == null || value < 0) return UNAVAILABLE;
  const unit = Math.min(3, Math.floor(Math.log10(Math.max(1, value * 1.0005)) / 3));
  const scaled = value / 1000 ** unit;
  const digits = unit === 0 || scaled >= 999.5 ? count(Math.round(scaled)) : scaled.toPrecision(3);
  return `${digits} ${["ns", "\u00b5s", "ms", "s"][unit]}`;
}

const COUNT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 21 });

function count(value) {
  return value == null ? UNAVAILABLE : COUNT.format(value);
}

function percent(ratio) {
  if (ratio == null) return UNAVAILABLE;
  return `${ratio >= 1 ? "+" : ""}${(100 * (ratio - 1)).toFixed(1)}%`;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** The share of the measured calls' time that was spent on the CPU, or null. */
function cpuShare(region) {
  const wall = region?.cpuNanos == null ? 0 : region.cpuNanos + region.offCpuNanos;
  return wall > 0 ? region.cpuNanos / wall : null;
}

function cpuBar(share) {
  if (share == null) return UNAVAILABLE;
  const filled = element("span");
  filled.style.width = `${100 * share}%`;
  return element("span", "", `${Math.round(100 * share)}% `, element("span", "bar", filled));
}
