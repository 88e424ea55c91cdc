import { compactionPoint, type Usage } from '../../../agents/link/agent-link.ts';
import type { Size } from '../../../terminal/terminal.ts';
import { labelOf, PANE_KEYS } from '../../../ui/keys.ts';
import { type Messages, message } from '../../../ui/messages.ts';
import type { Overview } from '../../../ui/pane/overview.ts';
import type { Pane } from '../../../ui/pane/pane.ts';
import type { ReviewView, View } from '../../../ui/view.ts';
import type { HostOptions, Program } from './program.ts';

interface Sources {
  size: Size;
  paneColumns: number;
  program: Program;
  options: HostOptions;
  messages: Messages;
  overview?: Overview;
  usage: Usage;
  pane: ReturnType<Pane['view']>;
  review?: ReviewView;
  picker?: View['picker'];
  reader?: View['reader'];
  handingOff: boolean;
}

/** Chooses what is on show: the reader, else the review, else the picker, else the pane, else at most one line over the agent. */
export function currentView(sources: Sources): View {
  const { size, paneColumns, program, options, messages, overview, usage, pane, review, handingOff } = sources;
  if (sources.reader) return { reader: sources.reader };
  if (review) return { review };
  if (sources.picker) return { picker: sources.picker };
  const status = overview?.session?.status;
  const hint = options.hint?.({ activity: status?.activity ?? 0, handoffs: status?.received.length ?? 0, handingOff });
  const dropKey = `${pane.focused ? '' : `${labelOf(options.settings.hotkey)} `}${labelOf(PANE_KEYS.dismiss.keys[0])}`;
  const offers = [...messages.offers].map(({ text }) => message('plain', `${text} ${dropKey} drops it.`));
  if (paneColumns === 0) {
    const passing = options.quiet && messages.notice?.tone !== 'warning' ? undefined : messages.notice;
    const shown = passing ?? offers.at(-1) ?? (hint === undefined ? undefined : message('plain', hint));
    return { notice: shown && { message: shown, columns: size.columns } };
  }
  const notices = status?.notices.map((notice) => message('warning', notice)) ?? [];
  return {
    pane: {
      ...pane,
      size: { columns: paneColumns, rows: size.rows },
      hotkey: options.settings.hotkey,
      agentName: program.isAgent ? program.name : undefined,
      messages: [messages.standing, messages.latest, ...offers, ...notices].filter((said) => said !== undefined),
      hint,
      overview,
      usage: { ...usage, compactsAt: compactionPoint(usage, status?.contextWindow) },
      // To the second, so that a view in which nothing has changed need not be drawn again.
      now: Math.ceil(Date.now() / 1000) * 1000,
    },
  };
}
