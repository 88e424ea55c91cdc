import { appendFileSync, existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Journal } from '../../src/handoff/edits/journal.ts';
import { listArchive, saveHandoff } from '../../src/lifecycle/archive.ts';
import { prune } from '../../src/lifecycle/prune.ts';
import { rollingHandoffPath, writeRollingHandoff } from '../../src/lifecycle/rolling-handoff.ts';
import { directories } from '../../src/platform/directories.ts';
import { filesUnder } from '../rig/scenes.ts';

const item = (id) => ({ id, section: 'A', kind: 'task', text: `Task ${id}`, origin: 'added' });
const originOf = (sessionId) => ({ machine: 'm', agent: 'Codex', sessionId, directory: '/shop', transcript: '/t' });

describe('a journal', () => {
  it('keeps every entry but a torn one', () => {
    Journal.ofSession('torn').changeMarks({ set: [item('a'), item('b')], unset: [] });
    appendFileSync(join(directories.data, 'journals/session-torn.jsonl'), '{"version":1,"type":"marks","se');
    Journal.ofSession('torn').changeMarks({ set: [item('c')], unset: ['a'] });
    expect([...Journal.ofSession('torn').marks.keys()]).toEqual(['b', 'c']);
  });

  it('stays inside the store whatever the session is called', () => {
    Journal.ofSession('../../outside').changeMarks({ set: [item('a')], unset: [] });
    expect(existsSync(join(directories.data, 'journals/session--outside.jsonl'))).toBe(true);
  });
});

describe('pruning', () => {
  it("removes old state and unreviewed handoffs, and keeps reviewed ones and other tools' files", async () => {
    const places = { root: join(directories.cache, 'root'), codexHandoverDir: join(directories.cache, 'handovers') };
    const saved = (id, unreviewed) => ({
      id,
      unreviewed,
      savedAt: new Date().toISOString(),
      text: '',
      handoff: { origin: originOf(id), items: [] },
    });
    saveHandoff('/shop', saved('reviewed', undefined));
    saveHandoff('/shop', saved('unseen', true));
    writeRollingHandoff(places, originOf('old'), 'text', 'auto');
    const foreign = join(dirname(rollingHandoffPath(places, originOf('old'))), 'handover-theirs.md');
    const state = join(directories.state, 'threads/old.json');
    mkdirSync(dirname(state), { recursive: true });
    for (const path of [foreign, state]) writeFileSync(path, 'text');
    const longAgo = new Date(Date.now() - 31 * 86_400_000);
    for (const path of [directories.data, directories.cache].flatMap(filesUnder)) utimesSync(path, longAgo, longAgo);
    writeRollingHandoff(places, originOf('new'), 'text', 'auto');

    await prune(places);
    expect((await listArchive('/shop', 10)).map(({ id }) => id)).toEqual(['reviewed']);
    expect(filesUnder(places.codexHandoverDir).sort()).toEqual([rollingHandoffPath(places, originOf('new')), foreign]);
    expect(existsSync(state)).toBe(false);
  });
});
