// Tables. A column is { title, value(item), show(value, item), text }.

function cell(tag, column, content) {
  return element(tag, column.text ? "text" : "", content);
}

function row(columns, item) {
  const cells = columns.map((column) => {
    const value = column.value(item);
    return cell("td", column, column.show ? column.show(value, item) : value);
  });
  return element("tr", "", ...cells);
}

function plainTable(columns, items) {
  const head = element("tr", "", ...columns.map((column) => cell("th", column, column.title)));
  const body = element("tbody", "", ...items.map((item) => row(columns, item)));
  return element("table", "", element("thead", "", head), body);
}

/** Sorts and filters all items, and draws more of them only as they are scrolled to. */
class RegionTable {
  static BATCH = 100;

  constructor(box, columns, items, onChoose) {
    Object.assign(this, { box, columns, items, onChoose, filter: "", shown: [] });
    const table = plainTable(columns, []);
    this.body = table.tBodies[0];
    this.headings = [...table.tHead.rows[0].cells];
    this.headings.forEach((heading, index) => {
      heading.replaceChildren(element("button", "", columns[index].title));
      heading.onclick = () => this.sortBy(index);
    });
    box.append(table);
    box.onscroll = () => {
      if (box.scrollTop + 2 * box.clientHeight > box.scrollHeight) this.drawMore();
    };
  }

  sortBy(index) {
    const { value, text } = this.columns[index];
    const was = this.headings[index].ariaSort;
    const ascending = was ? was === "descending" : Boolean(text);
    this.headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    this.headings[index].ariaSort = ascending ? "ascending" : "descending";
    this.items.sort((one, other) => {
      const [a, b] = [value(one), value(other)];
      if (a == null || b == null) return (a == null) - (b == null);
      return ((a > b) - (a < b)) * (ascending ? 1 : -1);
    });
    this.show(this.filter);
  }

  /** Shows the items whose names contain the filter, and returns how many there are. */
  show(filter) {
    this.filter = filter;
    const wanted = filter.trim().toLowerCase();
    this.shown = this.items.filter((item) => item.name.toLowerCase().includes(wanted));
    if (this.shown.length > 0 && !this.shown.includes(this.chosen)) this.choose(this.shown[0]);
    this.body.replaceChildren();
    this.box.scrollTop = 0;
    this.drawMore();
    return this.shown.length;
  }

  drawMore() {
    const from = this.body.rows.length;
    for (const item of this.shown.slice(from, from + RegionTable.BATCH)) {
      const drawn = row(this.columns, item);
      drawn.tabIndex = 0;
      drawn.classList.toggle("chosen", item === this.chosen);
      drawn.onclick = drawn.onfocus = () => this.choose(item, drawn);
      this.body.append(drawn);
    }
  }

  choose(item, drawn) {
    if (item === this.chosen) return;
    this.chosen = item;
    this.body.querySelector(".chosen")?.classList.remove("chosen");
    drawn?.classList.add("chosen");
    this.onChoose(item);
  }
}
