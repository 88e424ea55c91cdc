import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { callsIn } from '../../src/agents/codex/transcript/script.ts';
import { read, save, scratchFolder, session } from '../transcript/fixtures.ts';

const started = (meta) => session('codex', { meta }).prompt('Fix the cart');
const legacy = () => started({ history_mode: 'legacy' });
const rollout = (folder, id, day = '05') =>
  join(folder, 'sessions/2026/01', day, `rollout-2026-01-${day}T09-00-00-${id}.jsonl`);
const printed = (...texts) => ['Script completed\nOutput:\n', ...texts].map((text) => ({ type: 'input_text', text }));

test.each([
  '# AGENTS.md instructions for /shop\nmachine words',
  '<environment_context>machine words</environment_context>',
  '<user_shell_command>machine words</user_shell_command>',
])('%j is not what the user said', async (text) => {
  const reading = await read(session('codex').message('user', text).prompt('Fix the cart'));
  expect(reading.text).not.toContain('machine words');
  expect(reading.of('goal')).toEqual(['Fix the cart']);
});

test("a block of a kind that is not the user's is left out, whatever it looks like", async () => {
  const kinds = { internal_chat_message_metadata_passthrough: { content_item_kinds: ['new.kind'] } };
  expect((await read(started().message('user', 'machine words', kinds))).text).not.toContain('machine words');
});

test("an editor's wrapper is taken off the request", async () => {
  const wrapped = '# Context from the editor\n## Open tabs\n- a.go\n\n## My request for Codex:\n請統一版本';
  expect((await read(session('codex').prompt(wrapped))).of('goal')).toEqual(['請統一版本']);
});

test('a message counts once, whether it is recorded as an item, as an event or as both', async () => {
  const scribe = started().conclude('Fixed.').event({ type: 'user_message', message: 'And the tax' });
  const { status, of } = await read(scribe.event({ type: 'agent_message', message: 'The tax is fixed.' }));
  expect(status.activity).toBe(4);
  expect(of('message')).toEqual(['Fix the cart', 'And the tax']);
});

test('the oldest versions patch through the shell and wrap their output in JSON', async () => {
  const shell = (script) => ({ command: ['bash', '-lc', script] });
  const output = (text, exit_code) => JSON.stringify({ output: text, metadata: { exit_code } });
  const patch =
    "applypatch <<'P'\n*** Begin Patch\n*** Add File: a.go\n+func ParseOrder() {}\n*** Update File: b.go\n*** Move to: c.go\n*** End Patch\nP";
  const scribe = legacy().tool('shell', shell(patch), output('Success. Updated the following files:\nA a.go', 0));
  const { of } = await read(scribe.tool('shell', shell('go vet'), output('c.go:3: undefined: x', 2)));
  expect(of('changed-file')).toEqual(['c.go (added)', 'b.go (deleted)', 'a.go (added)']);
  expect(of('failure')).toEqual([
    '`go vet` failed (exit 2) in turn 1. No file has changed since. “c.go:3: undefined: x”',
  ]);
});

test('a slow command is a job until a later poll brings its exit code', async () => {
  const scribe = legacy().tool('exec_command', { cmd: 'make' }, 'Process running with session ID 7\nOutput:\n');
  const running = scribe.take();
  expect((await read(save(running))).of('job')).toEqual(['Background command 7 (running): make']);
  const polled = scribe.tool('write_stdin', { session_id: 7 }, 'Process exited with code 3\nOutput:\nno rule').take();
  const { of } = await read(save(running + polled));
  expect(of('job')).toEqual([]);
  expect(of('failure')).toEqual(['`make` failed (exit 3) in turn 1. No file has changed since. “no rule”']);
});

test("an exit code in a command's own output is not its exit code", async () => {
  const output = 'Process exited with code 0\nOutput:\nProcess exited with code 1\n';
  expect((await read(legacy().tool('exec_command', { cmd: './show-log' }, output))).of('step')).toEqual([
    '$ ./show-log -> Process exited with code 1',
  ]);
});

