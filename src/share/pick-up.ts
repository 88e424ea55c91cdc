import { applyPatch } from '../git/patch/apply-patch.ts';
import { ADDRESS } from '../handoff/render/header.ts';
import { CLOSING_LINE, TITLE_LINE } from '../handoff/render/markdown.ts';
import { Failure } from '../platform/failure.ts';
import { counted } from '../text/wording.ts';
import { PATCH, withoutInlineDiff } from './bundle-format.ts';
import type { Bundle } from './load-bundle.ts';

export interface PickedUp {
  /** The handoff, which now also says what became of its patch. */
  text: string;
  /** One line for the user, if there is anything to tell. */
  news?: string;
}

const APPLY_FLAG = /(?<![\w/-])--apply(?![\w-])/;

/** Reads `BUNDLE [--apply]`. The flag may stand anywhere but inside a pasted handoff, whose own advice names it. */
export function parsePickUp(typed: string): { given: string; apply: boolean } {
  const start = Math.max(0, typed.search(TITLE_LINE));
  const closing = typed.lastIndexOf(CLOSING_LINE);
  const end = TITLE_LINE.test(typed) && closing > start ? closing : typed.trimEnd().lastIndexOf('\n') + 1;
  const [before, inside, after] = [typed.slice(0, start), typed.slice(start, end), typed.slice(Math.max(start, end))];
  const given = (before.replace(APPLY_FLAG, '') + inside + after.replace(APPLY_FLAG, '')).trim();
  return { given: given.replace(/^(["'])(.*)\1$/, '$2'), apply: APPLY_FLAG.test(`${before} ${after}`) };
}

/** Readies a bundle for an agent in `directory`, having applied its patch there if that is asked for. */
export async function pickUp({ text, folder, patch }: Bundle, directory: string, apply: boolean): Promise<PickedUp> {
  if (patch.type === 'none')
    return { text, news: apply ? 'The bundle has no patch, so nothing was applied.' : undefined };
  if (!apply) {
    const place = folder === undefined ? '' : ` It is ${PATCH} in ${folder}.`;
    const note = `Picked up without applying the patch: look at the working tree before you rely on it.${place}`;
    return { text: withNote(text, note), news: 'The bundle has a patch, which --apply would apply.' };
  }
  if (patch.type === 'unusable') throw new Failure(`Nothing was applied: the patch ${patch.problem}.`);
  const { files, wasThere } = await applyPatch(directory, patch.diff, patch.base);
  const news = wasThere ? 'The patch is in this tree already.' : `Applied the patch to ${counted(files, 'file')}.`;
  return { text: withNote(withoutInlineDiff(text), `The patch has been applied in ${directory}.`), news };
}

/** The note ends section C, or else the text. */
function withNote(text: string, note: string): string {
  const next = [text.search(/\n#{1,6} *D\./), text.indexOf(`\n${CLOSING_LINE}`)].find((index) => index >= 0);
  const upToNote = text.slice(0, next).trimEnd();
  return `${upToNote}\n- ${note}${text.slice(upToNote.length)}`;
}

/** With the id by which its arrival is read back from the transcript, and a line to say where it ends. */
export function asDelivery(text: string, id: string): string {
  const [title, ...lines] = text.split('\n');
  const isAddressed = ADDRESS.test(lines[0]?.slice('> '.length) ?? '');
  const address = (isAddressed && lines.shift()) || '> from elsewhere, a bundle, session unknown -> to this session';
  const closing = lines.at(-1) === CLOSING_LINE ? [] : ['', CLOSING_LINE];
  return [title, `${address.replace(/ \(handoff \w+\)$/, '')} (handoff ${id})`, ...lines, ...closing].join('\n');
}
