import type { Message } from '../src/ui/view.ts';

const colour = (name: string): string | undefined => (process.env.NO_COLOR ? undefined : name);

/** The terminal's own palette, so that light and dark themes both work. Nothing is told by colour alone. */
export const theme = { accent: colour('cyan'), good: colour('green'), warning: colour('yellow'), bad: colour('red') };

export const TONES: Record<Message['tone'], { colour?: string; sign: string }> = {
  plain: { sign: '' },
  good: { colour: theme.good, sign: '✓ ' },
  warning: { colour: theme.warning, sign: '! ' },
};
