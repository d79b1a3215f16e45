// Prints what Chrome's own trace engine finds in a file. Run it where that package is installed.
import fs from "node:fs";

const engine = `${process.cwd()}/node_modules/@paulirish/trace_engine/analyze-trace.mjs`;
const { analyzeEvents } = await import(engine);
const { traceEvents } = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const { data } = (await analyzeEvents(traceEvents)).parsedTrace;

const slices = [];
for (const { threads } of data.Renderer.processes.values()) {
  for (const thread of threads.values()) {
    const walk = (node, depth) => {
      slices.push(`${thread.name} ${depth} ${node.entry.name} ${node.entry.dur}`);
      node.children.forEach((child) => walk(child, depth + 1));
    };
    thread.tree?.roots.forEach((root) => walk(root, 0));
  }
}
const threadName = ({ pid, tid }) => data.Meta.threadsInProcess.get(pid).get(tid).args.name;
const flows = data.Flows.flows.map((ends) => ends.map(threadName).join(" > "));
const counters = traceEvents
  .filter(({ ph }) => ph === "C")
  .map(({ name, args }) => `${name} ${args.value}`);
console.log(JSON.stringify({ slices, flows, counters }));
