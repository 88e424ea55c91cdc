import { Failure } from '../platform/failure.ts';

const SLUG_LENGTH = 80;

/** A name that every file system and sync client leaves as it is. */
export function slugOf(text: string): string {
  const ascii = text.normalize('NFKD').replace(/[^\0-\x7f]/g, '');
  const words = ascii.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words.join('-').slice(0, SLUG_LENGTH).replace(/-$/, '') || 'handoff';
}

/** A slug is made harmless whatever it holds, but one that was meant as a path is a mistake to report. */
export function refusePathAsSlug(slug = ''): void {
  if (/^(?:[\\/]|[A-Za-z]:[\\/])|(?:^|[\\/])\.\.(?:$|[\\/])/.test(slug)) {
    throw new Failure(`Refusing the slug "${slug}": a slug is a few words, not a path.`);
  }
}

/** macOS and Windows take these for one file, whatever their case and composition. */
export function isSameAgent(first: string, second: string): boolean {
  return agentKey(first) === agentKey(second);
}

export function agentKey(agent: string): string {
  return agent.normalize('NFC').toLowerCase();
}

export function archiveName(updatedAt: string, agent: string, topic: string): string {
  const [, date, time, offset = ''] = /^(.{10})T(.{8})[\d.]*([^\d.].*)?$/.exec(updatedAt) ?? [];
  const stamp = `${time}${offset === 'Z' ? '+00:00' : offset}`.replaceAll(':', '');
  return `${date}T${stamp}--${slugOf(agent)}--${slugOf(topic)}.md`;
}

const ARCHIVE_NAME = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d[+-]\d\d)(\d\d)--.+\.md$/;

/** In milliseconds since the epoch; `NaN` if the name is not an archive's. */
export function timeOfArchive(name: string): number {
  return Date.parse(ARCHIVE_NAME.exec(name)?.slice(1).join(':') ?? '');
}
