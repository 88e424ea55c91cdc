// What has been offered as a lesson in one project, and what became of it.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Project } from '../git/project.ts';
import { directories } from '../platform/directories.ts';
import { Failure, orUndefined } from '../platform/failure.ts';
import { safeText } from '../secrets/redact.ts';
import { folderNameFor, replaceFile } from '../store/files.ts';

const FORMAT_VERSION = 2;
const FOLDER = join(directories.data, 'lessons');
const MOST_REMEMBERED = 500;

const Offer = v.object({
  kind: v.picklist(['pinned', 'correction', 'mend']),
  // It may have been stored under weaker rules.
  text: v.pipe(v.string(), v.transform(safeText)),
  /** The session that taught it. Version 1 did not say. */
  session: v.optional(v.string()),
});
export type Offer = v.InferOutput<typeof Offer>;

const COMMON = {
  /** Newest first. They wait from one session to the next until the user answers. */
  offered: v.array(Offer),
  /** The keys of those that the user has answered, or that waited until they were crowded out. */
  settled: v.array(v.string()),
};
/** A key, and a conversation in which its rule was pinned or its correction made. */
const Sightings = v.array(v.tuple([v.string(), v.string()]));

const VERSION_2 = v.object({
  version: v.literal(FORMAT_VERSION),
  ...COMMON,
  seen: Sightings,
  /** The lines that we have added to a file of lessons, so that each can go with its session. */
  kept: v.array(v.object({ key: v.string(), session: v.string(), path: v.string() })),
});
export type Ledger = v.InferOutput<typeof VERSION_2>;

/** Its keys were the words themselves. */
const VERSION_1 = v.pipe(
  v.object({ version: v.literal(1), ...COMMON, pins: Sightings }),
  v.transform(({ offered, settled, pins }): Ledger => {
    const seen: Ledger['seen'] = pins.map(([words, conversation]) => [keyOf(words), conversation]);
    return { version: FORMAT_VERSION, offered, settled: settled.map(keyOf), seen, kept: [] };
  }),
);
const Stored = v.pipe(v.string(), v.parseJson(), v.union([VERSION_2, VERSION_1]));

/** Without case and punctuation, and with a space at each end. */
export function bareWords(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
}

/** The same for the same words, and it holds none of them. */
export function keyOf(text: string): string {
  return createHash('sha256').update(bareWords(text)).digest('hex').slice(0, 16);
}

export function ledgerPathOf(project: Project): string {
  return join(FOLDER, `${folderNameFor(project.id)}.json`);
}

export function ledgerPaths(): string[] {
  const names = orUndefined(() => readdirSync(FOLDER)) ?? [];
  return names.filter((name) => name.endsWith('.json')).map((name) => join(FOLDER, name));
}

export function readLedger(path: string): Ledger {
  if (!existsSync(path)) return { version: FORMAT_VERSION, offered: [], settled: [], seen: [], kept: [] };
  const ledger = v.safeParse(Stored, readFileSync(path, 'utf8'));
  if (ledger.success) return ledger.output;
  throw new Failure(`${path} is damaged, or from a newer handoff-tui. Upgrade, or delete it.`);
}

/** False if the file said just that already. */
export function writeLedger(path: string, ledger: Ledger): boolean {
  const recent = { settled: ledger.settled.slice(-MOST_REMEMBERED), seen: ledger.seen.slice(-MOST_REMEMBERED) };
  const text = `${JSON.stringify({ ...ledger, ...recent })}\n`;
  if (text === orUndefined(() => readFileSync(path, 'utf8'))) return false;
  replaceFile(path, text);
  return true;
}
