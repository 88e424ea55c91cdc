// Echo, repaint and flood: bare, in a tmux split, and through us.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inTurns, median, quantile, rounded } from '../statistics.ts';
import { Probe } from './probe.ts';
import { cpuMilliseconds, parentOf, residentMegabytes } from './process-usage.ts';
import { inSetting, PRODUCT, type Setting } from './setting.ts';
import { ECHOES, FRAME_SIGNS, KEYS, Order, Sign } from './signs.ts';

const KEYS_PER_ROUND = 100;
/** A fast typist. */
const KEY_INTERVAL_MS = 25;
/** For a wrapper to finish starting. */
const SETTLE_MS = 1500;

function commandsFor({ agent, root }: Setting): Record<string, string[]> {
  const split = ['split-window -hd -l 40 cat', 'set -g status off', 'set-hook -g pane-exited kill-server'];
  const tmux = ['tmux', '-S', join(root, 'tmux'), '-f', '/dev/null', 'new', agent, '-'];
  return {
    bare: [agent],
    tmux: [...tmux, ...split.flatMap((command) => [';', ...command.split(' ')])],
    'pane shown': [...PRODUCT, 'wrap', '--', agent],
    'pane hidden': [...PRODUCT, 'wrap', '--', agent],
  };
}

export async function timeEchoes(probe: Probe, count: number): Promise<number[]> {
  const times: number[] = [];
  for (let key = 0; key < count; key++) {
    times.push(await probe.untilSign(KEYS.charAt(key % KEYS.length), ECHOES.charAt(key % KEYS.length)));
    await sleep(KEY_INTERVAL_MS);
  }
  return times;
}

async function framesPerSecond(probe: Probe): Promise<number> {
  let frames = 0;
  let last = '';
  const signs = new RegExp(`[${FRAME_SIGNS}]`, 'g');
  const milliseconds = await probe.time(Order.repaint, (output) => {
    for (const [sign] of output.matchAll(signs)) {
      if (sign !== last) frames++;
      last = sign;
    }
    return output.includes(Sign.repainted);
  });
  return (frames * 1000) / milliseconds;
}

async function hidePane(probe: Probe): Promise<void> {
  await probe.untilSign('\x1c', 'keys');
  await probe.untilSign('z', '\x1b[?1049l');
  await sleep(SETTLE_MS);
}

async function runOnce(name: string, command: string[], setting: Setting): Promise<Record<string, number[]>> {
  const probe = new Probe(command, setting);
  await probe.untilSign('', Sign.ready);
  await sleep(SETTLE_MS);
  if (name === 'pane hidden') await hidePane(probe);
  const wrapper = name === 'bare' ? [] : [...new Set([probe.pid, parentOf(setting.agentPid())])];
  const total = (figureOf: (pid: number) => number): number => wrapper.reduce((sum, pid) => sum + figureOf(pid), 0);

  const echoes = await timeEchoes(probe, KEYS_PER_ROUND);
  const cpuBefore = total(cpuMilliseconds);
  const rate = await framesPerSecond(probe);
  const repaintCpu = total(cpuMilliseconds) - cpuBefore;
  const flood = await probe.untilSign(Order.flood, Sign.flooded);
  const memory = total((pid) => residentMegabytes(pid, 'peak'));
  await probe.end(Order.quit);
  return {
    'echo, ms': echoes,
    'repaint, frames a second': [rate],
    'repaint for 3 s, CPU ms': [repaintCpu],
    '20 MB flood, ms': [flood],
    'peak memory, MB': [memory],
  };
}

export function relay(rounds: number): Promise<object> {
  return inSetting(async (setting) => {
    const samples: Record<string, Record<string, number[]>> = {};
    for (const [name, command] of inTurns(Object.entries(commandsFor(setting)), rounds)) {
      for (const [figure, values] of Object.entries(await runOnce(name, command, setting))) {
        samples[figure] = { ...samples[figure], [name]: [...(samples[figure]?.[name] ?? []), ...values] };
      }
    }
    const row = (figure: string, summarise: (values: number[]) => number): object => {
      const each = Object.entries(samples[figure] ?? {}).map(([name, values]) => [name, rounded(summarise(values))]);
      const cells = Object.fromEntries(each);
      return { ...cells, 'shown ÷ tmux': rounded(cells['pane shown'] / cells.tmux) };
    };
    return {
      ...Object.fromEntries(Object.keys(samples).map((figure) => [figure, row(figure, median)])),
      'echo p99, ms': row('echo, ms', (values) => quantile(values, 0.99)),
    };
  });
}
