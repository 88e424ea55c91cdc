import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { SCRIBES } from '../../bench/transcripts/generate.ts';
import { claudeFormat, claudeSource } from '../../src/agents/claude/transcript/format.ts';
import { codexFormat, codexSource } from '../../src/agents/codex/transcript/format.ts';
import { renderHandoff } from '../../src/handoff/render/render.ts';
import { HandoffTracker } from '../../src/handoff/tracker.ts';
import { DEFAULT_HANDOFF_OPTIONS } from '../../src/settings/handoff-options.ts';

export const AGENTS = ['claude', 'codex'];
export const FORMATS = [claudeFormat, codexFormat];
export const SOURCES = [claudeSource, codexSource];
export const NO_GIT = { type: 'no-repository' };
export const NOW = new Date(2026, 0, 5, 9, 30);
export const DIRECTORY = '/home/dev/shop';

let count = 0;

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new session, to be filled in: `session('codex').prompt('Hi').conclude('Hello.')`. */
export function session(
  agent = 'claude',
  { sessionId = `${String(++count).padStart(8, '0')}-aaaa`, directory = DIRECTORY, meta } = {},
) {
  return new SCRIBES[agent]({ sessionId, directory }, meta);
}

/** Writes a session, or any content, to a file. */
export function save(content, path = join(scratchFolder(), 'session.jsonl')) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content.take?.() ?? content);
  return path;
}

export function trackerOf(transcript, { options, ...setup } = {}) {
  return new HandoffTracker({
    transcript,
    sources: SOURCES,
    options: { ...DEFAULT_HANDOFF_OPTIONS, ...options },
    ...setup,
  });
}

export function render(handoff, options = {}) {
  return renderHandoff(handoff, { budget: 20_000, now: NOW, ...options });
}

const ROLES = {
  message: ['request'],
  reply: ['conclusion', 'accepted', 'remark'],
  step: ['call', 'look', 'edit', 'outcome', 'report'],
};

/** Reads a session, or the transcript at a path. `of` gives the texts of a topic, or of one voice in the log. */
export async function read(source, { git = NO_GIT, ...setup } = {}) {
  const tracker = trackerOf(typeof source === 'string' ? source : save(source), setup);
  await tracker.catchUp();
  const handoff = tracker.handoff(git);
  const of = (topic) =>
    handoff.items
      .filter((item) => item.topic === topic || ROLES[topic]?.includes(item.log?.role))
      .map(({ text }) => text);
  const tasks = of('task').map((text) => text.split(' - ')[0]);
  return { handoff, of, tasks, status: tracker.status(), text: render(handoff).text };
}

/** Without what depends on where the records lie. */
export function contentOf(handoff) {
  return handoff.items.map(({ source, quotations, ...item }) => item);
}
