import type { Bytes } from '../../text/bytes.ts';
import { OSC, ST } from '../sequences.ts';
import { commandOf, STATUS_COMMAND } from './purpose.ts';

const Command = { palette: 4, progress: 9, foreground: 10, cursorColour: 12, pointer: 22 } as const;
/** A colour is reset by the command that sets it, plus this. */
const RESET = 100;

/** What the agent has changed outside the screen: colours, the pointer, the progress bar, its status. */
export class WindowMarks {
  /** The latest sequence for each thing changed, under the sequence that undoes it. */
  readonly #marks = new Map<Bytes, Bytes>();

  follow(sequence: Bytes): void {
    const command = commandOf(sequence);
    const undoing = command && !command.text.endsWith('?') && undoingOf(command.number, command.text);
    if (!undoing) return;
    const undo = `${OSC}${undoing}${ST}`;
    if (commandOf(undo)?.text === command.text) this.#marks.delete(undo);
    else this.#marks.set(undo, sequence);
  }

  undo(): Bytes {
    return [...this.#marks.keys()].join('');
  }

  redo(): Bytes {
    return [...this.#marks.values()].join('');
  }
}

function undoingOf(number: number, text: Bytes): string | undefined {
  if (number === STATUS_COMMAND) return `${number};state=clear`;
  if (number === Command.pointer) return `${number};`;
  if (number === Command.progress) return text.startsWith('4;') ? `${number};4;0` : undefined;
  const reset = number < RESET ? number + RESET : number;
  const setter = reset - RESET;
  if (setter === Command.palette) return [reset, ...text.split(';').filter((field) => /^\d+$/.test(field))].join(';');
  return setter >= Command.foreground && setter <= Command.cursorColour ? `${reset}` : undefined;
}
