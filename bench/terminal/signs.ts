// What the benchmark and its synthetic agent say to each other. Each sign is one rare character, so that it survives
// whatever a wrapper does to the screen.

export const Order = { repaint: '1', flood: '2', quit: '3', compact: '\r' } as const;
export const Sign = { ready: 'Ա', repainted: 'Բ', flooded: 'Գ', answered: 'Դ' } as const;

/** Typing one of these shows the echo at the same place in the list. */
export const KEYS = 'abcdefgh';
export const ECHOES = 'ⓐⓑⓒⓓⓔⓕⓖⓗ';
export const FRAME_SIGNS = '①②③④⑤⑥⑦⑧';
export const FRAMES = 180;
export const FLOOD_BYTES = 20_000_000;
