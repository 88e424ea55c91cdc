import { type JsonObject, objectIn, stringIn } from '../../../platform/json.ts';
import type { FileChange } from '../../../transcript/events.ts';
import { diffExcerpt, editExcerpt } from '../../../transcript/excerpt.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { absolute } from '../../../transcript/paths.ts';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/m;
const MOVE = /^\*\*\* Move to: (.+)$/m;
const REJECTION = /apply_patch verification failed: (.*)|^patch rejected: (.*)/m;
const CHANGES: Record<string, FileChange> = { add: 'added', update: 'updated', delete: 'deleted' };

/** From Codex's own record of an applied patch. */
export function readChanges(changes: JsonObject, directory: string): RecordEvent[] {
  return Object.entries(changes).flatMap(([path, value]) => {
    const { type, content, unified_diff, move_path } = objectIn(value);
    const lines = content ? editExcerpt('', stringIn(content)) : diffExcerpt(stringIn(unified_diff));
    return changeOf(stringIn(type), path, lines, stringIn(move_path), directory);
  });
}

/** From the patch as the model wrote it, in versions that kept no other record. */
export function readPatch(patch: string, directory: string): RecordEvent[] {
  return patch.split(/^(?=\*\*\* \w+ File: )/m).flatMap((section) => {
    const [header = '', type = '', path] = FILE_HEADER.exec(section) ?? [];
    if (!path) return [];
    const lines = diffExcerpt(section.slice(header.length));
    return changeOf(type.toLowerCase(), path.trim(), lines, MOVE.exec(section)?.[1] ?? '', directory);
  });
}

export function readRejection(output: string, patch: string, directory: string): RecordEvent[] {
  const [, mismatch, refusal] = REJECTION.exec(output) ?? [];
  const reason = mismatch ?? refusal;
  const named = /(?: in| update| read) ((?:\/|[A-Za-z]:\\).+?):/.exec(reason ?? '')?.[1];
  const path = named ?? FILE_HEADER.exec(patch)?.[2];
  if (!reason || !path) return [];
  const cause = named ? reason.replace(named, 'it').replace(/:$/, '') : reason;
  return [{ type: 'edit-failed', path: absolute(path, directory), reason: cause }];
}

function changeOf(type: string, path: string, excerpted: string, movedTo: string, directory: string): RecordEvent[] {
  const change = CHANGES[type] ?? 'updated';
  const lines = change === 'deleted' ? '' : excerpted;
  if (!movedTo) return [{ type: 'file-change', path: absolute(path, directory), change, lines }];
  return [
    { type: 'file-change', path: absolute(path, directory), change: 'deleted', lines: '' },
    { type: 'file-change', path: absolute(movedTo, directory), change: 'added', lines },
  ];
}
