import * as v from 'valibot';
import { ITEM_KINDS, type Item, SECTION_IDS } from '../model.ts';

/** Loose, so that a field which this schema does not name is kept. */
export const StoredItem: v.GenericSchema<Item> = v.looseObject({
  id: v.string(),
  section: v.picklist(SECTION_IDS),
  kind: v.picklist(ITEM_KINDS),
  text: v.string(),
  origin: v.picklist(['extracted', 'drafted', 'added']),
});
