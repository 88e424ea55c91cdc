import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { LeftOut } from '../git/patch/choose-files.ts';
import { readWorkTree } from '../git/patch/work-tree.ts';
import type { Handoff, HandoffOrigin } from '../handoff/model.ts';
import { CLOSING_LINE, headingOf } from '../handoff/render/markdown.ts';
import { findHandoff } from '../handoff/render/parse.ts';
import { inPrintedOrder, renderHandoff } from '../handoff/render/render.ts';
import { refusePathAsSlug, slugOf } from '../memory/names.ts';
import { confined } from '../platform/confined.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { countMasked, safeText } from '../secrets/redact.ts';
import type { Settings } from '../settings/definitions.ts';
import { replaceFile } from '../store/files.ts';
import { toBuffer } from '../text/bytes.ts';
import { localTimestamp } from '../text/timestamp.ts';
import { type BundleSettings, bundleHome, listBundles } from './bundle-folders.ts';
import {
  FORMAT_LINE,
  FORMAT_VERSION,
  folderName,
  formatOf,
  INFLIGHT,
  PATCH,
  README,
  withoutInlineDiff,
} from './bundle-format.ts';
import { bundledWork, type Inclusion, NO_WORK } from './bundled-work.ts';
import { withoutEmails } from './emails.ts';
import { diffOf, gitNotes } from './git-notes.ts';
import { heldBack } from './held-back.ts';
import { BRIEFINGS, receiverCalled } from './receiver.ts';

const LEAST_SLUG_WORDS = 4;
const MOST_SLUG_WORDS = 6;
const LOOSE_ENDS = new Set('a an and as at because but by for from in is of on or that the to with'.split(' '));

export interface ExportRequest extends Inclusion {
  handoff: Handoff;
  settings: BundleSettings & Pick<Settings, 'budget' | 'emailAllowList'>;
  slug?: string;
  /** The bundle's own folder. */
  out?: string;
  to?: string;
  now?: Date;
}

export interface ExportedBundle {
  folder: string;
  /** The README, which is also what goes to the clipboard. */
  text: string;
  /** As it left: without dropped items or other people's addresses. */
  handoff: Handoff;
  /** How many files the patch has, and which it has not. */
  patched: number;
  leftOut: LeftOut[];
  /** Those of its files that hold a secret, which the user chose to carry. */
  included: LeftOut[];
  /** How many values are masked in the text. */
  masked: number;
}

/** Writes a handoff, with the uncommitted work that it speaks of, as a folder that can be taken anywhere. */
export async function exportBundle(request: ExportRequest): Promise<ExportedBundle> {
  const { settings, now = new Date() } = request;
  const { origin } = request.handoff;
  const cannotPatch = (error: unknown): never => {
    throw new Failure(`Cannot make a patch of ${origin.directory}: ${messageOf(error)}. Nothing was exported.`);
  };
  const tree = await readWorkTree(origin.directory).catch(cannotPatch);
  const allowed = [...settings.emailAllowList.split(/[\s,;]+/), tree?.ownEmail ?? ''].filter(Boolean);
  const scrub = (text: string): string => withoutEmails(text, allowed);
  const items = inPrintedOrder(request.handoff.items).map((item) => ({ ...item, text: scrub(item.text) }));
  const handoff = { origin, items };

  const home = bundleHome(settings, tree?.top ?? origin.directory);
  const folder = request.out === undefined ? freeFolder(home, request, handoff, now) : givenFolder(request.out);
  const earlier = listBundles(settings, origin.directory).map((bundle) => bundle.folder);
  const ourFolders = [folder, settings.root, ...earlier];
  const patch = tree ? await bundledWork(tree, request.handoff, ourFolders, request).catch(cannotPatch) : NO_WORK;

  const receiver = receiverCalled(request.to);
  const canOpenFiles = receiver.kind === 'session' || receiver.kind === 'same-tree';
  const places = canOpenFiles ? origin : { ...origin, directory: basename(origin.directory), transcript: '' };
  const options = { budget: settings.budget, now, receiver: receiver.name, briefing: BRIEFINGS[receiver.kind] };
  const rendered = scrub(renderHandoff({ origin: places, items }, options).text);
  const text = withAdditions(rendered, tree ? gitNotes(tree, patch, receiver, scrub) : '');

  const jobs = items.filter(({ kind }) => kind === 'job').map(({ id, text }) => ({ id, text }));
  const inflight = { version: FORMAT_VERSION, machine: origin.machine, sessionId: origin.sessionId, jobs };
  // The README comes last and has the patch's checksum, so that a kill in between cannot go unnoticed.
  writeFiles(folder, [
    [PATCH, patch.files.length > 0 ? toBuffer(diffOf(patch.files)) : undefined],
    [INFLIGHT, jobs.length > 0 ? `${JSON.stringify(inflight, null, 2)}\n` : undefined],
    [README, `${text}\n`],
  ]);
  return {
    ...{ folder, text, handoff, patched: patch.files.length, leftOut: patch.leftOut },
    included: patch.files.filter(({ secret }) => secret).map(heldBack),
    masked: countMasked(withoutInlineDiff(text)),
  };
}