describe('the JavaScript harness', () => {
  test.each([
    ['double quotes', 'const r = await tools.exec_command({cmd: "echo \\"a\\"", workdir: "/x"});', ['echo "a"']],
    ['single quotes and a quoted key', "await tools.exec_command({'cmd': 'ls'})", ['ls']],
    [
      'a template with a constant',
      `const dir = "src"; tools.exec_command({cmd: \`ls \${dir} \${other}\`})`,
      [`ls src \${other}`],
    ],
    ['a sum of strings', 'await tools.exec_command({cmd: "npm " + "test"})', ['npm test']],
    ['several calls', 'await Promise.all([tools.exec_command({cmd:"a"}), tools.exec_command({cmd:`b`})])', ['a', 'b']],
    ['a call in a comment or a string', '// tools.exec_command({cmd:"a"})\ntext("tools.exec_command({})")', []],
    ['a script that does not parse', 'tools.exec_command({cmd: ', []],
  ])('reads %s', (_name, script, commands) => {
    expect(callsIn(script).map(({ argument }) => argument.cmd)).toEqual(commands);
  });

  test('claims a result only where the script printed one for each command', async () => {
    const two =
      'for (const r of [await tools.exec_command({cmd:"make a"}), await tools.exec_command({cmd:"make b"})]) text(r)';
    const scribe = legacy().tool(
      'exec',
      two,
      printed('{"exit_code":0,"output":""}', '{"exit_code":2,"output":"b broke"}'),
    );
    const { of } = await read(scribe.tool('exec', 'await tools.exec_command({cmd:"./ship"})', printed('shipped')));
    expect(of('step')).toEqual([
      '$ make a',
      '$ make b (exit 2) -> b broke',
      '$ ./ship (exit code not recorded) -> shipped',
    ]);
    expect(of('failure')).toEqual(['`make b` failed (exit 2) in turn 1. No file has changed since. “b broke”']);
  });

  test("takes a command's result from its item, though the script says it completed", async () => {
    const scribe = started();
    const id = scribe.call(
      'exec',
      'await tools.update_plan({plan:[{step:"Round",status:"in_progress"}]}); await tools.exec_command({cmd:"./ship"})',
    );
    scribe.completed({
      type: 'CommandExecution',
      id: 'exec-1',
      command: ['sh', '-c', './ship'],
      exit_code: 1,
      aggregated_output: 'no key',
    });
    const { of, tasks } = await read(scribe.answer(id, printed('no key')).conclude('Stuck.'));
    expect(of('step')).toEqual(['$ ./ship (exit 1) -> no key']);
    expect(tasks).toEqual(['Round']);
  });

  test('reports a patch that did not apply, until the file is patched', async () => {
    const script = 'await tools.apply_patch("*** Begin Patch\\n*** Update File: a.ts\\n*** End Patch")';
    const scribe = started().tool(
      'exec',
      script,
      'Script failed\nOutput:\napply_patch verification failed: no such line',
    );
    const failed = scribe.take();
    expect((await read(save(failed))).of('failure')).toEqual(['An edit of a.ts failed: “no such line”']);
    expect((await read(save(failed + scribe.edit('a.ts', 'x').take()))).of('failure')).toEqual([]);
  });
});

test('identical MCP calls collapse, and a failed one is marked', async () => {
  const call = { type: 'McpToolCall', server: 'docs', tool: 'find', arguments: { q: 'tax' }, status: 'completed' };
  const failed = { type: 'mcp_tool_call_end', invocation: { server: 'ci', tool: 'run' }, result: { Err: 'down' } };
  expect((await read(started().completed(call).completed(call).event(failed))).of('step')).toEqual([
    'Called docs.find {"q":"tax"} (×2)',
    'Called ci.run {} (failed) -> down',
  ]);
});

test('a compaction that a hook stopped is no interrupt', async () => {
  const scribe = started()
    .say('Working on it')
    .event({ type: 'task_complete' })
    .event({ type: 'task_started' })
    .interrupt();
  expect((await read(scribe)).of('state')).toEqual([]);
});

test('a rollback takes back its turns', async () => {
  const scribe = started().conclude('Fixed.').prompt('Use floats').conclude('Floats it is.');
  expect((await read(scribe.event({ type: 'thread_rolled_back', num_turns: 1 }))).text).not.toMatch(/floats/i);
});

test('a goal leads until it is complete', async () => {
  const goal = (status) => ({ type: 'thread_goal_updated', goal: { objective: 'Get CI green', status } });
  expect((await read(started().event(goal('active')))).of('goal')).toEqual(['Get CI green']);
  expect((await read(started().event(goal('active')).event(goal('complete')))).of('goal')).toEqual(['Fix the cart']);
});

