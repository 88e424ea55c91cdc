// The product round the real Claude Code, with a scripted model on loopback.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { agentCalled } from '../../src/agents/registry.ts';
import { startModelServer } from '../../src/cli/demo/model-server.ts';
import { grouped } from '../../src/text/wording.ts';
import { writeSession } from '../search/corpus.ts';
import { writeOtherStores } from '../search/other-stores.ts';
import { inTurns, median, quantile, rounded } from '../statistics.ts';
import { Probe } from './probe.ts';
import { cpuMilliseconds, residentMegabytes } from './process-usage.ts';
import { inSetting, PRODUCT, type Setting } from './setting.ts';

const CLAUDE = resolve('test/agents/node_modules/.bin/claude');
const WRAPPED = [...PRODUCT, '--claude-bin', CLAUDE];
const PROMPT = /^❯/m;
const HANDOFFS = Number(process.env.BENCH_HANDOFFS ?? 200);
const SESSIONS_EACH = 200;
const IDLE_MS = 20_000;
/** Past the burst of work at launch, and the indexing that follows it. */
const SETTLE_MS = 15_000;

function withModel<Result>(measure: (setting: Setting) => Promise<Result>): Promise<Result> {
  return inSetting(async (setting) => {
    const mockModel = await agentCalled('claude').loadMockModel();
    const server = await startModelServer(mockModel, ({ news }) => ({
      say: `Done: ${news.match(/part \d+\./g)?.at(-1)}`,
    }));
    Object.assign(setting.env, mockModel.prepare({ ...setting, modelUrl: server.url }));
    return measure(setting).finally(() => server.close());
  });
}

export function launch(rounds: number): Promise<object> {
  return withModel(async (setting) => {
    const contenders = [[CLAUDE], WRAPPED, ['/usr/bin/env', 'HANDOFF_RECALL=off', ...WRAPPED]].map((command) => ({
      command,
      times: [] as number[],
    }));
    for (const { command, times } of inTurns(contenders, 3 * rounds)) {
      const probe = new Probe(command, setting, { emulated: true });
      times.push(await probe.untilShown('', PROMPT, probe.startedAt));
      await probe.end();
    }
    const [bare = 0, ours = 0, withoutTools = 0] = contenders.map(({ times }) => rounded(median(times)));
    return {
      "launch to Claude Code's prompt, ms": {
        bare,
        ours,
        ratio: rounded(ours / bare),
        'with recall off': withoutTools,
      },
    };
  });
}

/** Launch and the picker's first list, with the sessions of two agents and of all five. */
export function stores(rounds: number): Promise<object> {
  const measure = async (two: Setting, five: Setting): Promise<object> => {
    for (const { home } of [two, five]) {
      for (let number = 0; number < SESSIONS_EACH * 2; number++) writeSession(home, number, Date.now());
    }
    writeOtherStores(five.home, five.project, SESSIONS_EACH);
    const contenders = [
      { name: 'two stores', setting: two, sessions: 2 * SESSIONS_EACH },
      { name: 'five stores', setting: five, sessions: 5 * SESSIONS_EACH },
    ].map((contender) => ({
      ...contender,
      launches: [] as number[],
      lists: [] as number[],
      unindexed: [] as number[],
    }));
    const timeStart = async (command: string[], setting: Setting, shown: RegExp): Promise<number> => {
      const probe = new Probe(command, setting, { emulated: true });
      return probe.untilShown('', shown, probe.startedAt).finally(() => probe.end());
    };
    for (const { setting, unindexed } of inTurns(contenders, rounds)) {
      for (const folder of ['.cache', '.local/share/handoff-tui'])
        rmSync(join(setting.home, folder), { recursive: true, force: true, maxRetries: 5 });
      unindexed.push(await timeStart([...PRODUCT, 'sessions'], setting, /›.* [1-9]\d* of \d/));
    }
    for (const { setting } of contenders) {
      const options = { cwd: setting.project, env: setting.env, extendEnv: false, reject: false };
      await execa(process.execPath, [...PRODUCT.slice(1), 'search', 'cart'], options);
    }
    for (const { setting, sessions, launches, lists } of inTurns(contenders, 3 * rounds)) {
      launches.push(await timeStart(WRAPPED, setting, PROMPT));
      lists.push(await timeStart([...PRODUCT, 'sessions'], setting, new RegExp(`\\d of ${grouped(sessions)}\\b`)));
    }
    return Object.fromEntries(
      contenders.map(({ name, sessions, launches, lists, unindexed }) => [
        name,
        {
          sessions,
          'launch, ms': rounded(median(launches)),
          'first list, ms': rounded(median(lists)),
          'with no index, ms': rounded(median(unindexed)),
        },
      ]),
    );
  };
  return withModel((two) => withModel((five) => measure(two, five)));
}

async function type(probe: Probe, text: string): Promise<void> {
  await probe.untilShown(`\x1b[200~${text}\x1b[201~`, new RegExp(`^─.*\\n❯.${text}`, 'm'));
}

/** A turn, then /compact. The agent is ready when it has printed the command's outcome and stopped its spinner. */
async function handOff(probe: Probe, part: number): Promise<{ toReview: number; toReady: number }> {
  await type(probe, `Build part ${part}.`);
  const isIdle = (): boolean => !/esc to interrupt|Review handoff/.test(probe.text);
  await probe.time('\r', () => probe.text.includes(`Done: part ${part}.`) && isIdle());
  await type(probe, '/compact');
  const toReview = await probe.untilShown('\r', /Review handoff/);
  const compacted = new RegExp(`Done: part ${part}\\.[^]*Compacted`);
  const toReady = await probe.time('\r', () => compacted.test(probe.text) && isIdle());
  await probe.untilShown('', /delivered, /);
  return { toReview, toReady };
}

export function handoffs(): Promise<object> {
  return withModel(async (setting) => {
    const probe = new Probe(WRAPPED, setting, { emulated: true });
    await probe.untilShown('', PROMPT);
    const times = [await handOff(probe, 1)];
    await sleep(SETTLE_MS);
    const cpuBefore = cpuMilliseconds(probe.pid);
    await sleep(IDLE_MS);
    const idleShare = (cpuMilliseconds(probe.pid) - cpuBefore) / IDLE_MS;

    const memory: Record<string, number> = { 1: rounded(residentMegabytes(probe.pid)) };
    for (let part = 2; part <= HANDOFFS; part++) {
      times.push(await handOff(probe, part));
      if (part % Math.ceil(HANDOFFS / 4) === 0) memory[part] = rounded(residentMegabytes(probe.pid));
    }
    const peak = rounded(residentMegabytes(probe.pid, 'peak'));
    await probe.end();
    const spread = (each: number[]): object => ({ p50: rounded(median(each)), p90: rounded(quantile(each, 0.9)) });
    return {
      'Enter on /compact to review, ms': spread(times.map(({ toReview }) => toReview)),
      'Enter in the review to ready, ms': spread(times.map(({ toReady }) => toReady)),
      'idle CPU, %': { p50: rounded(100 * idleShare) },
      'memory after handoffs, MB': { ...memory, peak },
    };
  });
}
