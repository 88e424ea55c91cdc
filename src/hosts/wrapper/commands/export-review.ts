import type { Handoff } from '../../../handoff/model.ts';
import { refusePathAsSlug } from '../../../memory/names.ts';
import { Failure } from '../../../platform/failure.ts';
import type { Settings } from '../../../settings/definitions.ts';
import { offerToBonfire } from '../../../share/bonfire/offer.ts';
import { exportBundle } from '../../../share/export-bundle.ts';
import { exportLine } from '../../../share/export-line.ts';
import { type CheckedFile, heldBack, nameOf } from '../../../share/held-back.ts';
import { RECEIVER_NAMES, receiverCalled } from '../../../share/receiver.ts';
import type { Terminal } from '../../../terminal/terminal.ts';
import { oneLine, plainText } from '../../../text/plain-text.ts';
import { counted } from '../../../text/wording.ts';
import { copyText } from '../../../ui/clipboard.ts';
import { message } from '../../../ui/messages.ts';
import type { Ask, DialogOptions } from '../../../ui/review/review-dialog.ts';
import type { ReviewWindow } from '../../../ui/review/review-window.ts';
import type { Message } from '../../../ui/view.ts';
import { LiveHandoff } from '../live/live-handoff.ts';
import type { SessionContext } from '../live/session-context.ts';

/** The first is what a double Enter takes. */
const BONFIRE_ANSWERS = [
  { label: 'Not now', allowed: undefined },
  { label: 'Yes, and do not ask again for this project', allowed: true },
  { label: 'No, and do not ask again for this project', allowed: false },
];

interface Destination {
  slug?: string;
  to?: string;
}

interface Exporter {
  settings: Settings;
  window: ReviewWindow;
  terminal: Pick<Terminal, 'copy'>;
  say(said: Message): void;
}

/** The live conversation's handoff, which stays as it is. `typed` is `[slug] [--to WHO]`. */
export async function reviewLiveForExport(
  context: SessionContext,
  terminal: Exporter['terminal'],
  typed = '',
): Promise<void> {
  const { settings, window, messages } = context;
  const [slug, to] = typed.split(/(?:^|\s)--to[\s=]/).map((part) => part.trim().replace(/^(["'])(.*)\1$/, '$2'));
  refusePathAsSlug(slug);
  if (window.isOpen) throw new Failure('A review is open already.');
  const handoff = await LiveHandoff.read(context, {});
  await reviewForExport(
    { settings, window, terminal, say: (said) => messages.say(said) },
    { document: handoff.document, briefing: handoff.briefing({ replacesSummary: false }) },
    { slug, to },
  );
}

/** Opens the review to take the work elsewhere. */
export function reviewForExport(
  exporter: Exporter,
  subject: Pick<DialogOptions, 'document' | 'briefing' | 'message'>,
  destination: Destination = {},
): Promise<void> {
  const { slug } = destination;
  return exporter.window.open({
    ...subject,
    purpose: 'export',
    subtitle: () => `export${slug ? ` ${slug}` : ''} to ${receiverCalled(destination.to).name}`,
    async changeReceiver(ask) {
      const index = await ask('Write it for', [...RECEIVER_NAMES], 'choose');
      if (index !== undefined) destination.to = RECEIVER_NAMES[index];
    },
    async choose(choice, ask) {
      // The budget may have been changed in the review.
      const settings = { ...exporter.settings, budget: subject.document.budget };
      if (choice.type === 'accept') await send({ ...exporter, settings }, choice.revision.handoff, destination, ask);
      return undefined;
    },
  });
}

async function send(
  { settings, terminal, say }: Exporter,
  handoff: Handoff,
  destination: Destination,
  ask: Ask,
): Promise<void> {
  const bundle = await exportBundle({ handoff, settings, ...destination, choose: (held) => chosenOf(held, ask) });
  const line = exportLine(bundle, await copyText(bundle.text, terminal));
  const tone = bundle.leftOut.length + bundle.included.length > 0 ? 'warning' : 'good';
  say(message(tone, line));
  const post = await offerToBonfire(bundle.handoff, async (question) => {
    const labels = BONFIRE_ANSWERS.map(({ label }) => label);
    return BONFIRE_ANSWERS[(await ask(question, labels, 'choose')) ?? 0]?.allowed;
  });
  // The review closes meanwhile: Bonfire may be slow.
  void post().then((posting) => {
    if (posting) say(message(posting.complete ? tone : 'warning', `${line}. ${posting.line}`));
  });
}

/** One file at a time. The first answer, which a double Enter takes, includes no more. */
async function chosenOf(held: CheckedFile[], ask: Ask): Promise<CheckedFile[]> {
  if (held.length === 0) return [];
  const labels = held.map((file) => oneLine(plainText(`Include ${nameOf(heldBack(file))}: ${file.secret?.kind}`)));
  const leaveOut = `Export without ${held.length === 1 ? 'it' : 'them'}`;
  const answer = await ask(`Held back for a secret: ${counted(held.length, 'file')}`, [leaveOut, ...labels], 'choose');
  const file = answer ? held[answer - 1] : undefined;
  return file
    ? [
        file,
        ...(await chosenOf(
          held.filter((other) => other !== file),
          ask,
        )),
      ]
    : [];
}
