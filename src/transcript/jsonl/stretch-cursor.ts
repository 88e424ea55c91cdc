import type { SessionCursor, Stretch } from '../session-source.ts';
import type { JsonlFormat } from './jsonl-format.ts';
import { TranscriptTail } from './transcript-tail.ts';

/** Seeks to some parts of one file, once. */
export function stretchCursor(path: string, format: JsonlFormat, stretches: readonly Stretch[]): SessionCursor {
  const tail = new TranscriptTail(path, format);
  let isRead = false;
  return {
    async advance(emit) {
      if (isRead) return 'none';
      isRead = true;
      await tail.readOnly(stretches, emit);
      return 'grew';
    },
    progress() {
      const { sessionId, directory, labels } = tail.reader;
      return {
        sessionId,
        directory,
        labels,
        records: tail.records,
        ancestors: [],
        hasSkimmed: false,
        notices: tail.notices(),
      };
    },
  };
}