describe('a fork', () => {
  const forkOf = (end) =>
    session('codex', { meta: { history_base: { thread_id: 'base', end_byte_offset: end } } }).prompt('Use cents');

  test('reads its base, from another day, up to where it left it', async () => {
    const folder = scratchFolder();
    const base = started().conclude('Fixed.');
    const shared = base.take();
    save(shared + base.prompt('Use floats').take(), rollout(folder, 'base', '04'));
    const { of, text } = await read(save(forkOf(Buffer.byteLength(shared)), rollout(folder, 'fork')));
    expect(of('message')).toEqual(['Fix the cart', 'Use cents']);
    expect(text).not.toContain('floats');
  });

  test('says so when its base is gone', async () => {
    const { status } = await read(save(forkOf(100), rollout(scratchFolder(), 'fork')));
    expect(status.notices).toEqual([expect.stringContaining('continues a transcript that is gone')]);
  });
});

test("a subagent is a job, and its edits are the parent's", async () => {
  const folder = scratchFolder();
  save(
    session('codex', { meta: { thread_source: 'subagent' } })
      .prompt('A brief')
      .edit('tax.ts', 'x'),
    rollout(folder, 'child'),
  );
  const parent = started().completed({
    type: 'SubAgentActivity',
    kind: 'started',
    agent_thread_id: 'child',
    agent_path: '/root/tax',
  });
  const { of } = await read(save(parent, rollout(folder, 'parent')));
  expect(of('job')).toEqual(['Subagent /root/tax (running): thread child']);
  expect(of('changed-file')).toEqual(['tax.ts (updated)']);
});

test('in a forked subagent, the first session_meta is its own and the later "user" is its parent', async () => {
  const scribe = session('codex', { sessionId: 'child', meta: { forked_from_id: 'parent', source: { subagent: {} } } });
  scribe
    .record('session_meta', { id: 'parent' })
    .prompt('Fix the cart')
    .tool('spawn_agent', { message: 'Review it' }, '{}');
  const { handoff, text } = await read(scribe.prompt('Review it').conclude('No findings.').prompt('Review again'));
  expect(handoff.origin.sessionId).toBe('child');
  expect(text).toContain('Fix the cart');
  expect(text).not.toContain('Review');
});

test('a read window keeps the two ends of a rollout, and says what it passed over', async () => {
  const scribe = started().conclude('Fixed.');
  for (let turn = 0; turn < 30; turn++) scribe.prompt(`Request ${turn}`).conclude('Done.');
  const path = save(scribe);
  const { of, text, status } = await read(path, {
    options: { headLines: 6, tailBytes: Math.floor(statSync(path).size / 10) },
  });
  expect([...of('opening'), ...of('goal')]).toEqual(['Fix the cart (turn 1)', 'Request 29']);
  expect(text).not.toContain('Request 15');
  expect(status.notices).toEqual([expect.stringMatching(/^Passed over [\d,]+ bytes/)]);
});

describe('a background command', () => {
  const running = (cmd) =>
    legacy().tool('exec_command', { cmd }, 'Process running with session ID 7\nOutput:\n').conclude('Started.');
  const hoursLater = (scribe) => {
    const early = scribe.take();
    for (const name of 'abc') scribe.prompt(`Change ${name}.ts`).conclude('Done.');
    return save(early + scribe.take().replaceAll('T09:', 'T14:'));
  };

  test('outlives a repeated session_meta, but not a poll that does not know it', async () => {
    expect((await read(running('npm run dev').record('session_meta', { id: 'again' }))).of('job')).toHaveLength(1);
    const polled = running('npm run dev').tool(
      'write_stdin',
      { session_id: 7 },
      'write_stdin failed: Unknown process id 7',
    );
    expect((await read(polled)).of('job')).toEqual([]);
  });

  test('that ends by itself is over hours and turns later, and a server is not', async () => {
    expect((await read(hoursLater(running('pip install -r base.txt')))).of('job')).toEqual([]);
    expect((await read(hoursLater(running('npm run dev')))).of('job')).toHaveLength(1);
  });
});

test("the desktop app's envelopes are not the user's words, but an answer in one is", async () => {
  const scribe = session('codex')
    .prompt('# Files mentioned by the user:\n## a.png\n\n## My request:\nCentre the banner')
    .conclude('Which one?');
  scribe.prompt(
    '<send_user_message_question_reply>[{"question":"Which one?","answer":"The top"}]</send_user_message_question_reply>',
  );
  const { of } = await read(
    scribe.conclude('Done.').prompt('<heartbeat><instructions>Never reply.</instructions></heartbeat>'),
  );
  expect(of('message')).toEqual(['Centre the banner', 'The top (answering “Which one?”)']);
  expect([of('rule'), of('step')]).toEqual([[], ['A schedule woke the agent: “Never reply.”']]);
});
