import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { loadSettings } from '../../src/agents/settings.ts';
import { directories } from '../../src/platform/directories.ts';
import { maskValue, redactionStamp, unmaskValue } from '../../src/secrets/own-rules.ts';
import { redact } from '../../src/secrets/redact.ts';
import { SETTINGS_FILE } from '../../src/settings/settings-file.ts';
import { filesUnder } from '../rig/scenes.ts';
import { createWorld } from '../rig/world.ts';
import { past } from '../search/history.ts';
import { AGENTS, NO_GIT, read, render, save, session, trackerOf } from '../transcript/fixtures.ts';

const VALUE = 'Kq7mZx29Lw4v';

afterEach(() => {
  vi.unstubAllEnvs();
  for (const folder of [directories.data, directories.config]) rmSync(folder, { recursive: true, force: true });
  redactionStamp();
});

async function textOf(tracker) {
  await tracker.catchUp();
  return render(tracker.handoff(NO_GIT)).text;
}

describe.each(AGENTS)('in a session of %s', (agent) => {
  test.each([
    ['a command', (scribe) => scribe.run(`mysql -u app -p${VALUE} shop`)],
    ["a command's output", (scribe) => scribe.run('./show', { output: `DB_PW=${VALUE}` })],
    ['an edit', (scribe) => scribe.edit('.env', `DB_PW=${VALUE}`)],
  ])('a secret that %s shows is masked before and after it', async (_, show) => {
    const scribe = session(agent).prompt(`Try ${VALUE} on staging`);
    show(scribe).conclude(`I got in: ${VALUE} works.`);
    const { handoff, text } = await read(scribe);
    expect(text).toContain('Try [redacted] on staging');
    expect(JSON.stringify(handoff)).not.toContain(VALUE);
  });

  test('a secret that shows later is taken out of what has been read', async () => {
    const scribe = session(agent).prompt(`Try ${VALUE} on staging`).conclude('Where?');
    const path = save(scribe);
    const tracker = trackerOf(path);
    expect(await textOf(tracker)).toContain(VALUE);
    appendFileSync(path, scribe.run(`sshpass -p ${VALUE} ssh web`).take());
    expect(await textOf(tracker)).toContain('Try [redacted] on staging');
  });
});

test('a password that is a word is masked where it stands alone, and paths keep it', async () => {
  const { text } = await read(session().prompt('Type shopfront in src/shopfront/a.ts').run('DB_PW=shopfront ./up'));
  expect(text).toContain('Type [redacted] in src/shopfront/a.ts');
});

test('a value that is masked by hand goes from a running session, is stored only as a hash, and can come back', async () => {
  const tracker = trackerOf(save(session().prompt('Bill Acme Mining today')));
  expect(await textOf(tracker)).toContain('Acme Mining');
  maskValue(' Acme Mining ');
  expect(await textOf(tracker)).toContain('Bill [redacted] today');
  const stored = filesUnder(directories.data).map((path) => readFileSync(path, 'utf8'));
  expect(stored).toEqual([expect.not.stringMatching(/Acme|Mining/)]);
  expect(unmaskValue('Acme Mining')).toBe(true);
  expect(await textOf(tracker)).toContain('Acme Mining');
  expect(() => maskValue('abc')).toThrow('4 to 4000 characters');
});

test('the settings add patterns and exceptions, and a malformed one is passed over with a warning', () => {
  const before = redactionStamp();
  mkdirSync(directories.config, { recursive: true });
  const settings = { redactPatterns: ['/acme-\\d+/i', 'door (?<secret>\\d+)'], redactExceptions: '^FIXTURE_PW=.*' };
  writeFileSync(SETTINGS_FILE, JSON.stringify(settings));
  vi.stubEnv('HANDOFF_REDACT_PATTERNS', '(');
  expect(redactionStamp()).not.toBe(before);
  expect(redact('ACME-12 door 4411\nFIXTURE_PW=hunter2\nDB_PW=hunter3')).toBe(
    '[redacted] door [redacted]\nFIXTURE_PW=hunter2\nDB_PW=[redacted]',
  );
  expect(loadSettings().warnings).toEqual([expect.stringContaining('Ignoring HANDOFF_REDACT_PATTERNS')]);
});

test('`transcript` and `recall` mask a secret in a turn before the one that shows it', async () => {
  const world = await createWorld();
  const write = (scribe) => scribe.prompt('Now the database').run(`mysql -u app -p${VALUE} shop`).conclude('In.');
  const { id } = past(`Try ${VALUE} on staging`, { home: world.home, directory: world.project, write });
  // The second reading has the digest, and seeks to the turn.
  for (const args of [
    ['transcript', id, '--turn', '1'],
    ['recall', 'staging'],
    ['transcript', id, '--turn', '1'],
  ]) {
    expect((await world.run(args)).stdout).toContain('Try [redacted] on');
  }
});
