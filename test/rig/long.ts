// What `npm test` leaves to `npm run test:long`.
import { it } from 'vitest';

export const LONG = { tags: ['long'] };

export const longIf = (isRepeat) => (isRepeat ? LONG : {});

/** As `it.each`, with every row but the first taken for a repeat. */
export const repeated =
  ([first, ...rest]) =>
  (name, test) => {
    it.each([first])(name, test);
    it.each(rest)(name, LONG, test);
  };
