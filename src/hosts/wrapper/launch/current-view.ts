import { compactionPoint, type Usage } from '../../../agents/link/agent-link.ts';
import type { Size } from '../../../terminal/terminal.ts';
import { labelOf, PANE_KEYS } from '../../../ui/keys.ts';
import { type Messages, message } from '../../../ui/messages.ts';
import { gaugesOf } from '../../../ui/pane/gauges.ts';
import type { Overview } from '../../../ui/pane/overview.ts';
import type { Pane } from '../../../ui/pane/pane.ts';
import type { PaneLayout } from '../../../ui/pane/pane-layout.ts';
import type { ReviewView, View } from '../../../ui/view.ts';
import type { HostOptions, Program } from './program.ts';

interface Sources {
  size: Size;
  layout: PaneLayout;
  program: Program;
  options: HostOptions;
  messages: Messages;
  overview?: Overview;
  usage: Usage;
  pane: Pane;
  review?: ReviewView;
  picker?: View['picker'];
  reader?: View['reader'];
  handingOff: boolean;
}

/** Chooses what is on show: the reader, else the review, else the picker, else the pane, else at most one line. */
export function currentView(sources: Sources): View {
  const { size, layout, program, options, messages, overview, usage, pane, review, picker, reader, handingOff } =
    sources;
  if (reader) return { reader };
  if (review) return { review };
  if (picker) return { picker };

  const { hotkey } = options.settings;
  const { session } = overview ?? {};
  const status = session?.status;
  const gauges = session && gaugesOf(session, { ...usage, compactsAt: compactionPoint(usage, status?.contextWindow) });
  const hint = options.hint?.({ activity: status?.activity ?? 0, handoffs: status?.received.length ?? 0, handingOff });
  const dropKey = `${layout.focused ? '' : `${labelOf(hotkey)} `}${labelOf(PANE_KEYS.dismiss.keys[0])}`;
  const offers = messages.offers.map(({ text }) => message('plain', `${text} ${dropKey} drops it.`));
  const columns = layout.columns(size);
  if (columns > 0) {
    const notices = status?.notices.map((notice) => message('warning', notice)) ?? [];
    const said = [messages.standing, messages.latest, ...offers, ...notices].filter((each) => each !== undefined);
    const agentName = program.isAgent ? program.name : undefined;
    return { pane: { ...pane.view({ gauges, hint, messages: said }), size: { ...size, columns }, hotkey, agentName } };
  }

  const hasStatusLine = layout.statusRows(size) > 0;
  const passing = options.quiet && messages.notice?.tone !== 'warning' ? undefined : messages.notice;
  const shown =
    passing ?? (hasStatusLine ? undefined : offers.at(-1)) ?? (hint === undefined ? undefined : message('plain', hint));
  if (shown || !hasStatusLine) return { notice: shown && { message: shown, columns: size.columns } };
  const tasks = session?.groups.find(({ name }) => name === 'task')?.items.filter(({ done }) => !done).length ?? 0;
  const waiting = offers.length > 0 ? 'offered' : handingOff ? 'armed' : undefined;
  return { status: { columns: size.columns, hotkey, gauges, tasks, waiting, warning: messages.standing?.text } };
}
