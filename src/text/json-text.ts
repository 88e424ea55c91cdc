// Edits to a JSON text that leave its comments, order and layout as they are.
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { Failure } from '../platform/failure.ts';
import { isObject } from '../platform/json.ts';

/** Throws a `Failure` that names the place of the first error. */
export function parseUserJson(text: string, path: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const lines = text.slice(0, first.offset).split('\n');
    const place = `${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new Failure(`${place}: ${cause}. Mend the file and run this again; nothing was changed.`);
  }
  if (value !== undefined && !isObject(value)) throw new Failure(`${path} is not a JSON object. Nothing was changed.`);
  return value ?? {};
}

/** Sets a value, or removes it when there is none. An index of -1 appends to a list. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}
