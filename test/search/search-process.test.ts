import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { loadSettings } from '../../src/agents/settings.ts';
import { startSearchProcess } from '../../src/search/process/search-process.ts';

it('says in a sentence that the search process has died, to calls made before and after', async () => {
  const setup = { project: '/', settings: loadSettings().settings, job: 'search' };
  const { remote, pid, ended } = startSearchProcess(setup, resolve('dist/search-process.cjs'));
  const search = () =>
    remote.search({ query: '', limit: 1, snippets: { count: 1, length: 10 } }).catch((error) => error.message);
  const before = search();
  process.kill(pid, 'SIGKILL');
  await ended;
  expect([await before, await search()]).toEqual(Array(2).fill('The search has stopped. Open it again.'));
});
