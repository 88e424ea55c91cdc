import { counted, someOf } from '../text/wording.ts';
import type { ExportedBundle } from './export-bundle.ts';

const COPIES = {
  system: 'copied',
  terminal: 'copied through the terminal',
  nowhere: 'no clipboard to copy it to',
};

/** All that the user needs to know of an export, in one line. A narrow screen cuts it, so warnings come first. */
export function exportLine({ folder, patched, leftOut }: ExportedBundle, copied: keyof typeof COPIES): string {
  const reasons = [...new Set(leftOut.map(({ reason }) => reason))];
  const omissions = reasons.map((reason) => {
    const paths = leftOut.filter((file) => file.reason === reason).map(({ path }) => path);
    return `left out ${someOf(paths, 5)}, ${reason}`;
  });
  const facts = [...omissions, COPIES[copied], patched > 0 && `a patch of ${counted(patched, 'file')}`];
  return `Exported (${facts.filter(Boolean).join('; ')}) to ${folder}`.replaceAll('\n', ' ');
}
