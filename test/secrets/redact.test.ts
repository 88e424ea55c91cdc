import { expect, test } from 'vitest';
import { redact } from '../../src/secrets/redact.ts';
import { openSession } from '../../src/transcript/open-session.ts';
import { AGENTS, read, render, SOURCES, save, session } from '../transcript/fixtures.ts';

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = 'q7Zx9Lm2Vb4Nc8Rt6Yw1Hk3Jd5Fs0GpAe';
const PRIVATE_KEY = ['-----BEGIN RSA PRIVATE', `KEY-----\n${RANDOM}\n${RANDOM}\n-----END RSA PRIVATE KEY-----`].join(
  ' ',
);

test.each([
  ...[
    'sk-ant-api03-',
    'sk-proj-',
    'sk-',
    'ghp_',
    'github_pat_',
    'glpat-',
    'xoxb-',
    'sk_live_',
    'npm_',
    'hf_',
    'AIza',
    'gAAAA',
  ].map((prefix) => [`use ${prefix}${RANDOM} here`, 'use [redacted] here']),
  [`AKIA${'A1'.repeat(8)}`, '[redacted]'],
  [`eyJ${RANDOM}.${RANDOM}.${RANDOM}`, '[redacted]'],
  [`a\n${PRIVATE_KEY}\nb`, 'a\n[redacted]\nb'],
  [PRIVATE_KEY.slice(0, 90), '[redacted]'],
  ['postgres://app:p4ss@word@db.local/shop', 'postgres://app:[redacted]@db.local/shop'],
  ['-H "Authorization: Bearer abc.def"', '-H "Authorization: Bearer [redacted]"'],
  ['token: API_KEY=abc', 'token: API_KEY=[redacted]'],
  ['export DB_PASSWORD=hunter', 'export DB_PASSWORD=[redacted]'],
  ['STRIPE_KEY="two words"', 'STRIPE_KEY="[redacted]"'],
  [`SIGNING=${RANDOM}`, 'SIGNING=[redacted]'],
  ['{"password": "hunter"}', '{"password": "[redacted]"}'],
  ['the password is hunter22.', 'the password is [redacted].'],
  ['curl -u me:hunter https://x.test', 'curl -u me:[redacted] https://x.test'],
])('%j loses its secret', (text, expected) => {
  expect(redact(text)).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

test.each([
  'risk-assessment-pipeline-for-new-customers.ts',
  'task-management-for-the-whole-team-and-more',
  'commit 259436a034b10d806d2f3929b886d8e6898c7a4f and SHA=259436a034b10d806d2f3929b886d8e6898c7a4f',
  '01a2abbc-962f-72f2-80d1-24b98a74f21c',
  'npm i @types/node git@github.com:shop/cart.git http://localhost:3000/@vite/client',
  'token: string; const apiKey = config.apiKey; MAX_TOKENS=4096 API_KEY=$API_KEY',
  'The token is expired and the password is required.',
])('%j stays', (text) => {
  expect(redact(text)).toBe(text);
});

test.each(AGENTS)('in %s, no secret and no control sequence gets into a handoff by any way', async (agent) => {
  const payload = `\x1b]52;c;x\x07\x1b[201~ ghp_${RANDOM.slice(0, 9)}\x1b[0m${RANDOM.slice(9)} and ${PRIVATE_KEY}`;
  const scribe = session(agent)
    .prompt(`Never print ${payload}`)
    .todos([{ text: payload, status: 'pending' }]);
  scribe.run(`./deploy ${payload}`, { exitCode: 1, output: `error ${payload}` }).run(`rg ghp_${RANDOM}`);
  scribe
    .edit('a.ts', 'const password = "CorrectHorseBattery"')
    .conclude(`I chose ${payload} because. Next, I'll use ${payload}`);
  // Long enough that the text is cut, wherever that falls.
  for (let pad = 0; pad < 40; pad += 7)
    scribe
      .prompt(`${'word '.repeat(40 + pad)}${payload}`)
      .say(`${'word '.repeat(890 + pad)}${payload} ${'more '.repeat(400)}`);
  const { handoff, text } = await read(scribe);
  const everything = JSON.stringify(handoff) + text;
  for (const piece of [RANDOM.slice(0, 6), RANDOM.slice(-6), 'CorrectHorse', '\x1b', '\\u001b', '\x07'])
    expect(everything).not.toContain(piece);
  expect(text).toContain('Never print');
});

test.each(AGENTS)('in %s, every event has left its secrets behind before anything hears of it', async (agent) => {
  const secret = `ghp_${RANDOM}`;
  const scribe = session(agent)
    .prompt(`Use ${secret}`)
    .todos([{ text: secret, status: 'pending' }]);
  scribe
    .run(`./deploy ${secret}`, { output: `${'line\n'.repeat(900)}${secret}` })
    .edit('a.ts', secret)
    .conclude(secret);
  const events = [];
  await (await openSession(save(scribe), SOURCES)).advance((event) => events.push(JSON.stringify(event)));
  expect(events.join()).not.toContain(RANDOM);
  expect(events.filter((event) => event.includes('[redacted]')).length).toBeGreaterThan(4);
});

test('a handoff counts as whole though redaction shortens it on its way back', async () => {
  const { handoff } = await read(session().prompt('Use PLACE here'));
  const text = render(handoff, { id: '0badf00d' }).text.replaceAll('PLACE', `ghp_${RANDOM}`);
  expect((await read(session().inject(text))).status.received).toEqual([{ id: '0badf00d', characters: text.length }]);
});
