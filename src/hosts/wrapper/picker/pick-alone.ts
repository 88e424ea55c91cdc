import type { SearchProcess } from '../../../search/process/search-process.ts';
import type { Settings } from '../../../settings/definitions.ts';
import { openBareTerminal } from '../../../terminal/bare-terminal.ts';
import { Keyboard } from '../../../ui/keyboard.ts';
import { ReviewWindow } from '../../../ui/review/review-window.ts';
import type { SendTasks } from '../../../ui/review/task-sending.ts';
import { Screen } from '../../../ui/screen.ts';
import { PickerWindow } from './picker-window.ts';
import { ReaderWindow } from './reader-window.ts';

/** The picker with no agent behind it. Resolves to the exit code of the agent that it starts, or else to 0. */
export async function pickAlone(query: string, settings: Settings, search: SearchProcess): Promise<number> {
  const project = process.cwd();
  const { terminal, close } = openBareTerminal(settings.hotkey);
  const keyboard = new Keyboard(terminal);
  const screen: Screen = new Screen(terminal, () => {
    const [read, review] = [reader.picture(), window.view()];
    if (read) return { reader: read };
    return review ? { review } : { picker: picker.view() };
  });
  const reader = new ReaderWindow({ project, settings, terminal, keyboard, screen });
  const sendTasks: SendTasks = async (sending) =>
    (await import('../commands/delegation.ts')).sendTasks({ agentName: 'the picker', project }, sending);
  const window = new ReviewWindow(terminal, keyboard, screen, {
    sendTasks,
    read: (wanted) => reader.open(wanted),
    share: async (item, origin) => (await import('../commands/share-item.ts')).shareItem(settings, item, origin),
  });
  let outcome: Promise<number> | undefined;
  const picker = new PickerWindow({
    ...{ project, settings, terminal, keyboard, screen, window, reader, sendTasks },
    onClose(started) {
      outcome = started;
      void Promise.allSettled([started]).then(close);
    },
  });
  terminal.on('input', (input) => {
    if (reader.isOpen) reader.handle(input);
    else if (input.type !== 'mouse') keyboard.route(input);
    else if (window.isOpen) window.handleMouse(input);
    else picker.handle(input);
  });
  terminal.on('resize', () => screen.redraw());
  try {
    await picker.open(query, search);
  } finally {
    await terminal.exited;
  }
  return (await terminal.exited) || (outcome ?? 0);
}
