import { appendFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SyntheticSession } from '../../bench/transcripts/generate.ts';
import { MAX_LINE_BYTES } from '../../src/transcript/jsonl/line-splitter.ts';
import { TranscriptTail } from '../../src/transcript/jsonl/transcript-tail.ts';
import { openSession } from '../../src/transcript/open-session.ts';
import { longIf } from '../rig/long.ts';
import {
  AGENTS,
  contentOf,
  FORMATS,
  NO_GIT,
  read,
  SOURCES,
  save,
  scratchFolder,
  session,
  trackerOf,
} from './fixtures.ts';

const LIVE = { agent: 'claude', sessionId: 's', directory: '/home/dev/shop' };

function generated(agent, seed, turns = 5) {
  const synthetic = new SyntheticSession(agent, seed);
  return Array.from({ length: turns }, () => synthetic.nextTurn(0.1)).join('');
}

/** A zstd frame of stored blocks, which needs no compressor. */
function zstd(bytes) {
  const blocks = [];
  for (let start = 0; start < bytes.length; start += 1000) {
    const block = bytes.subarray(start, start + 1000);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(start + 1000 >= bytes.length), 0, 3);
    blocks.push(header, block);
  }
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38]), ...blocks]);
}

async function eventsAt({ transcript, offset }) {
  const events = [];
  const opened = await openSession(transcript, SOURCES, { only: [{ from: offset, to: offset + 1 }] });
  await opened.advance((event) => events.push(event));
  return events;
}

async function eventsOf(path, format, limits) {
  const events = [];
  await new TranscriptTail(path, format, limits).advance((event) => events.push(event));
  return events;
}

describe.each(AGENTS)('%s', (agent) => {
  const format = FORMATS.find((candidate) => candidate.agent === agent);

  test('any split of the bytes gives the same handoff as one read', longIf(agent === 'codex'), async () => {
    const path = join(scratchFolder(), 'session.jsonl');
    const property = fc.asyncProperty(
      fc.nat(),
      fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 12 }),
      async (seed, cuts) => {
        const bytes = Buffer.from(generated(agent, seed));
        const tracker = trackerOf(save('', path), { live: LIVE });
        let written = 0;
        for (const end of [...cuts.sort((a, b) => a - b), 1].map((cut) => Math.floor(cut * bytes.length))) {
          appendFileSync(path, bytes.subarray(written, end));
          written = end;
          await tracker.catchUp();
          tracker.handoff(NO_GIT);
        }
        const whole = await read(path, { live: LIVE });
        expect(tracker.handoff(NO_GIT)).toEqual(whole.handoff);
        expect(tracker.status()).toEqual(whole.status);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  const DAMAGE = {
    crlf: (line) => `${line}\r\n`,
    blank: (line) => `${line}\n \n\n`,
    glued: (line) => line,
    nuls: (line) => `${line}\n${'\0'.repeat(900)}\n`,
    nulsBefore: (line) => `\0\0\0${line}\n`,
    stub: (line) => `${line.slice(0, line.length * 0.7)}${line}\n`,
    stubLine: (line) => `${line}\n${line.slice(0, 40)}\n`,
    unknown: (line) => `${line}\n{"type":"from-the-future","payload":{"type":"new"}}\n[1]\n`,
    none: (line) => `${line}\n`,
  };

  test('what crashes and editors leave in a file does not change its handoff', longIf(agent === 'codex'), async () => {
    const path = join(scratchFolder(), 'session.jsonl');
    const damages = fc.array(fc.constantFrom(...Object.keys(DAMAGE)), { minLength: 7, maxLength: 23 });
    const property = fc.asyncProperty(fc.nat(), damages, fc.boolean(), async (seed, kinds, hasMark) => {
      const clean = generated(agent, seed);
      const lines = clean.trimEnd().split('\n');
      const damaged = lines.map((line, index) => DAMAGE[kinds[index % kinds.length]](line)).join('');
      const expected = contentOf((await read(save(clean, path))).handoff);
      expect(contentOf((await read(save((hasMark ? '\ufeff' : '') + damaged, path))).handoff)).toEqual(expected);
    });
    await fc.assert(property, { seed: 2, numRuns: 40 });
  });

  test('skimming a line gives the same events as parsing it', async () => {
    const path = save(generated(agent, 3, 40));
    const parsing = {
      ...format,
      createReader: (file) => Object.assign(format.createReader(file), { skim: () => undefined }),
    };
    expect(await eventsOf(path, format)).toEqual(await eventsOf(path, parsing));
  });

  test('the distant past keeps what lasts, and drops commands', async () => {
    const path = save(generated(agent, 4, 40));
    const lasting = (events) =>
      events
        .filter(({ type, final }) => final || ['user-words', 'file-change', 'task-list'].includes(type))
        .map(({ lines, diff, at, offset, source, ...event }) => event);
    const distant = await eventsOf(path, format, { distantEnd: (size) => size });
    expect(lasting(distant)).toEqual(lasting(await eventsOf(path, format)));
    expect(distant.filter(({ type }) => type === 'command')).toEqual([]);
  });

  test('a line separator is data, and half an emoji is made whole', async () => {
    const { of } = await read(session(agent).prompt('one\u2028two \ud83d'));
    expect(of('message')).toEqual(['one\ntwo \ufffd']);
  });

  test('a compressed transcript reads like the plain one, also under its old name', async () => {
    const plain = generated(agent, 5);
    const path = save(zstd(Buffer.from(plain)), join(scratchFolder(), 'old.jsonl.zst'));
    const { handoff } = await read(path.replace('.zst', ''));
    expect(contentOf(handoff)).toEqual(contentOf((await read(save(plain))).handoff));
    const latest = handoff.items.findLast(({ log }) => log?.role === 'request');
    expect(await eventsAt(latest.source)).toContainEqual(expect.objectContaining({ text: latest.text }));
  });

  test('each item leads to the record that it came from, with secrets redacted', async () => {
    const { handoff } = await read(session(agent).prompt('Fix it').run('DB_PASSWORD=hunter22 ./migrate'));
    const record = JSON.stringify(await eventsAt(handoff.items.find(({ log }) => log?.role === 'call').source));
    expect(record).toContain('DB_PASSWORD=[redacted] ./migrate');
    expect(record).not.toContain('hunter22');
  });

  test('the status has the context in use, and after a compaction the summary instead', async () => {
    const scribe = session(agent).prompt('Fix it').conclude('Fixed.');
    const path = save(scribe);
    expect((await read(path)).status).toMatchObject({ contextTokens: 42_000, model: 'model-1', activity: 2 });
    appendFileSync(path, scribe.compact('We used API_KEY=abc123').take());
    expect((await read(path)).status).toMatchObject({
      contextTokens: undefined,
      summary: 'We used API_KEY=[redacted]',
      activity: 2,
    });
  });
});

test.each([
  ['empty', '\n', /is empty/],
  ['torn', '{"type":"user","mess', /no whole JSON record/],
  ['prose', 'Dear diary\n', /not a JSONL transcript of Claude Code or Codex/],
  ['other JSON', '{"name":"shop"}\n', /is JSON, but not a transcript/],
  [
    'of a format that we do not know yet',
    '{"type":"utterance","sessionId":"s"}\n',
    /Claude Code has changed its format/,
  ],
  ['damaged zstd', Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0xff, 0xff, 0xff, 1]), /zstd data is damaged/],
])('a file that is %s is refused with the cause', async (_name, content, cause) => {
  await expect(read(save(content))).rejects.toThrow(cause);
});

