// From a transcript to the handoff's text, beside the least that any other tool does: readline and JSON.parse.
// Usage: tsx bench/transcript.ts [--quick]. It needs 1 GB of disk; --quick leaves out the largest size.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { median } from './statistics.ts';
import type { Measurement } from './transcripts/contender.ts';
import { type AgentName, SCRIBES, SyntheticSession } from './transcripts/generate.ts';

const MEGABYTE = 2 ** 20;
const SEED = 1;
const SIZES = process.argv.includes('--quick') ? [20, 200] : [20, 200, 1024];
const ROUNDS = 5;
const TURNS_APPENDED = 15;

const folder = mkdtempSync(join(tmpdir(), 'handoff-bench-'));
const contender = join(folder, 'contender.mjs');

function measure(...args: string[]): Measurement {
  return JSON.parse(execFileSync(process.execPath, [contender, ...args], { encoding: 'utf8' }));
}

function compare(agent: AgentName): object[] {
  const session = new SyntheticSession(agent, SEED);
  const transcript = join(folder, `${agent}.jsonl`);
  const rows = SIZES.map((size, index) => {
    session.appendTo(transcript, (size - (SIZES[index - 1] ?? 0)) * MEGABYTE);
    // In turns, so that whatever else the machine is doing falls on both. The fastest round of each counts.
    const rounds = Array.from({ length: size > 200 ? 2 : ROUNDS }, () => ({
      ours: measure('ours', transcript),
      peer: measure('peer', transcript),
    }));
    const turns = Array.from({ length: TURNS_APPENDED }, (_, turn) => join(folder, `turn-${turn}.jsonl`));
    for (const turn of turns) writeFileSync(turn, session.nextTurn());
    const [ours = 0, peer = 0] = (['ours', 'peer'] as const).map((who) =>
      Math.min(...rounds.map((round) => round[who].milliseconds)),
    );
    return {
      agent,
      MB: size,
      'handoff, ms': Math.round(ours),
      'readline + JSON.parse, ms': Math.round(peer),
      'times as fast': Number((peer / ours).toFixed(2)),
      'by CPU time': Number(
        median(rounds.map((round) => round.peer.cpuMilliseconds / round.ours.cpuMilliseconds)).toFixed(2),
      ),
      'peak memory, MB': Math.round(Math.max(...rounds.map((round) => round.ours.peakMegabytes))),
      'one more turn, ms': Math.round(median(measure('ours', transcript, ...turns).appendMilliseconds)),
    };
  });
  rmSync(transcript);
  return rows;
}

try {
  // Bundled as the product is, so that no TypeScript loader is in the figures.
  const entry = fileURLToPath(new URL('transcripts/contender.ts', import.meta.url));
  const banner = { js: "const require = (await import('node:module')).createRequire(import.meta.url);" };
  const alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
  await build({
    entryPoints: [entry],
    outfile: contender,
    bundle: true,
    format: 'esm',
    platform: 'node',
    alias,
    banner,
  });
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  console.table((Object.keys(SCRIBES) as AgentName[]).flatMap(compare));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
