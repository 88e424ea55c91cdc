import { randomUUID } from 'node:crypto';
import { redact } from '../../text/redact.ts';
import type { Item, ItemKind, SectionId } from '../model.ts';

const ADDED_KINDS: Partial<Record<SectionId, ItemKind>> = { A: 'task', B: 'rule' };

export function newItem(section: SectionId, text: string): Item {
  return {
    id: `added-${randomUUID()}`,
    section,
    kind: ADDED_KINDS[section] ?? 'note',
    text: redact(text),
    origin: 'added',
  };
}

export function withText(item: Item, text: string): Item {
  return { ...item, text: redact(text), edited: true, dropped: false };
}

export function withPinToggled(item: Item): Item {
  return { ...item, pinned: !item.pinned, dropped: false };
}

export function withDropToggled(item: Item): Item {
  return { ...item, dropped: !item.dropped, delegatedTo: undefined };
}