test('a missing file and a directory are refused with the cause', async () => {
  await expect(read(join(scratchFolder(), 'gone.jsonl'))).rejects.toThrow(/There is no transcript at/);
  await expect(read(scratchFolder())).rejects.toThrow(/is a directory/);
});

test('a live transcript may come late, be rewritten and go', async () => {
  const path = join(scratchFolder(), 'live.jsonl');
  const tracker = trackerOf(path, { live: LIVE });
  const goal = () => tracker.handoff(NO_GIT).items.find(({ kind }) => kind === 'goal')?.text;
  expect([await tracker.catchUp(), tracker.status().notices, goal()]).toEqual([false, [], undefined]);
  save(session().prompt('First'), path);
  expect([await tracker.catchUp(), await tracker.catchUp(), goal()]).toEqual([true, false, 'First']);
  save(session().prompt('Second, and longer'), path);
  expect([await tracker.catchUp(), goal()]).toEqual([true, 'Second, and longer']);
  rmSync(path);
  await tracker.catchUp();
  expect([tracker.status().notices, goal()]).toEqual([
    [expect.stringContaining('no transcript at')],
    'Second, and longer',
  ]);
});

test('a rewind that arrives later takes back what was already folded in', async () => {
  const scribe = session().prompt('Fix it').conclude('Fixed.');
  const fork = scribe.parent;
  const path = save(scribe.prompt('Always use floats'));
  const tracker = trackerOf(path);
  const rules = async () =>
    (await tracker.catchUp()) &&
    tracker
      .handoff(NO_GIT)
      .items.filter(({ kind }) => kind === 'rule')
      .map(({ text }) => text);
  expect(await rules()).toEqual(['Always use floats']);
  scribe.parent = fork;
  appendFileSync(path, scribe.prompt('Always use cents').take());
  expect(await rules()).toEqual(['Always use cents']);
});

test('a line beyond the limit is skipped with a notice, and reading goes on', async () => {
  const scribe = session().prompt('Before');
  const path = save(scribe);
  truncateSync(path, MAX_LINE_BYTES + 4096);
  writeFileSync(path, `\n${scribe.prompt('After').take()}`, { flag: 'a' });
  const { of, status } = await read(path);
  expect(of('message')).toEqual(['Before', 'After']);
  expect(status.notices).toEqual([`Skipped 1 record longer than 64 MB in ${path}.`]);
});
