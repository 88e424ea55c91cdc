// An empty home for the benchmarks of search, and the ways to run the product and its peer in it.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { listFiles } from '../../src/platform/list-files.ts';
import type { SearchSetup } from '../../src/search/process/protocol.ts';
import { type SearchProcess, startSearchProcess } from '../../src/search/process/search-process.ts';
import { OWN_DEFINITIONS, type Settings } from '../../src/settings/definitions.ts';

export const MEGABYTE = 2 ** 20;

export const home = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-bench-')));
for (const name of Object.keys(process.env)) if (name !== 'PATH') delete process.env[name];
Object.assign(process.env, { HOME: home, USERPROFILE: home, TERM: 'xterm-256color' });
const defaults = Object.entries(OWN_DEFINITIONS).map(([name, { parse, fallback }]) => [name, parse(fallback)]);
const settings: Settings = Object.fromEntries(defaults);

export function start(project: string, job: SearchSetup['job']): SearchProcess {
  return startSearchProcess({ project, settings, job }, resolve('dist/search-process.cjs'));
}

/** Only Linux can say. */
export async function stop({ pid, remote, ended }: SearchProcess): Promise<{ peakMegabytes: number }> {
  const status = process.platform === 'linux' ? readFileSync(`/proc/${pid}/status`, 'utf8') : '';
  await remote.retire();
  await ended;
  return { peakMegabytes: Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024 };
}

export async function ours(kind: RegExp): Promise<string[]> {
  const folders = ['.cache', '.local', 'Library'].map((name) => listFiles(join(home, name), 5));
  return (await Promise.all(folders)).flat().filter((path) => kind.test(path));
}

/** The size of those files of ours, in percent of so many bytes. */
export async function shareOf(kind: RegExp, bytes: number): Promise<number> {
  return (100 * (await ours(kind)).reduce((sum, path) => sum + statSync(path).size, 0)) / bytes;
}

export function ripgrep(query: string): void {
  const folders = ['.claude/projects', '.codex/sessions'].map((folder) => join(home, folder));
  const flags = ['--files-with-matches', '--ignore-case', '--fixed-strings', '--no-ignore'];
  spawnSync('rg', [...flags, '--', query.replaceAll('"', ''), ...folders], { stdio: 'ignore' });
}

export function describeMachine(): string {
  const [version] = execFileSync('rg', ['--version'], { encoding: 'utf8' }).split('\n');
  return `Node ${process.version}, ${version}, ${cpus().length} × ${cpus()[0]?.model}`;
}
