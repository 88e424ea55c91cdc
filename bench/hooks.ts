// What installed hooks cost an agent, beside an empty Node process, interleaved in one run.
import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createSandbox } from '../src/cli/demo/sandbox.ts';
import { median } from './statistics.ts';

const ROUNDS = 100;
const LARGE_TRANSCRIPT_BYTES = 500 * 2 ** 20;

const { home, project, root, env, remove } = await createSandbox({ 'README.md': '# Shop\n' });
spawnSync(process.execPath, [resolve('dist/bin.cjs'), 'hooks', 'install', '--agent', 'claude'], { env });
const { hooks } = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8'));

function transcriptOf(name: string, bytes: number): string {
  const path = join(root, `${name}.jsonl`);
  for (let batch = 0; (statSync(path, { throwIfNoEntry: false })?.size ?? 0) < bytes; batch++) {
    const records = Array.from({ length: 200 }, (_, index) => {
      const role = index % 2 === 0 ? 'user' : 'assistant';
      const content = [{ type: 'text', text: `Step ${batch}.${index} of the checkout. `.repeat(40) }];
      return JSON.stringify({
        type: role,
        uuid: `${batch}-${index}`,
        sessionId: name,
        cwd: project,
        message: { role, content },
      });
    });
    appendFileSync(path, `${records.join('\n')}\n`);
  }
  return path;
}

interface Contender {
  command: string;
  input: string;
  rounds?: number;
}

function hook(event: string, fields: object, rounds?: number): Contender {
  const payload = { hook_event_name: event, session_id: 'bench', transcript_path: join(root, 'none'), cwd: project };
  return { command: hooks[event][0].hooks[0].command, input: JSON.stringify({ ...payload, ...fields }), rounds };
}

const ended = (name: string, bytes: number): Contender =>
  hook('SessionEnd', { reason: 'clear', session_id: name, cwd: root, transcript_path: transcriptOf(name, bytes) }, 5);

const contenders: Record<string, Contender> = {
  "node -e ''": { command: `'${process.execPath}' -e ''`, input: '' },
  'a hook with nothing to do': hook('PreCompact', { trigger: 'auto', agent_id: 'subagent' }),
  'a prompt or tool call with nothing due': hook('UserPromptSubmit', { prompt: 'go on' }),
  'SessionStart of a new session': hook('SessionStart', { source: 'startup' }, 20),
  'SessionEnd, the largest transcript that it reads': ended('small', 1.7 * 2 ** 20),
  'SessionEnd, 500 MB transcript': ended('large', LARGE_TRANSCRIPT_BYTES),
};

const times = new Map<string, number[]>(Object.keys(contenders).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, { command, input, rounds = ROUNDS }] of Object.entries(contenders)) {
    if (round >= rounds) continue;
    const start = performance.now();
    const { status } = spawnSync('sh', ['-c', command], { input, env, cwd: project });
    if (status !== 0) throw new Error(`${name} exited with ${status}`);
    times.get(name)?.push(performance.now() - start);
  }
}
remove();

const medians = [...times].map(([name, each]) => ({ name, ms: median(each) }));
const peer = medians[0]?.ms ?? 1;
console.table(
  Object.fromEntries(
    medians.map(({ name, ms }) => [name, { 'median ms': +ms.toFixed(1), ratio: +(ms / peer).toFixed(2) }]),
  ),
);
