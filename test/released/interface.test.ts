// commands.json, settings.json and keys.json are what release 87efab9 listed. More may be added; none may go.
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fire, recordingAgent, released, transcriptOf, upgradedWorld } from './release.ts';

const [STRING, NUMBER, BOOLEAN] = [String, Number, Boolean].map((type) => expect.any(type));

describe('commands', () => {
  test('every command takes the operands and flags that it took', async () => {
    const world = await upgradedWorld([]);
    // What a value is called may change, but not whether it is needed.
    const shapeOf = (word) => word.replace(/(?<=[<[])[\w-]+/, '').replace(/ [A-Z]+$/, ' <>');
    for (const [command, { operands, flags }] of Object.entries(released('commands'))) {
      const { stdout, exitCode } = await world.run([...command.split(' ').filter(Boolean), '--help']);
      const [usage] = stdout.split('\n');
      expect([exitCode, usage]).toEqual([0, expect.stringContaining(`Usage: handoff-tui ${command}`)]);
      const listed = stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+(?: [<[]\S+| [A-Z]+\b)?/gm);
      expect(listed.map(shapeOf), command).toEqual(expect.arrayContaining(flags.map(shapeOf)));
      const taken = (usage.match(/(?<= )[<[](?!options|command\])\S+/g) ?? []).slice(0, operands.length);
      expect(taken.map(shapeOf), command).toEqual(operands.map(shapeOf));
    }
  });

  test.each([
    ['claude', []],
    ['claude', ['claude']],
    ['codex', ['codex']],
  ])('%s, named as %j, gets all but our own flags, and its exit code is ours', async (agent, name) => {
    const world = await upgradedWorld([]);
    const { path, args } = recordingAgent(world, agent);
    const ours = ['--no-rewrite', `--${agent}-bin`, path, '--budget', '5000', '--draft', '--quiet', '--budget=6000'];
    const { exitCode } = await world.run([...name, '--model', 'small', ...ours, 'Hello']);
    expect([exitCode, args()]).toEqual([7, ['--model', 'small', 'Hello']]);
  });

  test.each([
    [0, '--version'],
    [0, 'completion bash'],
    [0, 'completion zsh'],
    [0, 'completion fish'],
    [0, 'search nothing'],
    [1, 'build no-such-session'],
    [1, 'pickup no-such-bundle'],
    [1, 'sessions --forget no-such-session'],
    [2, 'build --no-such-flag'],
    [2, 'search --limit 0'],
    [2, 'settings budget many'],
    [2, '--budget'],
  ])('the exit code is %i for "%s", and an error goes to standard error', async (code, line) => {
    const { exitCode, stdout, stderr } = await (await upgradedWorld([])).run(line.split(' '));
    expect(exitCode).toBe(code);
    if (code !== 0) expect([stdout, stderr]).toEqual(['', expect.stringMatching(/\S/)]);
  });
});

describe('JSON', () => {
  test('build prints the same fields, and the same ids for tasks, rules and failures', async () => {
    const world = await upgradedWorld(['cut-short']);
    const transcript = transcriptOf(world, 'c0ffee01');
    const built = JSON.parse((await world.run(['build', transcript, '--json', '--budget', '5000'])).stdout);
    const origin = {
      machine: STRING,
      agent: 'Claude Code',
      sessionId: 'c0ffee01',
      directory: world.project,
      transcript,
    };
    expect(built).toMatchObject({ version: 1, origin, text: STRING, overBudget: false });
    for (const item of built.items) {
      expect(item).toMatchObject({ id: STRING, kind: STRING, text: STRING, pinned: BOOLEAN, edited: BOOLEAN });
      expect(`${item.section} ${item.fate}`).toMatch(/^[A-E] (whole|shortened|left-out)$/);
    }
    const before = JSON.parse(released('stored/digest')['{{data}}/digests/claude/c0ffee01.json.gz']).handoff.items;
    const lasting = before.filter(({ kind }) => ['task', 'rule', 'failure'].includes(kind));
    expect(lasting).toHaveLength(5);
    for (const { id, section, kind } of lasting) {
      const source = { transcript, offset: NUMBER };
      expect(
        built.items.find((item) => item.id === id),
        id,
      ).toMatchObject({ section, kind, origin: 'extracted', source });
    }
  });

  test('the id of the opening request still names that message', async () => {
    const world = await upgradedWorld(['cut-short']);
    const { items } = JSON.parse((await world.run(['build', transcriptOf(world, 'c0ffee01'), '--json'])).stdout);
    // It was the goal's. The goal is now the work in hand, which moves on from one message to the next.
    const goal = items.find(({ kind }) => kind === 'goal');
    expect(items.find(({ id }) => id === 'message-d25c868ef2df')).toMatchObject({
      text: goal.text,
      source: goal.source,
    });
  });

  test('search prints the same fields', async () => {
    const world = await upgradedWorld(['exclusions']);
    const { stdout } = await world.run(['search', 'lanterns', 'project:garden', '--json', '--limit', '1']);
    expect(JSON.parse(stdout)).toMatchObject([
      {
        ...{ id: '1ac1ded1', kind: 'session', agent: 'claude', cwd: '/home/dev/garden', branch: 'main' },
        ...{ title: 'Count the lanterns.', snippet: STRING, path: world.stored(/1ac1ded1/).path },
        updatedAt: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
      },
    ]);
  });
});

describe('settings', () => {
  /** Their defaults have been raised since. */
  const RAISED = ['budget', 'maxUserMessages', 'maxAssistantChars'];

  async function settingsWorld(stored = []) {
    const world = await upgradedWorld(stored);
    async function list(env) {
      const unset = { HANDOFF_DRAFT: undefined, HANDOFF_AGENT_ID: undefined };
      const { stdout, stderr } = await world.run(['settings'], { env: { ...unset, ...env } });
      expect(stderr).toBe('');
      return Object.fromEntries(stdout.split('\n').map((line) => /^(\w+) +(.*?) {2}\(.*\)$/.exec(line).slice(1, 3)));
    }
    return { list, settings: Object.entries(released('settings', world)) };
  }
  const by = (settings, entryOf) => Object.fromEntries(settings.map(([name, setting]) => entryOf(name, setting)));

  test('every setting keeps its default', async () => {
    const { list, settings } = await settingsWorld();
    const fixed = settings.filter(([name, setting]) => 'default' in setting && !RAISED.includes(name));
    expect(await list()).toMatchObject(by(fixed, (name, setting) => [name, setting.default]));
  });

  test('config.json gives every setting its value', async () => {
    const { list, settings } = await settingsWorld(['config']);
    expect(await list()).toMatchObject(by(settings, (name, { accepts }) => [name, accepts[0].shown]));
  });

  test('every variable takes the values that it took', async () => {
    const { list, settings } = await settingsWorld();
    const rounds = [...[0, 1, 2, 3, 4].map((value) => [0, value]), [1, 0]];
    for (const [variable, value] of rounds) {
      const some = settings.filter(([, { variables, accepts }]) => variables[variable] && accepts[value]);
      const env = by(some, (_, { variables, accepts }) => [variables[variable], accepts[value].given]);
      expect(await list(env)).toMatchObject(by(some, (name, { accepts }) => [name, accepts[value].shown]));
    }
  });

  test('one setting is got, set and unset by name, and the others in the file stay', async () => {
    const world = await upgradedWorld(['config']);
    const { path, text } = world.stored(/config\.json/);
    expect((await world.run(['settings', 'paneWidth'])).stdout).toBe('50');
    await world.run(['settings', 'review', 'never']);
    await world.run(['settings', 'route', '--unset']);
    expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ ...JSON.parse(text), review: 'never', route: undefined });
  });

  test('CODEX_HANDOVER_STATE_DIR moves the state for the launcher and the hooks alike', async () => {
    const world = await upgradedWorld(['installed', 'compacting-claude']);
    world.env.CODEX_HANDOVER_STATE_DIR = join(world.root, 'moved');
    mkdirSync(join(world.root, 'moved'));
    renameSync(join(world.data, 'state'), join(world.root, 'moved/handoff-tui'));
    const { context } = await fire(world, 'claude', { id: 'c0ffee01', event: 'SessionStart', source: 'compact' });
    expect(context).toContain('Reject expired cards');
    expect(existsSync(join(world.data, 'state'))).toBe(false);
  });
});

// Another test holds the manual's tables to the code.
test.each(Object.entries(released('keys')))('every key of the %s does what it did', (table, keys) => {
  const manual = ['usage', 'picker'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join('\n');
  const [rows] = manual.split(`<!-- table: ${table} -->\n`)[1].split('\n\n');
  const bound = [...rows.matchAll(/^\| (`.*`) \| (.*) \|$/gm)].flatMap(([, names, does]) =>
    names.split(' ').map((name) => [name.slice(1, -1), does]),
  );
  // The draft is now called the brief, and an item's source is shown in the reader.
  const reworded = table === 'review' && {
    d: "ask the agent's model for the brief",
    s: 'read the conversation at the item',
  };
  expect(Object.fromEntries(bound)).toMatchObject({ ...keys, ...reworded });
});
