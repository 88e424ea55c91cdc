import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { opencode } from '../../../src/agents/opencode/agent.ts';
import { configWithPlugin } from '../../../src/agents/opencode/config.ts';
import { obstacleIn } from '../../../src/agents/opencode/hosted.ts';
import { idAt } from '../../../src/agents/opencode/ids.ts';
import { usageOf } from '../../../src/agents/opencode/link/usage.ts';

it.each([
  ['', { plugin: ['ours'] }],
  ['{"model":"a/b"}', { model: 'a/b', plugin: ['ours'] }],
  ['{ // mine\r\n "plugin": ["theirs",], }', { plugin: ['theirs', 'ours'] }],
  ['{"plugin":[]}', { plugin: ['ours'] }],
])("adds our plugin to the user's own settings %j", (own, merged) => {
  expect(parse(configWithPlugin('ours', own))).toEqual(merged);
});

it("leaves the user's placeholders for OpenCode to fill in", () => {
  const filled = configWithPlugin('ours', '{"snapshot": {env:SNAP}, "model": "{env:M}"}').replace('{env:SNAP}', 'true');
  expect(JSON.parse(filled)).toEqual({ plugin: ['ours'], snapshot: true, model: '{env:M}' });
});

it.each([
  [[], true],
  [['../shop', '-c'], true],
  [['--prompt', 'run', '--agent', 'models'], true],
  [['run', 'hello'], false],
  [['--log-level', 'INFO', 'serve'], false],
  [['-v'], false],
])('knows whether %j opens a conversation', (args, expected) => {
  expect(opencode.isInteractive(args)).toBe(expected);
});

it('names what keeps a handoff out', () => {
  expect(obstacleIn(['--pure'], {})).toMatch(/--pure/);
  expect(obstacleIn([], { OPENCODE_PURE: 'true' })).toMatch(/OPENCODE_PURE/);
  expect(obstacleIn([], { OPENCODE_DB: ':memory:' })).toMatch(/OPENCODE_DB/);
  expect(obstacleIn(['--prompt', '--pure'], { OPENCODE_PURE: '0' })).toBeUndefined();
});

it.each([
  [{}, { window: 200_000, compactsAt: 168_000 }],
  [{ input: 150_000 }, { window: 200_000, compactsAt: 130_000 }],
  [
    { input: 150_000, reserved: 5000 },
    { window: 200_000, compactsAt: 145_000 },
  ],
  [{ compactsItself: false }, { window: 200_000 }],
  [{ context: 0 }, {}],
])('knows where OpenCode compacts with %j', (limits, usage) => {
  expect(usageOf({ context: 200_000, output: 32_000, compactsItself: true, ...limits })).toEqual(usage);
});

it("makes ids that sort round OpenCode's of the same millisecond", () => {
  const [time, theirs] = [1_798_375_874_780, 'msg_2b78e20dc001zzzzzzzzzzzzzz'];
  const ids = [
    idAt('msg', time - 1),
    idAt('msg', time, 'first'),
    theirs,
    idAt('msg', time),
    idAt('msg', time + 1, 'first'),
  ];
  expect(ids.toSorted()).toEqual(ids);
  expect(ids[0]).toHaveLength(theirs.length);
});
