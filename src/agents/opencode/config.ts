// OpenCode's settings for one launch, which come after the user's files.
import { applyEdits, type JSONPath, modify, parse } from 'jsonc-parser';
import { objectIn } from '../../platform/json.ts';

export const CONFIG_VARIABLE = 'OPENCODE_CONFIG_CONTENT';

/** The user's own is edited as text: it may have comments, and placeholders that only OpenCode can fill in. */
export function configWith(path: JSONPath, value: unknown, own = process.env[CONFIG_VARIABLE]): string {
  const text = own?.trim() || '{}';
  return applyEdits(text, modify(text, path, value, { getInsertionIndex: () => 0 }));
}

export function configWithPlugin(url: string, own = process.env[CONFIG_VARIABLE]): string {
  const hasPlugins = Array.isArray(objectIn(parse(own ?? '')).plugin);
  return hasPlugins ? configWith(['plugin', -1], url, own) : configWith(['plugin'], [url], own);
}
