// Calls the installed hook commands as an agent does, on a transcript that the real agent wrote.
import { appendFileSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { countHandoffs, expectOneWholeHandoff, filesUnder, REQUEST } from '../rig/scenes.ts';
import { CLI, createWorld } from '../rig/world.ts';

async function installed() {
  const world = await createWorld();
  await world.run(['-p', REQUEST]);
  const { sessionId, transcript } = JSON.parse((await world.run(['build', '--json'])).stdout).origin;
  await world.run(['hooks', 'install', '--agent', 'claude']);
  const { hooks } = JSON.parse(readFileSync(join(world.home, '.claude/settings.json'), 'utf8'));

  async function call(event, fields = {}, env = {}) {
    const payload = { hook_event_name: event, session_id: sessionId, transcript_path: transcript, cwd: world.project };
    const input = typeof fields === 'string' ? fields : JSON.stringify({ ...payload, ...fields });
    const group = hooks[event].find(({ matcher }) => !matcher || matcher.includes(fields.source));
    const options = { input, env: { ...world.env, ...env }, extendEnv: false, cwd: world.project };
    const { stdout, stderr } = await execa('sh', ['-c', group.hooks[0].command], options);
    expect(stderr).toBe('');
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  }
  const compact = async (env) => {
    await call('PreCompact', { trigger: 'auto' }, env);
    return call('SessionStart', { source: 'compact' }, env);
  };
  const clear = (fields, env) =>
    call('SessionStart', { source: 'clear', session_id: 'next', transcript_path: '/none', ...fields }, env);
  return { world, call, compact, clear, sessionId, transcript, log: async () => (await world.run(['check'])).stdout };
}

describe('an installed hook', () => {
  it('delivers once when twenty race', async () => {
    const { call } = await installed();
    await call('PreCompact', { trigger: 'auto' });
    const answers = await Promise.all(Array.from({ length: 20 }, () => call('SessionStart', { source: 'compact' })));
    expectOneWholeHandoff(answers.join('\n'));
  });

  it.each([
    ['is empty', ''],
    ['names where it no longer is', '/moved/away.jsonl'],
  ])("finds the transcript by the session's id when its path %s", async (_how, transcript_path) => {
    const { call } = await installed();
    await call('PreCompact', { trigger: 'auto', transcript_path });
    expect(await call('SessionStart', { source: 'compact', transcript_path })).toContain(REQUEST);
  });

  it('writes the handoff at PostCompact where PreCompact did not fire, and delivers at the next call of any kind', async () => {
    const { world, call, sessionId } = await installed();
    await call('PostCompact', { trigger: 'auto' });
    const latest = JSON.parse(readFileSync(join(world.home, '.agents/handoff/latest-handoff.json'), 'utf8'));
    expect(latest).toMatchObject({ trigger: 'auto', session_id: sessionId, cwd: world.project });
    expect(readFileSync(latest.handoff_file, 'utf8')).toContain(REQUEST);
    expectOneWholeHandoff(await call('UserPromptSubmit', { prompt: 'go on' }));
    expect(await call('SessionStart', { source: 'compact' })).toBe('');
  });

  it('tries again, once, when the model has replied without the handoff', LONG, async () => {
    const { world, call, compact } = await installed();
    const lost = await compact();
    await call('PostCompact', { trigger: 'auto' });
    expect(await call('UserPromptSubmit', { prompt: 'too soon to tell' })).toBe('');
    await world.run(['-p', '--continue', '--settings', '{"disableAllHooks":true}', 'More']);
    expect(await call('UserPromptSubmit', { prompt: 'go on' })).toBe(lost);
    expect(await call('UserPromptSubmit', { prompt: 'go on' })).toBe('');
  });

  it("is silent for a subagent and Codex's review thread", async () => {
    const { world, call, sessionId, transcript } = await installed();
    await call('PreCompact', { agent_id: 'a1' });
    const reviewer = { hook_event_name: 'PreCompact', session_id: sessionId, transcript_path: transcript };
    const input = JSON.stringify({ ...reviewer, cwd: world.project, model: 'codex-auto-review' });
    await execa(CLI, ['hooks', 'run', 'codex'], { input, env: world.env, extendEnv: false });
    expect(await call('SessionStart', { source: 'compact' })).toBe('');
    expect(filesUnder(join(world.home, '.agents/handoff/Handoffs'))).toEqual([]);
  });

  it('serves Claude Code on a model that has "review" in its name', LONG, async () => {
    const { call } = await installed();
    await call('PreCompact', { trigger: 'auto' });
    expectOneWholeHandoff(await call('SessionStart', { source: 'compact', model: 'code-review' }));
  });

  it(
    "falls back on another process's session only in this directory, while it is recent and no longer running",
    LONG,
    async () => {
      const { world, call, clear, transcript, sessionId } = await installed();
      await call('SessionStart', { source: 'resume' });
      const path = join(world.data, `state/threads/${sessionId}.json`);
      writeFileSync(
        path,
        JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), process: { pid: process.ppid, shared: false } }),
      );
      expect(await clear({ session_id: 'while-it-runs' })).toBe('');
      await call('SessionEnd', { reason: 'other' });
      expect(await clear({ session_id: 'elsewhere', cwd: world.root })).toBe('');
      const earlier = new Date(Date.now() - 120_000);
      utimesSync(transcript, earlier, earlier);
      expect(await clear({ session_id: 'late' }, { HANDOFF_LATEST_MAX_AGE_SEC: '60' })).toBe('');
      expectOneWholeHandoff(await clear({ session_id: 'in-time' }));
      expect(await clear({ session_id: 'second' })).toBe('');
    },
  );

  it('leaves a large transcript at SessionEnd to the next start in that directory', LONG, async () => {
    const { world, call, transcript } = await installed();
    const rolling = () => filesUnder(join(world.home, '.agents/handoff/Handoffs'));
    appendFileSync(transcript, '\n'.repeat(3 * 2 ** 20));
    await call('SessionEnd', { reason: 'clear' });
    expect(rolling()).toEqual([]);
    await call('SessionStart', { source: 'startup', session_id: 'next' });
    expect(readFileSync(rolling()[0], 'utf8')).toContain(REQUEST);
  });

  it('keeps a session findable after the agent has deleted its transcript', LONG, async () => {
    const { world, call, transcript, sessionId } = await installed();
    await call('SessionEnd', { reason: 'other' }, { HANDOFF_MEMORY: 'off' });
    rmSync(transcript);
    expect((await world.run(['search', 'floats', 'kind:session'])).stdout).toContain(sessionId);
  });

  it('survives garbage and a corrupt state file, and says so where check shows it', LONG, async () => {
    const { world, call, compact, sessionId, log } = await installed();
    for (const garbage of ['', '\0\xff{', '[]', '{"session_id":5}']) expect(await call('PreCompact', garbage)).toBe('');
    await call('SessionStart', { source: 'resume' });
    writeFileSync(join(world.data, `state/threads/${sessionId}.json`), '{"version":1,"par');
    expectOneWholeHandoff(await compact());
    expect(await log()).toMatch(/input is not a hook's payload[\s\S]*was corrupt/);
  });

  it('still delivers when the disk of the root is full', LONG, async (context) => {
    const { world, compact, log } = await installed();
    const HANDOFF_ROOT = join(world.root, 'small');
    const mounted = await execa('sh', ['-c', 'mkdir "$0" && mount -t tmpfs -o size=4k none "$0"', HANDOFF_ROOT], {
      reject: false,
    });
    if (mounted.failed) context.skip('this system lets us mount no small file system');
    try {
      writeFileSync(join(HANDOFF_ROOT, 'filler'), 'x'.repeat(4096));
      expectOneWholeHandoff(await compact({ HANDOFF_ROOT }));
      expect(await log()).toContain('the disk is full');
    } finally {
      await execa('umount', [HANDOFF_ROOT]);
    }
  });

  it('finds a package that has moved, and does no harm once it is gone', LONG, async () => {
    const { world, compact } = await installed();
    const launcher = join(world.data, 'handoff-tui-hook.sh');
    writeFileSync(launcher, readFileSync(launcher, 'utf8').replace('hook.cjs', 'moved.cjs'));
    expect(await compact()).toBe('');
    symlinkSync(CLI, join(world.root, 'handoff-tui'));
    expect(countHandoffs(await compact({ PATH: `${world.root}:${world.env.PATH}` }))).toBe(1);
    rmSync(launcher);
    expect(await compact()).toBe('');
  });

  it('keeps its state where CODEX_HANDOVER_STATE_DIR says', LONG, async () => {
    const { world, compact, sessionId } = await installed();
    expectOneWholeHandoff(await compact({ CODEX_HANDOVER_STATE_DIR: join(world.root, 'state') }));
    expect(filesUnder(join(world.root, 'state'))).toContain(
      join(world.root, `state/handoff-tui/threads/${sessionId}.json`),
    );
  });
});
