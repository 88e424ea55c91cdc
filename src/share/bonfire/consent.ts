import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Project } from '../../git/project.ts';
import { directories } from '../../platform/directories.ts';
import { orUndefined } from '../../platform/failure.ts';
import { folderNameFor, replaceFile } from '../../store/files.ts';
import type { BonfireAccount } from './account.ts';

const FORMAT_VERSION = 1;

const Answer = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(FORMAT_VERSION), url: v.string(), bonfire: v.string(), allowed: v.boolean() }),
);

const pathFor = (project: Project): string => join(directories.data, 'bonfire', `${folderNameFor(project.id)}.json`);

/** What the user answered for this project. An answer about another bonfire or server is none. */
export function consentFor(project: Project, account: BonfireAccount): boolean | undefined {
  const answer = orUndefined(() => v.parse(Answer, readFileSync(pathFor(project), 'utf8')));
  return answer?.url === account.url && answer.bonfire === account.id ? answer.allowed : undefined;
}

export function recordConsent(project: Project, { url, id }: BonfireAccount, allowed: boolean): void {
  const answer = { version: FORMAT_VERSION, project: project.id, url, bonfire: id, allowed };
  replaceFile(pathFor(project), `${JSON.stringify(answer, null, 2)}\n`);
}
