import { REDACTED } from '../secrets/redact.ts';

const ADDRESS = /(?<![\p{L}\p{N}_.%+-])[\p{L}\p{N}_.%+-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu;
/** An SSH remote, or a picture such as `logo@2x.png`. */
const NOT_A_PERSON = /^git@|@\d(?:\.\d)?x\./;

/** Replaces every e-mail address but those allowed: whole addresses, and domains with their subdomains. */
export function withoutEmails(text: string, allowed: readonly string[]): string {
  const entries = allowed.map((entry) => entry.toLowerCase().replace(/^\*?@/, ''));
  return text.replace(ADDRESS, (written) => {
    const address = written.toLowerCase();
    const covers = (entry: string): boolean =>
      entry.includes('@') ? entry === address : address.endsWith(`@${entry}`) || address.endsWith(`.${entry}`);
    return NOT_A_PERSON.test(address) || entries.some(covers) ? written : REDACTED;
  });
}
