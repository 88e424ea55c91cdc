// The product round the synthetic agent, while it has real work to do.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeSession } from '../search/corpus.ts';
import { inTurns, median, quantile, rounded } from '../statistics.ts';
import { Probe } from './probe.ts';
import { residentMegabytes } from './process-usage.ts';
import { timeEchoes } from './relay.ts';
import { giveTranscript, inSetting, PRODUCT, type Setting } from './setting.ts';
import { FLOOD_BYTES, KEYS, Order, Sign } from './signs.ts';

const MEGABYTE = 2 ** 20;
const SESSIONS_TO_INDEX = 3000;
const TURN_INTERVAL_MS = 100;
const ESCAPE = '\x1b';

const asClaude = ({ agent }: Setting): string[] => [...PRODUCT, '--claude-bin', agent];

function isIndexing(pid: number): boolean {
  const read = (path: string): string => {
    try {
      return readFileSync(`/proc/${path}`, 'utf8');
    } catch {
      return '';
    }
  };
  const children = readdirSync('/proc').filter((name) => read(`${name}/status`).includes(`PPid:\t${pid}\n`));
  return children.some((child) => read(`${child}/cmdline`).includes('search-process'));
}

/** Only keys typed while the indexing process is there are counted. */
export function busyEcho(rounds: number): Promise<object> {
  return inSetting(async (setting) => {
    for (let number = 0; number < SESSIONS_TO_INDEX; number++) writeSession(setting.home, number, Date.now());
    const addTurn = giveTranscript(setting, MEGABYTE);
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      for (const folder of ['.cache', '.local']) rmSync(join(setting.home, folder), { recursive: true, force: true });
      const probe = new Probe(asClaude(setting), setting);
      await probe.untilSign('', Sign.ready);
      const turns = setInterval(addTurn, TURN_INTERVAL_MS);
      while (!isIndexing(probe.pid)) await sleep(100);
      for (let batch = 0; batch < 5 && isIndexing(probe.pid); batch++) {
        times.push(...(await timeEchoes(probe, KEYS.length * 5)));
      }
      clearInterval(turns);
      await probe.end(Order.quit);
    }
    const at = (share: number): number => rounded(quantile(times, share));
    return {
      'echo while the pane updates and the index builds, ms': { keys: times.length, p50: at(0.5), p99: at(0.99) },
    };
  });
}

/** With `beside`, another build's `bin.cjs` takes turns with this one. */
export function review(rounds: number, beside?: string): Promise<object> {
  return inSetting(async (setting) => {
    const addTurn = giveTranscript(setting, 50 * MEGABYTE);
    const products = { 'this build': PRODUCT, ...(beside && { beside: [process.execPath, beside] }) };
    const contenders = Object.entries(products).map(([name, command]) => ({
      name,
      command,
      first: [] as number[],
      later: [] as number[],
    }));
    for (const contender of inTurns(contenders, rounds)) {
      const probe = new Probe([...contender.command, '--claude-bin', setting.agent], setting, { emulated: true });
      await probe.untilShown('', / of [\d,]+ chars/);
      for (const which of ['first', 'later', 'later', 'later'] as const) {
        addTurn();
        await sleep(1500);
        contender[which].push(await probe.untilShown(Order.compact, /Review handoff/));
        await probe.untilShown(ESCAPE, new RegExp(Sign.answered));
      }
      await probe.end();
    }
    return Object.fromEntries(
      contenders.map(({ name, first, later }) => [
        `compaction call to review, 50 MB transcript, ms: ${name}`,
        { first: rounded(median(first)), later: rounded(median(later)) },
      ]),
    );
  });
}

export function gigabyte(): Promise<object> {
  return inSetting(async (setting) => {
    giveTranscript(setting, MEGABYTE);
    const probe = new Probe(asClaude(setting), setting);
    await probe.untilSign('', Sign.ready);
    await sleep(3000);
    const memory: Record<string, number> = { start: rounded(residentMegabytes(probe.pid)) };
    for (let megabytes = FLOOD_BYTES / 1e6; megabytes <= 1000; megabytes += FLOOD_BYTES / 1e6) {
      await probe.untilSign(Order.flood, Sign.flooded);
      if (megabytes % 200 === 0) memory[`${megabytes} MB`] = rounded(residentMegabytes(probe.pid));
    }
    memory.peak = rounded(residentMegabytes(probe.pid, 'peak'));
    await probe.end(Order.quit);
    return { 'memory after output, MB': memory };
  });
}
