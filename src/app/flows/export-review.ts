import { Failure } from '../../failure.ts';
import type { Handoff } from '../../handoff/model.ts';
import { offerToBonfire } from '../../share/bonfire/offer.ts';
import { exportBundle, refusePathAsSlug } from '../../share/export-bundle.ts';
import { exportLine } from '../../share/export-line.ts';
import { RECEIVER_NAMES, receiverCalled } from '../../share/receiver.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { copyText } from '../clipboard.ts';
import { message } from '../messages.ts';
import type { Ask } from '../review/review-dialog.ts';
import type { SessionContext } from '../session-context.ts';
import { LiveHandoff } from './live-handoff.ts';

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

/** Opens the review to take the work elsewhere. The conversation stays as it is. `typed` is `[slug] [--to WHO]`. */
export async function reviewForExport(
  context: SessionContext,
  terminal: Pick<Terminal, 'copy'>,
  typed = '',
): Promise<void> {
  const { settings, window } = context;
  const [slug, to] = typed.split(/(?:^|\s)--to[\s=]/).map((part) => part.trim().replace(/^(["'])(.*)\1$/, '$2'));
  const destination: Destination = { slug, to };
  refusePathAsSlug(slug);
  if (window.isOpen) throw new Failure('A review is open already.');
  const handoff = await LiveHandoff.read(context, {});
  await window.open({
    document: handoff.document,
    purpose: 'export',
    subtitle: () => `export${slug ? ` ${slug}` : ''} to ${receiverCalled(destination.to).name}`,
    budget: settings.budget,
    drafting: handoff.drafting({ compacting: true }),
    async changeReceiver(ask) {
      const index = await ask('Write it for', [...RECEIVER_NAMES], 'choose');
      if (index !== undefined) destination.to = RECEIVER_NAMES[index];
    },
    async choose(choice, ask) {
      if (choice.type === 'accept') await send(context, terminal, choice.revision.handoff, destination, ask);
      return undefined;
    },
  });
}

async function send(
  { settings, messages }: SessionContext,
  terminal: Pick<Terminal, 'copy'>,
  handoff: Handoff,
  destination: Destination,
  ask: Ask,
): Promise<void> {
  const bundle = await exportBundle({ handoff, settings, ...destination });
  const line = exportLine(bundle, await copyText(bundle.text, terminal));
  const tone = bundle.leftOut.length > 0 ? 'warning' : 'good';
  messages.say(message(tone, line));
  const post = await offerToBonfire(bundle.handoff, async (question) => {
    const labels = BONFIRE_ANSWERS.map(({ label }) => label);
    return BONFIRE_ANSWERS[(await ask(question, labels, 'choose')) ?? 0]?.allowed;
  });
  // The review closes meanwhile: Bonfire may be slow.
  void post().then((posting) => {
    if (posting) messages.say(message(posting.complete ? tone : 'warning', `${line}. ${posting.line}`));
  });
}
