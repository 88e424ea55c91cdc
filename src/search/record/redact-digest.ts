import { redactStored } from '../../secrets/redact.ts';
import type { Digest } from './digest-format.ts';
import { pack, unpack } from './turn-record.ts';

/** For a digest that was made under other rules. Its stamp fits no transcript, so it is made anew if there still is one. */
export function redactedAnew(digest: Digest, redaction: string): Digest {
  const { title, lead, branch } = digest.entry;
  const { labels, handoff, files, blocks } = redactStored({
    labels: { title, lead, branch },
    handoff: digest.handoff,
    files: digest.files,
    blocks: digest.record.blocks.map(unpack),
  });
  return {
    ...{ ...digest, stamp: '', basis: '', redaction, handoff, files },
    entry: { ...digest.entry, ...labels },
    record: { ...digest.record, blocks: blocks.map(pack) },
  };
}
