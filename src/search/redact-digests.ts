import { redactionStamp } from '../secrets/own-rules.ts';
import { Database } from './index/database.ts';
import { digestKeys, peekDigest, readDigest, writeDigest } from './record/digests.ts';

/** Rewrites the digests that were made under other rules, and returns how many. The index is left to be built again. */
export async function redactDigests(): Promise<number> {
  const redaction = redactionStamp();
  const outdated = (await digestKeys()).filter((key) => (peekDigest(key)?.redaction ?? redaction) !== redaction);
  for (const key of outdated) await writeDigest(readDigest(key));
  Database.delete();
  return outdated.length;
}
