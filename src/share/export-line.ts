import { counted, someOf } from '../text/wording.ts';
import type { ExportedBundle } from './export-bundle.ts';
import { nameOf } from './held-back.ts';

const MOST_NAMED = 5;
const COPIES = {
  system: 'copied',
  terminal: 'copied through the terminal',
  nowhere: 'no clipboard to copy it to',
};

/** All that the user needs to know of an export, in one line. A narrow screen cuts it, so warnings come first. */
export function exportLine(bundle: ExportedBundle, copied: keyof typeof COPIES): string {
  const { folder, patched, leftOut, included, masked } = bundle;
  const reasons = [...new Set(leftOut.map(({ reason }) => reason))];
  const omissions = reasons.map((reason) => {
    const names = leftOut.filter((file) => file.reason === reason).map(nameOf);
    return `left out ${someOf(names, MOST_NAMED)}, ${reason}`;
  });
  const facts = [
    included.length > 0 && `included ${someOf(included.map(nameOf), MOST_NAMED)}, secret and all`,
    ...omissions,
    masked > 0 && `${counted(masked, 'value')} masked`,
    COPIES[copied],
    patched > 0 && `a patch of ${counted(patched, 'file')}`,
  ];
  return `Exported (${facts.filter(Boolean).join('; ')}) to ${folder}`.replaceAll('\n', ' ');
}
