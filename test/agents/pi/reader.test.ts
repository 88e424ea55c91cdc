import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pi } from '../../../src/agents/pi/agent.ts';
import { depthOf } from '../../../src/agents/pi/transcript/branches.ts';
import { piSource } from '../../../src/agents/pi/transcript/source.ts';
import { loadSources } from '../../../src/agents/registry.ts';
import { openSession, sourceOf } from '../../../src/transcript/open-session.ts';
import { DIRECTORY, read, render, save, scratchFolder, session, trackerOf } from '../../transcript/fixtures.ts';

const START = Date.UTC(2026, 0, 5, 9);
const sources = [piSource];

/** Writes a session as pi does. Each entry follows from `leaf`. */
class Scribe {
  leaf = null;
  #count = 0;
  #lines = [{ type: 'session', version: 3, id: 'cart', timestamp: new Date(START).toISOString(), cwd: DIRECTORY }];

  entry(type, fields) {
    const id = `e${++this.#count}`;
    const place = { id, parentId: this.leaf, timestamp: new Date(START + this.#count * 1000).toISOString() };
    this.#lines.push(type.startsWith('custom') ? { type, ...fields, ...place } : { type, ...place, ...fields });
    this.leaf = id;
    return this;
  }

  message(role, fields) {
    return this.entry('message', { message: { role, timestamp: START + (this.#count + 1) * 1000, ...fields } });
  }

  prompt(content, fields) {
    return this.message('user', { content, ...fields });
  }

  reply(text, fields) {
    return this.message('assistant', { content: [{ type: 'text', text }], stopReason: 'stop', ...fields });
  }

  tool(name, input, text = '', fields = {}) {
    const id = `call${this.#count}`;
    this.message('assistant', { content: [{ type: 'toolCall', id, name, arguments: input }], stopReason: 'toolUse' });
    return this.message('toolResult', { toolCallId: id, content: [{ type: 'text', text }], ...fields });
  }

  from(leaf) {
    return Object.assign(this, { leaf });
  }

  take() {
    return this.#lines
      .splice(0)
      .map((line) => `${JSON.stringify(line)}\n`)
      .join('');
  }
}

const started = () => new Scribe().prompt('Fix the cart');
const reading = (scribe) => read(scribe, { sources });

async function eventsOf(scribe, type) {
  const events = [];
  await (await openSession(save(scribe), sources)).advance((event) => events.push(event));
  return events.filter((event) => event.type === type);
}

test('it is known from the sessions of the other agents', async () => {
  const all = await loadSources();
  expect(await sourceOf(save(started()), all)).toBe(piSource);
  for (const other of ['claude', 'codex']) expect(await piSource.owns(save(session(other).prompt('Hi')))).toBe(false);
});

test('a command is judged by its exit code, and one that never finished is not said to have failed', async () => {
  const scribe = started()
    .tool('bash', { command: 'make' }, '(no output)')
    .tool('bash', { command: 'make test' }, 'FAIL tax\n\nCommand exited with code 2', { isError: true })
    .tool('bash', { command: 'make lint' }, 'Command aborted', { isError: true })
    .message('bashExecution', { command: 'ls', output: 'a.go', exitCode: 0 })
    .message('bashExecution', { command: 'cat diary', output: 'private', exitCode: 0, excludeFromContext: true });
  expect(await eventsOf(scribe, 'command')).toMatchObject([
    { command: 'make', outcome: 'passed', output: '' },
    { command: 'make test', outcome: 'failed', exitCode: 2, output: 'FAIL tax' },
    { command: 'make lint', outcome: 'unknown' },
    { command: 'ls', outcome: 'passed', output: 'a.go' },
  ]);
});

test('files are changed by its own tools, by a script and by a subagent, but not by a call that failed', async () => {
  const bySubagent = new Scribe().tool('write', { path: 'd.go', content: 'x' }).take().trim().split('\n').slice(1);
  const nested = [
    { name: 'write', arguments: { path: 'c.go', content: 'x' }, status: 'ok' },
    { name: 'write', arguments: { path: 'never.go', content: 'x' }, status: 'error', error: 'Read-only' },
  ];
  const { of, text } = await reading(
    started()
      .tool('read', { path: 'a.go' }, 'package a')
      .tool('write', { path: '@a.go', content: 'package cart' })
      .tool('edit', { path: `${DIRECTORY}/b.go`, edits: [{ oldText: 'one()', newText: 'two()' }] })
      .tool('edit', { path: 'missing.go', oldText: 'a', newText: 'b' }, 'File not found', { isError: true })
      .tool('codemode', { code: '…' }, 'done', { nestedCalls: { calls: nested } })
      .tool('subagent', { agent: 'scout' }, 'The tax is in d.go.', {
        details: { results: [{ messages: bySubagent.map((line) => JSON.parse(line).message) }] },
      }),
  );
  expect(of('changed-file').sort()).toEqual(['a.go (updated)', 'b.go (updated)', 'c.go (added)', 'd.go (added)']);
  expect(text).toContain('+ two()');
  expect(text).toContain('The tax is in d.go.');
});

test("an extension's todos are tasks", async () => {
  const todos = [
    { text: 'Round the total', done: true },
    { text: 'Reject old codes', done: false },
  ];
  const { tasks } = await reading(started().tool('todo', { action: 'list' }, '', { details: { todos } }));
  expect(tasks).toEqual(['Reject old codes']);
});

test("the user's words are told from a skill's, and a steer from a prompt", async () => {
  const scribe = started()
    .tool('ls', {})
    .prompt('Use cents', { timestamp: START + 2500 })
    .tool('ls', {})
    .prompt('<skill name="ship" location="/s/SKILL.md">\nAlways tag it.\n</skill>\n\nto staging')
    .entry('custom_message', { customType: 'other', content: 'Machine words' })
    .prompt('After a crash');
  expect(await eventsOf(scribe, 'user-words')).toMatchObject([
    { channel: 'prompt', text: 'Fix the cart' },
    { channel: 'mid-turn', text: 'Use cents' },
    { channel: 'command', text: 'to staging', about: '/skill:ship' },
    { channel: 'prompt', text: 'After a crash' },
  ]);
});

test("a handoff arrives by our compaction, and not by being quoted in pi's own", async () => {
  const { text: summary } = render((await reading(started().reply('Fixed.'))).handoff, { id: 'abcd1234' });
  const after = async (fields) => (await reading(started().entry('compaction', { summary, ...fields }))).status;
  expect((await after({ details: { by: 'handoff-tui' } })).received).toEqual([
    { id: 'abcd1234', characters: summary.length },
  ]);
  expect(await after({})).toMatchObject({ received: [], summary });
});

test('the first version, whose entries have no ids, is read in order', async () => {
  const lines = started().reply('Fixed.').prompt('And the tax').take();
  const { of } = await reading(save(lines.replace(/"id":"e\d+","parentId":[^,]+,/g, '')));
  expect(of('message')).toEqual(['Fix the cart', 'And the tax']);
});

describe('branches', () => {
  const branched = () =>
    started()
      .reply('Fixed.')
      .prompt('Try floats')
      .tool('write', { path: 'floats.go', content: 'x' })
      .reply('Floats it is.')
      .from('e2')
      .prompt('Try cents')
      .reply('Cents it is.');
  const messagesIn = (tracker) => render(tracker.handoff({ type: 'no-repository' })).text;

  test('the newest entry decides, and what another branch changed stays changed', async () => {
    const { of } = await reading(branched());
    expect(of('message')).toEqual(['Fix the cart', 'Try cents']);
    expect(of('changed-file')).toEqual(['floats.go (added)']);
    const back = await reading(branched().from('e6').entry('custom', { customType: 'handoff-tui', data: {} }));
    expect(back.of('message')).toEqual(['Fix the cart', 'Try floats']);
  });

  test('a running conversation has what leads to its leaf, and what has followed from that since', async () => {
    const scribe = branched();
    const path = save(scribe);
    const lastMessage = { ids: ['e2'], asOf: statSync(path).size };
    appendFileSync(path, scribe.from('e2').prompt('Try pence').from('e8').prompt('Try elsewhere').take());
    const tracker = trackerOf(path, { sources });
    await tracker.catchUp(lastMessage);
    expect(new Set(messagesIn(tracker).match(/Try \w+/g))).toEqual(new Set(['Try pence']));
  });

  test('a reading that follows a session takes back the branch that is left', async () => {
    const scribe = started().reply('Fixed.').prompt('Try floats');
    const path = save(scribe);
    const tracker = trackerOf(path, { sources });
    await tracker.catchUp();
    appendFileSync(path, scribe.from('e2').prompt('Try cents').take());
    await tracker.catchUp();
    expect(new Set(messagesIn(tracker).match(/Try \w+/g))).toEqual(new Set(['Try cents']));
  });

  test('an entry that is torn shows as a gap, and hides neither the next nor those before', async () => {
    const path = save(started().reply('Fixed.').prompt('And the tax').reply('Taxed.'));
    expect(await depthOf(path, 'e4')).toBe(4);
    save(readFileSync(path, 'utf8').replace(/Fixed\..*\n/, 'Fix'), path);
    expect(await depthOf(path, 'e4')).toBe(1);
    expect((await reading(path)).of('message')).toEqual(['Fix the cart', 'And the tax']);
  });
});

test('sessions are found in its own folder and in those that the user has named', async () => {
  const HOME = scratchFolder();
  const file = (folder, id) => save(started(), join(HOME, folder, `2026-01-05T09-00-00-000Z_${id}.jsonl`));
  file('.pi/agent/sessions/--shop--', 'my_own');
  file('kept', 'by-setting');
  file('given', 'by-variable');
  save('{}\n', join(HOME, 'given/notes.jsonl'));
  save('\ufeff{"sessionDir": "~/kept"}', join(HOME, '.pi/agent/settings.json'));
  const listed = await piSource.list({ HOME, PI_CODING_AGENT_SESSION_DIR: join(HOME, 'given') });
  expect(listed.map(({ id }) => id).sort()).toEqual(['by-setting', 'by-variable', 'my_own']);
});

test.each([
  ['', true],
  ['--model list fix', true],
  ['--mode text', true],
  ['--mode rpc', false],
  ['-p fix', false],
  ['--agent-dir here install npm:x', false],
  ['--list-models', false],
])('"pi %s" opens a conversation: %s', (args, expected) => {
  expect(pi.isInteractive(args.split(' ').filter(Boolean))).toBe(expected);
});
