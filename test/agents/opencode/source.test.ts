import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { inDatabase } from '../../../src/agents/opencode/store/database.ts';
import { opencodeSource as source } from '../../../src/agents/opencode/store/source.ts';
import { put } from '../../rig/scenes.ts';
import { bash, createStore, DIRECTORY, SECRET_TABLES, text, tool } from './store.ts';

async function follow({ location }, options = {}) {
  const cursor = await source.open(location, options);
  const events = [];
  return { cursor, events, advance: () => cursor.advance((event) => events.push(event)) };
}

async function eventsOf(session, options) {
  const { events, advance } = await follow(session, options);
  await advance();
  return events;
}

const telling = (events) => events.filter(({ type }) => type !== 'usage' && type !== 'tool-call');

async function resultsOf(...parts) {
  const session = createStore().session('ses_a');
  session.step(...parts);
  return telling(await eventsOf(session));
}

const CART = `${DIRECTORY}/cart.js`;

describe('the database', () => {
  it.each(SECRET_TABLES)('refuses to read %s, directly or through a view', (table) => {
    const { path, database } = createStore();
    expect(() => inDatabase(path, (query) => query(`SELECT value FROM ${table}`))).toThrow(/prohibited/);
    database.exec(`DROP TABLE part; CREATE VIEW part AS SELECT value AS data FROM ${table}`);
    expect(() => inDatabase(path, (query) => query('SELECT data FROM part'))).toThrow(/prohibited/);
  });

  it('is never written, and gains no file when OpenCode is not running', async () => {
    const { path, folder, database, session } = createStore();
    session('ses_a').prompt('Round the totals');
    expect(() => inDatabase(path, (query) => query('DELETE FROM part'))).toThrow(/readonly/);
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    const resting = put(folder, 'resting/opencode.db', '');
    copyFileSync(path, resting);
    expect(await eventsOf({ location: `${resting}#ses_a` })).toMatchObject([{ text: 'Round the totals' }]);
    expect(readdirSync(dirname(resting))).toEqual(['opencode.db']);
    expect(readFileSync(resting).equals(readFileSync(path))).toBe(true);
  });

  it('holds no lock between readings, and opens no more files for many than for one', () => {
    const { database, session } = createStore();
    const own = session('ses_a');
    own.prompt('Round the totals');
    source.measure(own.location);
    const openFiles = readdirSync('/dev/fd').length;
    for (let count = 0; count < 50; count++) source.measure(own.location);
    expect(readdirSync('/dev/fd').length).toBeLessThanOrEqual(openFiles);
    expect(database.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy).toBe(0);
  });

  it('is seen at one moment while it is written, and without what is not committed', async () => {
    const { path, database, session } = createStore();
    const own = session('ses_a');
    own.prompt('First');
    const counts = inDatabase(path, (query) => {
      const before = query('SELECT id FROM message').length;
      own.prompt('Second');
      return [before, query('SELECT id FROM message').length];
    });
    expect(counts).toEqual([1, 1]);
    database.exec('BEGIN IMMEDIATE');
    own.prompt('Third');
    expect(await eventsOf(own)).toMatchObject([{ text: 'First' }, { text: 'Second' }]);
  });

  it('hides no other when it is damaged, and says what is wrong with it', async () => {
    const { folder, session, env } = createStore();
    session('ses_a');
    const damaged = join(folder, 'opencode-dev.db');
    writeFileSync(damaged, 'x'.repeat(5000));
    expect(await source.list(env)).toMatchObject([{ id: 'ses_a' }]);
    await expect(eventsOf({ location: `${damaged}#ses_b` })).rejects.toThrow(/not a database/);
  });
});

