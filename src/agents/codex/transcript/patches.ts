import { type JsonObject, objectIn, stringIn } from '../../../platform/json.ts';
import type { Diff, FileChange } from '../../../transcript/events.ts';
import { diffExcerpt, editExcerpt } from '../../../transcript/excerpt.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { absolute } from '../../../transcript/paths.ts';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/m;
const MOVE = /^\*\*\* Move to: (.+)$/m;
const PATCH_MARKS = /^\*\*\* (?:Move to: .*\n|End of File\n|End Patch[\s\S]*)/gm;
const REJECTION = /apply_patch verification failed: (.*)|^patch rejected: (.*)/m;
const CHANGES: Record<string, FileChange> = { add: 'added', update: 'updated', delete: 'deleted' };

/** From Codex's own record of an applied patch. */
export function readChanges(changes: JsonObject, directory: string): RecordEvent[] {
  return Object.entries(changes).flatMap(([path, value]) => {
    const { type, content, unified_diff, move_path } = objectIn(value);
    const diff = content ? [{ before: '', after: stringIn(content) }] : stringIn(unified_diff);
    return changeOf(stringIn(type), path, diff, stringIn(move_path), directory);
  });
}

/** From the patch as the model wrote it, in versions that kept no other record. */
export function readPatch(patch: string, directory: string): RecordEvent[] {
  return patch.split(/^(?=\*\*\* \w+ File: )/m).flatMap((section) => {
    const [header = '', type = '', path] = FILE_HEADER.exec(section) ?? [];
    if (!path) return [];
    const diff = section.slice(header.length).replace(PATCH_MARKS, '').replace(/^\n/, '');
    return changeOf(type.toLowerCase(), path.trim(), diff, MOVE.exec(section)?.[1] ?? '', directory);
  });
}

export function readRejection(output: string, patch: string, directory: string): RecordEvent[] {
  const [, mismatch, refusal] = REJECTION.exec(output) ?? [];
  const reason = mismatch ?? refusal;
  const named = /(?: in| update| read) ((?:\/|[A-Za-z]:\\).{1,1000}?):/.exec(reason ?? '')?.[1];
  const path = named ?? FILE_HEADER.exec(patch)?.[2];
  if (!reason || !path) return [];
  const cause = named ? reason.replace(named, 'it').replace(/:$/, '') : reason;
  return [{ type: 'edit-failed', path: absolute(path, directory), reason: cause }];
}

function changeOf(type: string, path: string, whole: Diff, movedTo: string, directory: string): RecordEvent[] {
  const change = CHANGES[type] ?? 'updated';
  const diff = change === 'deleted' ? '' : whole;
  const lines = typeof diff === 'string' ? diffExcerpt(diff) : editExcerpt('', diff[0]?.after ?? '');
  if (!movedTo) return [{ type: 'file-change', path: absolute(path, directory), change, lines, diff }];
  return [
    { type: 'file-change', path: absolute(path, directory), change: 'deleted', lines: '' },
    { type: 'file-change', path: absolute(movedTo, directory), change: 'added', lines, diff },
  ];
}
