import { createInterface } from 'node:readline/promises';
import { loadSettings } from '../agents/settings.ts';
import { offerToBonfire } from '../share/bonfire/offer.ts';
import { exportBundle } from '../share/export-bundle.ts';
import { exportLine } from '../share/export-line.ts';
import { plainText } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-word.ts';
import { copyText } from '../ui/clipboard.ts';
import { recordedHandoff } from './build.ts';
import { copyThroughTerminal } from './export-clipboard.ts';
import { complain, hasTerminal, print } from './output.ts';

export interface ExportOptions {
  slug?: string;
  out?: string;
  to?: string;
  draft?: boolean;
  budget?: string;
  bonfire?: boolean;
  include?: string[];
}

export async function exportSession(target: string | undefined, options: ExportOptions): Promise<void> {
  const { slug, out, to, include } = options;
  const { settings, warnings } = loadSettings({ budget: options.budget });
  warnings.forEach(complain);
  const handoff = await recordedHandoff(target, settings, options);
  const bundle = await exportBundle({ handoff, settings, slug, out, to, include });

  let reachedTerminal = false;
  const copied = await copyText(bundle.text, {
    copy(text) {
      reachedTerminal = copyThroughTerminal(text);
    },
  });
  print(plainText(exportLine(bundle, copied === 'system' || reachedTerminal ? copied : 'nowhere')));
  const held = bundle.leftOut.find(({ place }) => place);
  if (held) complain(`To carry a file that is held back, export again with --include ${shellWord(held.path)}`);

  const post = await offerToBonfire(bundle.handoff, confirm, options.bonfire);
  const posting = await post();
  if (posting) complain(posting.line);
}

async function confirm(question: string): Promise<boolean | undefined> {
  if (!hasTerminal()) return undefined;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => prompt.once('close', () => resolve(undefined)));
  const answer = await Promise.race([prompt.question(`${plainText(question)} [y/n] `).catch(() => undefined), closed]);
  prompt.close();
  return /^\s*y/i.test(answer ?? '') || (/^\s*n/i.test(answer ?? '') ? false : undefined);
}