describe('the list', () => {
  it('has the latest first, with its title, and tells the kinds and a fork apart', async () => {
    const { session, env, path } = createStore();
    const [first, second] = [session('ses_a', { title: 'Rounding' }), session('ses_b')];
    const { created } = first.prompt('Round the totals');
    expect(await source.list(env)).toMatchObject([
      { id: 'ses_a', title: 'Rounding', location: first.location },
      { id: 'ses_b', title: undefined },
    ]);

    const fork = session('ses_c');
    fork.message({ role: 'user' }, [text('Round the totals')], created);
    const permission = JSON.stringify([{ permission: 'question', action: 'deny' }]);
    const all = [first, fork, session('ses_d', { parent: 'ses_a' }), session('ses_e', { permission })];
    expect(await Promise.all(all.map(({ location }) => source.describe(location)))).toMatchObject([
      { kind: 'main', directory: DIRECTORY, forkOf: undefined },
      { kind: 'main', forkOf: 'ses_a' },
      { kind: 'side' },
      { kind: 'headless' },
    ]);
    expect(source.measure(second.location)).toBeUndefined();
    expect(await Promise.all([first.location, `${path}#ses_gone`, path].map(source.owns))).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe('tools', () => {
  it('reads commands by their exit codes', async () => {
    const stopped = tool(
      'bash',
      { command: 'sleep 9' },
      { error: 'aborted', metadata: { interrupted: true, output: 'z' } },
    );
    const elsewhere = tool('bash', { command: 'ls', workdir: 'src' }, { output: '(no output)', metadata: { exit: 0 } });
    expect(await resultsOf(bash('npm test', 3, 'FAIL'), elsewhere, stopped)).toMatchObject([
      { type: 'command', command: 'npm test', outcome: 'failed', exitCode: 3, output: 'FAIL' },
      { outcome: 'passed', output: '', directory: `${DIRECTORY}/src` },
      { outcome: 'unknown', output: 'z' },
    ]);
  });

  it('reads edits, patches, and those that failed or were refused', async () => {
    const edit = { filePath: 'cart.js', oldString: 'a = 1', newString: 'a = 2' };
    const files = [
      { filePath: CART, movePath: `${DIRECTORY}/basket.js`, type: 'move', patch: '--- a\n+++ b\n@@ -1 +1 @@\n-x\n+y' },
    ];
    const refused = 'The user rejected permission to use this specific tool call';
    expect(
      await resultsOf(
        tool('write', { filePath: CART, content: 'a = 1' }, { metadata: { exists: false } }),
        tool('edit', edit),
        tool('apply_patch', {}, { metadata: { files } }),
        tool('apply_patch', { patchText: '*** Update File: cart.js\n' }, { error: 'no match' }),
        tool('edit', edit, { error: `${refused}.` }),
        tool('edit', edit, { error: `${refused} with the following feedback: leave it` }),
      ),
    ).toMatchObject([
      { type: 'file-change', path: CART, change: 'added' },
      { path: CART, change: 'updated', lines: '+ a = 2' },
      { path: CART, change: 'deleted' },
      { path: `${DIRECTORY}/basket.js`, change: 'added', lines: '+ y' },
      { type: 'edit-failed', path: CART, reason: 'no match' },
      { type: 'edit-failed', reason: 'refused by the user' },
      { type: 'user-words', channel: 'refusal', text: 'leave it', about: 'an edit of cart.js' },
    ]);
  });

  it('reads todos, questions, skills, passages and the tools of servers', async () => {
    const todos = ['completed', 'in_progress', 'pending', 'cancelled'].map((status) => ({ content: status, status }));
    expect(
      await resultsOf(
        tool('todowrite', { todos }),
        tool('question', { questions: [{ question: 'Which?' }] }, { metadata: { answers: [['Yen', 'Euro']] } }),
        tool('skill', { name: 'deploy' }, { output: 'Tag first.' }),
        tool('read', { filePath: CART, limit: 2 }, { output: '<content>\n7: one\n8: two\n</content>' }),
        tool('handoff_read_turns', { from: 1 }, { output: 'Turn 1' }),
      ),
    ).toMatchObject([
      { tasks: ['done', 'active', 'pending', 'deleted'].map((status) => ({ status })) },
      { type: 'question', text: 'Which?' },
      { channel: 'answer', text: 'Yen, Euro', about: 'Which?' },
      { type: 'skill', name: 'deploy' },
      { type: 'instructions', text: 'Tag first.' },
      { type: 'file-read', output: '7: one\ntwo' },
      { type: 'service-call', name: 'handoff.read_turns', input: '{"from":1}' },
    ]);
  });

  it("takes a subagent's report and edits, in the foreground or the background", async () => {
    const { session } = createStore();
    const own = session('ses_a');
    for (const id of ['ses_b', 'ses_c']) {
      const subagent = session(id, { parent: 'ses_a' });
      subagent.prompt('Not the user');
      subagent.step(tool('write', { filePath: `${id}.js`, content: 'x' }));
    }
    own.step(
      tool(
        'task',
        { description: 'Look' },
        { output: '<task_result>\nFound\n</task_result>', metadata: { sessionId: 'ses_b' } },
      ),
      tool('task', { description: 'Watch' }, { metadata: { sessionId: 'ses_c', background: true } }),
    );
    const notice =
      '<task id="ses_c" state="completed">\n<summary>Watched</summary>\n<task_result>\nCalm\n</task_result>';
    own.message({ role: 'user' }, [text(notice, { synthetic: true })]);
    expect(telling(await eventsOf(own))).toMatchObject([
      { type: 'report', from: 'Look', text: 'Found' },
      { type: 'job-start', id: 'ses_c' },
      { path: `${DIRECTORY}/ses_b.js`, isAside: true },
      { type: 'job-end', id: 'ses_c', failed: false },
      { type: 'report', text: 'Calm' },
      { path: `${DIRECTORY}/ses_c.js`, isAside: true },
    ]);
  });
});

describe('messages', () => {
  it("tells the user's words from attachments, our texts and OpenCode's repeats", async () => {
    const own = createStore().session('ses_a');
    const ours = text('Memory', { synthetic: true, metadata: { 'handoff-tui': true } });
    own.message({ role: 'user', agent: 'plan' }, [ours, text('Plan it'), text('Attached file', { synthetic: true })]);
    const step = own.begin();
    own.prompt('And be quick');
    step.end([text('Looking.'), bash('ls', 0)]);
    own.message({ role: 'user' }, [{ type: 'compaction', auto: true, overflow: true }]);
    own
      .message({ role: 'assistant', summary: true }, [])
      .end([text('Half'), text('Lost', { synthetic: true })], { error: {} });
    own
      .message({ role: 'assistant', summary: true }, [])
      .end([text('So far'), text('Supplement', { synthetic: true })]);
    own.prompt('And be quick');
    own.begin().end([text('I was')], { error: { name: 'MessageAbortedError' } });
    expect(telling(await eventsOf(own))).toMatchObject([
      { type: 'mode', mode: 'plan' },
      { type: 'injected', text: 'Memory' },
      { type: 'user-words', channel: 'prompt', text: 'Plan it' },
      { type: 'reply', final: false },
      { type: 'command' },
      { type: 'mode', mode: undefined },
      { type: 'user-words', channel: 'mid-turn', text: 'And be quick' },
      { type: 'compaction', summary: 'So far' },
      { type: 'injected', text: 'Supplement' },
      { type: 'reply', text: 'I was', final: false },
      { type: 'turn-broken', cause: 'interrupt' },
    ]);
  });

  it('gives only the stretches that are asked for, and names a row that does not parse', async () => {
    const { session, run } = createStore();
    const own = session('ses_a');
    const prompts = ['One', 'Two', 'Three'].map((words) => own.prompt(words));
    const [, from, to] = (await eventsOf(own)).map((event) => event.source.offset);
    expect(await eventsOf(own, { only: [{ from, to }] })).toMatchObject([{ text: 'Two' }]);
    run("UPDATE part SET data = '{' WHERE message_id = ?", prompts[0].id);
    const { cursor, advance } = await follow(own);
    await advance();
    expect(cursor.progress().notices).toEqual(['1 message of this session could not be read.']);
  });
});

describe('a session that is being written', () => {
  it('gives each event once, and ends as a fresh reading does, when tools finish out of order', async () => {
    const own = createStore().session('ses_a');
    own.prompt('Test it');
    const { events, advance } = await follow(own);
    const running = (command) => tool('bash', { command }, { status: 'running' });
    const said = text('Testing.', { time: { start: 1, end: 2 } });
    let step;
    const changes = [
      () => (step = own.begin(text('', { time: { start: 1 } }))),
      () => step.update(said),
      () => step.update(said, tool('bash', {}, { status: 'pending' })),
      () => step.update(said, running('slow'), running('quick')),
      () => own.prompt('Queued'),
      () => step.update(said, running('slow'), bash('quick', 0)),
      () => step.update(said, bash('slow', 1), bash('quick', 0)),
      () => step.end([said, bash('slow', 1), bash('quick', 0)]),
      () => (step = own.begin(said)),
      () => step.end([said]),
    ];
    const growths = [await advance()];
    for (const change of changes) {
      change();
      growths.push(await advance());
    }
    expect(growths).toEqual(['grew', 'none', 'none', 'grew', 'grew', 'none', 'none', 'grew', 'grew', 'none', 'grew']);
    expect(events).toEqual(await eventsOf(own));
    expect(await advance()).toBe('none');
  });

  it('has all that a step did before OpenCode was killed', async () => {
    const own = createStore().session('ses_a');
    own.begin(tool('bash', { command: 'slow' }, { status: 'running' }), bash('quick', 0));
    const { events, advance } = await follow(own);
    await advance();
    expect(events.map(({ type }) => type)).toEqual(['tool-call', 'tool-call', 'command']);
    expect(await advance()).toBe('none');
  });

  it('is rewritten by /undo, and the next prompt has a place of its own', async () => {
    const { session, run } = createStore();
    const own = session('ses_a');
    own.prompt('Keep');
    const { id } = own.prompt('Mistake');
    own.step(text('Done.'));
    const { events, advance } = await follow(own);
    await advance();
    run('UPDATE session SET revert = ?', JSON.stringify({ messageID: id }));
    expect(await advance()).toBe('rewritten');
    expect(await eventsOf(own)).toMatchObject([{ text: 'Keep' }]);

    run('DELETE FROM message WHERE id >= ?', id);
    own.prompt('Better');
    const [kept, better] = await eventsOf(own);
    expect(kept.source).toEqual(events[0].source);
    expect(better.source.offset).toBeGreaterThan(events.at(-1).source.offset);
  });

  it('is watched through its log', async () => {
    const own = createStore().session('ses_a');
    const { events, advance } = await follow(own);
    const looks = vi.fn(advance);
    const stop = source.watch(own.location, looks);
    await vi.waitUntil(() => looks.mock.calls.length > 0);
    own.prompt('Late');
    await vi.waitUntil(() => events.length > 0, 10_000).finally(stop);
    expect(events).toMatchObject([{ text: 'Late' }]);
  });
});
