import type { Message } from '../view.ts';

export type Colour = 'cyan' | 'green' | 'yellow' | 'red';

const colour = (name: Colour): Colour | undefined => (process.env.NO_COLOR ? undefined : name);

/** The terminal's own palette, so that light and dark themes both work. Nothing is told by colour alone. */
export const theme = { accent: colour('cyan'), good: colour('green'), warning: colour('yellow'), bad: colour('red') };

export const TONES: Record<Message['tone'], { colour?: Colour; sign: string }> = {
  plain: { sign: '' },
  good: { colour: theme.good, sign: '✓ ' },
  warning: { colour: theme.warning, sign: '! ' },
};