function withAdditions(rendered: string, notes: string): string {
  const endOfC = rendered.indexOf(`\n\n${headingOf('D')}\n`);
  const closing = rendered.lastIndexOf(CLOSING_LINE);
  const sectionC = rendered.slice(0, endOfC);
  const parts = [notes ? `${sectionC.replace(/\nNone\.$/, '')}\n${notes}` : sectionC, rendered.slice(endOfC, closing)];
  return `${parts.join('')}${FORMAT_LINE}\n${CLOSING_LINE}`;
}

/** A session's second export of the day replaces its first. Another session's of the same name is kept. */
function freeFolder(home: string, { slug, settings }: ExportRequest, handoff: Handoff, now: Date): string {
  refusePathAsSlug(slug);
  const name = folderName(localTimestamp(now).slice(0, 10), slug?.trim() ? slugOf(safeText(slug)) : slugFor(handoff));
  let folder = join(home, name);
  for (let count = 2; existsSync(folder) && !isExportOf(folder, handoff.origin); count++) {
    folder = join(home, `${name}-${count}`);
  }
  return confined(settings.bundleDir === 'auto' ? settings.root : home, folder);
}

function givenFolder(out: string): string {
  const folder = resolve(out);
  const inTheWay = [README, PATCH, INFLIGHT].find((name) => existsSync(join(folder, name)));
  if (inTheWay && formatOf(readmeIn(folder)) !== FORMAT_VERSION) {
    throw new Failure(
      `${join(folder, inTheWay)} is not from a bundle of ours, and is left as it is. Name a new folder.`,
    );
  }
  return folder;
}

function isExportOf(folder: string, { sessionId }: HandoffOrigin): boolean {
  const readme = readmeIn(folder);
  return formatOf(readme) === FORMAT_VERSION && findHandoff(readme)?.origin.sessionId === sessionId;
}

function readmeIn(folder: string): string {
  return existsSync(join(folder, README)) ? readFileSync(join(folder, README), 'utf8') : '';
}

/** The first words of why the work is done, or else of its goal. */
export function slugFor({ items }: Handoff): string {
  const headlines = [items.find(({ section }) => section === 'B'), items.find(({ kind }) => kind === 'goal')];
  const fallback = slugOf('');
  const slug = headlines.map((item) => slugOf(item?.text.replace(/['’]/g, '') ?? '')).find((each) => each !== fallback);
  const words = (slug ?? fallback).split('-').slice(0, MOST_SLUG_WORDS);
  while (words.length > LEAST_SLUG_WORDS && LOOSE_ENDS.has(words.at(-1) ?? '')) words.pop();
  return words.join('-');
}

/** A file with no content is removed: it would be an earlier export's. */
function writeFiles(folder: string, files: [name: string, content: string | Buffer | undefined][]): void {
  for (const [name, content] of files) {
    const path = confined(folder, join(folder, name));
    if (content !== undefined) replaceFile(path, content);
    else if (existsSync(path)) rmSync(path);
  }
}
