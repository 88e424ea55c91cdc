import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseObject } from '../platform/json.ts';
import { redact, redactStored } from '../secrets/redact.ts';
import { replaceFile } from '../store/files.ts';
import { type BundleSettings, listBundles } from './bundle-folders.ts';
import { formatOf, INFLIGHT, PATCH, README, readPatchLine, splitAtInlineDiff } from './bundle-format.ts';
import { patchHoldsSecret } from './held-back.ts';

/** Rewrites our bundles' text under today's rules. A patch must stay exact, so those with a secret are only named. */
export function redactBundles(settings: BundleSettings, directory: string): { changed: number; patches: string[] } {
  const ours = listBundles(settings, directory).filter(({ path }) => formatOf(readFileSync(path, 'utf8')));
  const filesCalled = (name: string): string[] => ours.map(({ folder }) => join(folder, name)).filter(existsSync);
  const changed = [
    ...filesCalled(README).filter((path) => rewrite(path, redactedReadme)),
    ...filesCalled(INFLIGHT).filter((path) => rewrite(path, redactedJobs)),
  ];
  const patches = filesCalled(PATCH).filter((path) => patchHoldsSecret(readFileSync(path, 'latin1')));
  return { changed: changed.length, patches };
}

function rewrite(path: string, redacted: (text: string) => string): boolean {
  const text = readFileSync(path, 'utf8');
  const revised = redacted(text);
  if (revised !== text) replaceFile(path, revised);
  return revised !== text;
}

function redactedReadme(text: string): string {
  if (!readPatchLine(text)) return redact(text);
  const { before, block, after } = splitAtInlineDiff(text);
  return redact(before) + block + redact(after);
}

function redactedJobs(text: string): string {
  const inflight = parseObject(text);
  return inflight ? `${JSON.stringify(redactStored(inflight), null, 2)}\n` : text;
}
