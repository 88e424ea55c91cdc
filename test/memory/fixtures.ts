import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { projectAt } from '../../src/git/project.ts';
import { makeItem } from '../../src/handoff/item.ts';
import { recall, recollectionText } from '../../src/memory/recall.ts';
import { MemoryStore } from '../../src/memory/store.ts';

export const CLI = resolve('dist/bin.cjs');

/** It goes with the test file's scratch home. */
export function scratch(name = 'folder') {
  const folder = join(mkdtempSync(join(homedir(), 'scratch-')), name);
  mkdirSync(folder);
  return folder;
}

export function put(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The text of each file under a folder, by its path from there. */
export function filesUnder(folder, pattern = /./) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1)).sort();
  const wanted = paths.filter((path) => !path.startsWith('.git/') && pattern.test(path));
  return Object.fromEntries(wanted.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

export function git(folder, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function storeOf(overrides = {}) {
  const defaults = { agentId: 'Desk', episodicDir: 'Episodic', lessonsFile: 'auto', staleDays: 14 };
  return new MemoryStore({ root: scratch('root'), privateBudget: 1500, sharedBudget: 1000, ...defaults, ...overrides });
}

export const newProject = (name = 'shop') => projectAt(scratch(name));
export const startText = (store, project) => recollectionText(recall(store, project));

/** For a step that must meet no bad file. */
export function noProblem(problem) {
  throw new Error(`Unexpected problem: ${problem}`);
}

/** A file of the store, as claude-session-handoff writes it. */
export function memoText({ kind = 'active', agent = 'Desk', time = new Date().toISOString(), body, ...extra }) {
  const fields = Object.entries({ kind, agent, updated_at: time, ...extra });
  const lines = fields.map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return ['---', 'schema_version: 1', ...lines, '---', body, ''].join('\n');
}

/** The bodies of the archives, wherever consolidation has left them, sorted. */
export function archivedBodies(store) {
  const files = Object.entries(filesUnder(store.root, /^(?:Archive|Episodic)\/.*--/));
  return files.map(([, text]) => text.split('\n---\n')[1].trimEnd()).sort();
}

/** Each item is `[topic, text, marks]`. */
export function handoffOf(directory, items, sessionId = 'session-1') {
  const transcript = join(directory, 'transcript.jsonl');
  return {
    origin: { machine: 'desk', agent: 'Claude Code', sessionId, directory, transcript },
    items: items.map(([topic, text, marks], offset) => ({
      ...makeItem(topic, text, { source: { transcript, offset } }),
      ...marks,
    })),
  };
}

/** Runs the built product to its end. */
export function cli(args, { env, ...options } = {}) {
  return execa(process.execPath, [CLI, ...args], {
    ...{ cwd: homedir(), extendEnv: false, reject: false, input: '', ...options },
    env: { HOME: homedir(), PATH: process.env.PATH, ...env },
  });
}
