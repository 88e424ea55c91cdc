// The state that shapes the agent's next bytes: margins, cursors, pen and character sets.
import type { AgentModes } from '../output/agent-modes.ts';
import { buildKeyboard, unwindKeyboard } from '../output/terminal-modes.ts';
import * as sequences from '../sequences.ts';
import { Mode, moveTo, setMode } from '../sequences.ts';
import type { Emulator } from './emulator.ts';
import { flow, printCells } from './flow.ts';
import { Pen } from './pen.ts';

const PLAIN_DRAWING = [
  sequences.RESET_MARGINS,
  sequences.RESET_STYLE,
  sequences.setLink(''),
  sequences.setInsertMode(false),
  sequences.designateCharset(0, false),
  sequences.shiftToCharset(0),
  setMode(Mode.autowrap, true),
].join('');

/** Takes a terminal that the agent has been writing to back to a plain normal screen. The cursor keeps its place. */
export function undoDrawingState(emulator: Emulator, modes: AgentModes): string {
  const unwinding = unwindKeyboard(modes.keyboards.alternate);
  return [
    modes.isSet(Mode.origin) ? setMode(Mode.origin, false) + moveTo(emulator.cursor) : '',
    modes.onAlternateScreen ? unwinding + setMode(Mode.alternateScreen, false) : onAlternateScreen(unwinding),
    unwindKeyboard(modes.keyboards.normal),
    PLAIN_DRAWING,
  ].join('');
}

/** The reverse, for a terminal whose normal screen is in step with the agent's. */
export function redoDrawingState(emulator: Emulator, modes: AgentModes): string {
  const { active, attributes, charsets, terminal } = emulator.current;
  const { columns, rows } = emulator.size;
  const hasOrigin = modes.isSet(Mode.origin);
  const building = buildKeyboard(modes.keyboards.alternate);
  const alternateScreen = (): string[] => [
    setMode(Mode.alternateScreen, true),
    building,
    moveTo({ column: 0, row: 0 }),
    flow(active, columns, 0, rows),
  ];
  return [
    buildKeyboard(modes.keyboards.normal),
    ...(modes.onAlternateScreen ? alternateScreen() : [onAlternateScreen(building)]),
    moveTo({ column: active.savedX, row: Math.max(0, active.savedY - active.ybase) }),
    new Pen().change(active.savedCurAttrData.fg, active.savedCurAttrData.bg, undefined),
    sequences.SAVE_CURSOR,
    sequences.RESET_STYLE,
    sequences.setMargins(active.scrollTop, active.scrollBottom),
    hasOrigin ? setMode(Mode.origin, true) : '',
    placeCursor(emulator, hasOrigin ? active.scrollTop : 0),
    new Pen().takeUp(attributes),
    sequences.setInsertMode(terminal.modes.insertMode),
    ...([0, 1] as const).map((slot) => sequences.designateCharset(slot, charsets.drawsLines(slot))),
    sequences.shiftToCharset(charsets.inUse),
    setMode(Mode.autowrap, modes.isSet(Mode.autowrap)),
    setMode(Mode.cursorVisible, modes.isSet(Mode.cursorVisible)),
  ].join('');
}

/** Each screen has its own keyboard flags, and the alternate one keeps them while it is not on show. */
function onAlternateScreen(changes: string): string {
  return changes && setMode(Mode.alternateScreen, true) + changes + setMode(Mode.alternateScreen, false);
}

/** A cursor that waits to wrap can only be had by printing the row's last character again. */
function placeCursor(emulator: Emulator, topRow: number): string {
  const { x, y, ybase, lines } = emulator.current.active;
  const { columns } = emulator.size;
  const line = lines.get(ybase + y);
  if (x < columns || !line) return moveTo({ column: x, row: y - topRow });
  const column = columns - (line.getWidth(columns - 2) === 2 ? 2 : 1);
  return moveTo({ column, row: y - topRow }) + printCells(line, columns, column, columns);
}
