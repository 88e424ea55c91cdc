import manifest from '../../../../package.json' with { type: 'json' };
import type { Opening } from '../../../lifecycle/events.ts';
import { prune } from '../../../lifecycle/prune.ts';
import { waitingIn } from '../../../lifecycle/state.ts';
import type { Report } from '../../../memory/store.ts';
import { messageOf } from '../../../platform/failure.ts';
import { debug, startDebugLog } from '../../../store/debug-log.ts';
import type { Terminal } from '../../../terminal/terminal.ts';
import { copyText } from '../../../ui/clipboard.ts';
import { Keyboard } from '../../../ui/keyboard.ts';
import { Messages, message, problem } from '../../../ui/messages.ts';
import { Pane } from '../../../ui/pane/pane.ts';
import type { PaneLayout } from '../../../ui/pane/pane-layout.ts';
import { entryIdOf } from '../../../ui/picker/result-list.ts';
import { ReviewWindow } from '../../../ui/review/review-window.ts';
import { Screen } from '../../../ui/screen.ts';
import { reviewArchived } from '../commands/archive-review.ts';
import { bundleCommands } from '../commands/bundle-commands.ts';
import { receiveTasks, sendTasks } from '../commands/delegation.ts';
import { SentList } from '../commands/sent-list.ts';
import { shareItem } from '../commands/share-item.ts';
import { summaryLoss } from '../commands/summary-loss.ts';
import { recover } from '../compaction/unreviewed.ts';
import { WrapperHost } from '../compaction/wrapper-host.ts';
import { LaunchRecorder } from '../live/launch-recorder.ts';
import { LiveSession } from '../live/live-session.ts';
import { wirePicker } from '../picker/wire-picker.ts';
import { wireReader } from '../picker/wire-reader.ts';
import { currentView } from './current-view.ts';
import { introduce } from './first-launch.ts';
import { keepReachable } from './keep-reachable.ts';
import type { HostOptions, Program } from './program.ts';
import { keepHeapsSmall } from './small-heaps.ts';

/** Keeps the archive's ages right, and shows what other launches have saved. */
const ARCHIVE_REFRESH_MS = 60_000;

/** What is left to do once the program has ended. */
export type Finish = (report: Report) => Promise<void>;

interface Launch {
  terminal: Terminal;
  layout: PaneLayout;
  program: Program;
  options: HostOptions;
}

/** Builds the parts of a running session round a program that has already started, and connects them. */
export async function wireSession({ terminal, layout, program, options }: Launch): Promise<Finish> {
  const { settings } = options;
  const project = process.cwd();
  const tools = program.recallTools;
  startDebugLog(settings.debugLog);
  const { platform, version: node, env } = process;
  debug('launch', {
    version: manifest.version,
    program: program.name,
    platform,
    node,
    term: env.TERM,
    ...terminal.size,
  });
  const messages = new Messages();
  // A fault of ours is told to the user; it never takes the agent down.
  process.on('unhandledRejection', (error) => {
    debug('fault', { stack: error instanceof Error ? error.stack : undefined });
    messages.say(problem(error));
  });

  keepHeapsSmall();

  const keyboard = new Keyboard(terminal);
  const link = await program.connect({ ...terminal, withInputHeld: (work) => keyboard.withInputHeld(work) });
  const live = new LiveSession(program.name, { project, options: settings, tools });
  const screen: Screen = new Screen(terminal, () =>
    currentView({
      ...{ program, options, messages, layout, pane, size: terminal.size },
      ...{ overview: live.overview, usage: link.usage, review: window.view() },
      picker: picker.view(),
      reader: reader.picture(),
      handingOff: waitingIn(lifecycle.state) !== undefined,
    }),
  );
  const window: ReviewWindow = new ReviewWindow(terminal, keyboard, screen, {
    sendTasks: (tasks) => sendTasks(context, tasks),
    share: (item, origin) => shareItem(settings, item, origin),
    read: (wanted) => reader.open(wanted),
  });
  const agentName = program.name;
  const recorder = new LaunchRecorder({ agentName, project, socket: program.socket.path });
  const { context, undo, memory } = new WrapperHost(
    { agentName, project, settings, tools, link, live, window, messages, recorder },
    { intercepts: options.intercepts, dueFlag: program.socket.dueFlag },
  );
  const { lifecycle } = context;
  const review = (opening: Opening): Promise<void> => {
    live.requireInView();
    return lifecycle.hear({ name: 'review-wanted', opening });
  };
  const reader = wireReader(context, { terminal, keyboard, screen });
  const picker = wirePicker(context, { terminal, keyboard, screen, reader });
  const sent = new SentList(context, () => screen.redraw());
  const bundles = bundleCommands(context, terminal);
  const pane: Pane = new Pane({
    ...{ layout, terminal, keyboard, screen, live, messages, undo },
    review: (itemId) => review({ itemId }),
    reviewArchived: (entry) => reviewArchived(context, entry),
    search: (launch) => picker.open('', undefined, launch && entryIdOf(launch)),
    showSummaryLoss: async () => review({ page: await summaryLoss(context) }),
    withdraw: () => void lifecycle.ask({ name: 'chosen', review: 'manual', choice: { type: 'cancel' } }),
    lists: () => [...sent.lists(), ...memory.lists()],
    read: (at) => reader.open({ at }),
    reviewForExport() {
      live.requireInView();
      return bundles.handoff('');
    },
    pickUp: bundles.pickup,
  });

  terminal.on('input', (input) => {
    if (reader.isOpen) reader.handle(input);
    else if (input.type !== 'mouse') keyboard.route(input);
    else if (input.on === 'pane') pane.handle(input);
    else if (window.isOpen) window.handleMouse(input);
    else picker.handle(input);
  });
  terminal.on('hotkey', () => reader.isOpen || window.isOpen || picker.isOpen || pane.toggleFocus());
  terminal.on('agent-clicked', () => layout.focused && pane.toggleFocus());
  terminal.on('selected', (text) => copyText(text, terminal));
  terminal.on('resize', () => screen.redraw());
  live.on('change', () => screen.redraw());
  messages.on('change', () => screen.redraw());
  link.on('change', () => {
    const { hooks, usage } = link;
    debug('link', { hooks: hooks.name, ...usage });
    messages.stand(hooks.name === 'off' && hooks.advice ? message('warning', hooks.advice) : undefined);
    screen.redraw();
  });
  setInterval(() => live.refreshArchive(), ARCHIVE_REFRESH_MS);
  link.listen({
    heard: (event, hungUp) => lifecycle.ask(event, hungUp),
    commanded: (command, args) => bundles[command](args).catch(messageOf),
  });
  if (program.isAgent) {
    keepReachable(program, messages);
    recorder.follow(link, live);
    receiveTasks(context, program.socket);
  }
  program.socket.open();
  void terminal.exited.then((exitCode) => recorder.end(exitCode));

  if (options.warnings.length > 0) messages.say(message('warning', options.warnings.join(' ')));
  else if (program.isAgent && options.intercepts && !options.hint) introduce(context);
  if (program.isAgent) memory.preview();
  screen.redraw();
  if (program.isAgent) void recover(context);
  prune(settings).catch(() => {});
  return async (report) => {
    const successor = await link.successor?.();
    try {
      if (successor) live.copyTo(successor);
    } catch (error) {
      report(messageOf(error));
    }
    await memory.remember(report);
  };
}
