// How much the wrapper can be felt. Linux only; needs the bundle, tmux and the test agents.
// Usage: tsx bench/terminal.ts [--rounds N] [PART...]
import { availableParallelism, cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { handoffs, launch, stores } from './terminal/real-agent.ts';
import { relay } from './terminal/relay.ts';
import { busyEcho, gigabyte, review } from './terminal/under-load.ts';

const PARTS: Record<string, (rounds: number) => Promise<object>> = {
  relay,
  'busy-echo': busyEcho,
  review,
  gigabyte,
  launch,
  stores,
  handoffs,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '5' } },
});
const rounds = Number(values.rounds);
if (!(rounds >= 1) || positionals.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`Usage: tsx bench/terminal.ts [--rounds N] [${Object.keys(PARTS).join('|')}]...`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const [name, measure] of Object.entries(PARTS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const table = await measure(rounds);
  console.log(`\n${name} (load average ${loadavg()[0]?.toFixed(1)})`);
  console.table(table);
}
