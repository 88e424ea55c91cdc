import { expect } from 'vitest';
import { emulated, pictureOf, writeNow } from './emulated.ts';
import { open, withPuppet, wrapped } from './hosted.ts';

export const AGENT_SIZE = { columns: 90, rows: 24 };
const PANE_COLUMNS = 40;

/** Cuts what an observed screen is sent into scenes. Each ends between two frames. */
export function record(screen) {
  const scenes = [];
  return {
    scenes,
    mark() {
      const rest = screen.raw.slice(scenes.join('').length);
      const openFrame = rest.lastIndexOf('\x1b[?2026h');
      scenes.push(openFrame > rest.lastIndexOf('\x1b[?2026l') ? rest.slice(0, openFrame) : rest);
    },
  };
}

/** Plays a recording to a bare emulator and through the product, with its pane and without, and compares each scene. */
export async function expectSameThroughProduct({ scenes }) {
  const { columns, rows } = AGENT_SIZE;
  for (const paneColumns of [PANE_COLUMNS, 0]) {
    const env = { HANDOFF_PANE_WIDTH: String(PANE_COLUMNS) };
    const { screen, puppet } = await withPuppet((command) =>
      open(wrapped(...command), { columns: columns + paneColumns, rows, env }),
    );
    if (paneColumns > 0) await screen.shows('╭─ Handoff');
    const bare = emulated(columns, rows);
    for (const scene of scenes) {
      writeNow(bare, scene);
      puppet.print(scene);
      const expected = pictureOf(bare);
      await expect.poll(() => pictureOf(screen.terminal, columns), { timeout: 20_000, interval: 15 }).toEqual(expected);
    }
    expect(pictureOf(bare).cells.join('')).not.toBe('');
  }
}
