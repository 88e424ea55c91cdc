import { chmodSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { createSandbox, type Sandbox } from '../../src/cli/demo/sandbox.ts';
import { SyntheticSession } from '../transcripts/generate.ts';

export const PRODUCT = [process.execPath, resolve('dist/bin.cjs')];

export interface Setting extends Sandbox {
  /** The synthetic agent, as an executable. */
  agent: string;
  agentPid(): number;
}

/** Runs `measure` in a throwaway home and project. */
export async function inSetting<Result>(measure: (setting: Setting) => Promise<Result>): Promise<Result> {
  const sandbox = await createSandbox({ 'src/cart.js': 'exports.total = () => 0;\n' });
  const agent = join(sandbox.root, 'agent.mjs');
  await build({
    entryPoints: ['bench/terminal/synthetic-agent.ts'],
    ...{ outfile: agent, bundle: true, platform: 'node', format: 'esm', banner: { js: `#!${process.execPath}` } },
  });
  chmodSync(agent, 0o755);
  Object.assign(sandbox.env, { COLORTERM: 'truecolor', HANDOFF_DRAFT: 'off' });
  const agentPid = (): number => Number(readFileSync(join(sandbox.env.TMPDIR ?? '', 'agent-pid'), 'utf8'));
  try {
    return await measure({ ...sandbox, agent, agentPid });
  } finally {
    sandbox.remove();
  }
}

/** Gives the synthetic agent a transcript for the pane to follow, and returns a way to add a turn to it. */
export function giveTranscript({ root, project, env }: Setting, bytes: number): () => void {
  const session = new SyntheticSession('claude', 1, { directory: project });
  const path = join(root, `${session.sessionId}.jsonl`);
  session.appendTo(path, bytes);
  Object.assign(env, { BENCH_TRANSCRIPT: path, BENCH_SESSION: session.sessionId });
  return () => session.appendTo(path, 1);
}
