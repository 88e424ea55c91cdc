// A session is a tree: each entry names its parent. /tree starts a branch, and so do an undo and a second terminal.
import { statSync } from 'node:fs';
import { stringIn } from '../../../platform/json.ts';
import { parseLine } from '../../../transcript/jsonl/parse-line.ts';
import { readLines } from '../../../transcript/jsonl/read-records.ts';
import type { LastMessage } from '../../../transcript/session-source.ts';
import { ROOT } from '../protocol.ts';
import { isEntry } from './reader.ts';

const HEAD_BYTES = 160;
/** Most entries, and nearly all bytes, have their ids first and need no decoding. */
const IDS_FIRST = /^\{"type":"\w+","id":"([^"]+)","parentId":(?:null|"([^"]+)")/;
const ANOTHER_ENTRY = Buffer.from('"parentId":');

interface Node {
  id: string;
  offset: number;
  /** Absent where the parent's entry is lost. */
  parent?: Node;
  previous?: Node;
}

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function idsOn(line: Buffer): { id: string; parentId: string }[] {
  const [head, id, parentId = ROOT] = IDS_FIRST.exec(line.toString('latin1', 0, HEAD_BYTES)) ?? [];
  // After a crash, the next entry may be written onto a torn one.
  if (head && id && !line.includes(ANOTHER_ENTRY, head.length)) return [{ id, parentId }];
  return parseLine(line, isEntry)
    .records.filter(isEntry)
    .map((entry) => ({ id: stringIn(entry.id), parentId: stringIn(entry.parentId) || ROOT }));
}

/** In the file's order, after a node for the root. The first version's entries have no ids, and are not among them. */
async function readTree(path: string): Promise<Node[]> {
  const nodes: Node[] = [{ id: ROOT, offset: 0 }];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  for await (const { bytes, offset } of readLines(path)) {
    for (const { id, parentId } of bytes ? idsOn(bytes) : []) {
      const node = { id, offset, parent: byId.get(parentId), previous: nodes.at(-1) };
      nodes.push(node);
      byId.set(id, node);
    }
  }
  return nodes;
}

/** The named entry, or the newest that has followed from it since. */
function leafOf(nodes: readonly Node[], { ids, asOf = 0 }: LastMessage): Node | undefined {
  const named = nodes.findLast(({ id }) => ids.includes(id));
  if (!named) return nodes.at(-1);
  const since = new Set([named]);
  for (const node of nodes) if (node.offset >= asOf && node.parent && since.has(node.parent)) since.add(node);
  return [...since].at(-1);
}

export async function otherBranches(path: string, lastMessage: LastMessage = { ids: [] }): Promise<number[]> {
  const nodes = sizeOf(path) > 0 ? await readTree(path) : [];
  const others = new Set(nodes.map(({ offset }) => offset));
  // Where the chain breaks, the order of the file is all there is to go by.
  for (let node = leafOf(nodes, lastMessage); node; node = node.parent ?? node.previous) others.delete(node.offset);
  return [...others];
}

/** How many entries lead up to this one, itself included, before the root or one that is lost. */
export async function depthOf(path: string, id: string): Promise<number> {
  let depth = 0;
  for (let node = (await readTree(path)).findLast((each) => each.id === id); node?.parent; node = node.parent) depth++;
  return depth;
}
