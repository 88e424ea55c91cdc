import { type AnyNode, parse } from 'acorn';
import { simple } from 'acorn-walk';

import { parseObject } from '../../../platform/json.ts';

const ONE_COMMAND = /^(?:const \w+ = )?await tools\.exec_command\(\{\s*cmd: *("[^\n]*?(?<!\\)")\s*[,}]/;

/** A call to one of Codex's tools, made from the JavaScript that the model gave to `exec`. */
export interface ScriptCall {
  name: string;
  /** As far as the source spells it out. What only running it could tell is absent, or stays as written. */
  argument: unknown;
}

/** The tool calls in a script, in the order written. The script is parsed, never run. */
export function callsIn(source: string): ScriptCall[] {
  // Most scripts run one plainly quoted command, and parsing them all takes a third of the time of a whole rollout.
  const literal = source.indexOf('tools.') === source.lastIndexOf('tools.') ? ONE_COMMAND.exec(source)?.[1] : undefined;
  const argument = literal && parseObject(`{"cmd":${literal}}`);
  return argument ? [{ name: 'exec_command', argument }] : parsedCalls(source);
}

function parsedCalls(source: string): ScriptCall[] {
  const constants = new Map<string, unknown>();
  const calls: ScriptCall[] = [];
  const literalOf = (node: AnyNode | null | undefined): unknown => {
    switch (node?.type) {
      case 'Literal':
        return node.value;
      case 'Identifier':
        return constants.get(node.name);
      case 'TemplateLiteral':
        return node.quasis
          .map(({ value }, index) => (value.cooked ?? value.raw) + textOf(node.expressions[index]))
          .join('');
      case 'TaggedTemplateExpression':
        return node.quasi.quasis.map(({ value }, index) => value.raw + textOf(node.quasi.expressions[index])).join('');
      case 'BinaryExpression':
        return node.operator === '+' ? textOf(node.left) + textOf(node.right) : undefined;
      case 'ArrayExpression':
        return node.elements.map(literalOf);
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((property) =>
            property.type === 'Property' ? [[nameOf(property.key), literalOf(property.value)]] : [],
          ),
        );
      default:
        return undefined;
    }
  };
  const textOf = (node: AnyNode | undefined): string => {
    if (!node) return '';
    const value = literalOf(node);
    const isKnown = typeof value === 'number' || (typeof value === 'string' && value.length <= source.length);
    return isKnown ? String(value) : `\${${source.slice(node.start, node.end)}}`;
  };

  try {
    simple(
      parse(source, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true }),
      {
        VariableDeclarator({ id, init }) {
          if (id.type === 'Identifier') constants.set(id.name, literalOf(init));
        },
        CallExpression({ callee, arguments: [argument] }) {
          if (callee.type !== 'MemberExpression' || nameOf(callee.object) !== 'tools') return;
          calls.push({ name: nameOf(callee.property), argument: literalOf(argument) });
        },
      },
    );
  } catch {
    // A script that does not parse did not run either.
  }
  return calls;
}

function nameOf(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'Literal' ? String(node.value) : '';
}
