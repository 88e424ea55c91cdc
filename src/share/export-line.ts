import { counted } from '../text/wording.ts';
import type { ExportedBundle } from './export-bundle.ts';
import { someOf } from './some-of.ts';

const COPIES = {
  system: 'copied to the clipboard',
  terminal: "sent to the terminal's clipboard",
  nowhere: 'no clipboard to copy it to',
};

/** All that the user needs to know of an export, in one line. */
export function exportLine({ folder, patched, leftOut }: ExportedBundle, copied: keyof typeof COPIES): string {
  const reasons = [...new Set(leftOut.map(({ reason }) => reason))];
  const omissions = reasons.map((reason) => {
    const paths = leftOut.filter((file) => file.reason === reason).map(({ path }) => path);
    return `left out ${someOf(paths, 5)}, ${reason}`;
  });
  const facts = [patched > 0 && `a patch of ${counted(patched, 'file')}`, COPIES[copied], ...omissions];
  return `Exported ${folder} (${facts.filter(Boolean).join('; ')})`.replaceAll('\n', ' ');
}
