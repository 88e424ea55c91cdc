// eslint-plugin-regexp tries runs of one character. This tries runs of a pattern's own opening: /<a>[\s\S]*?<\/a>/
// reads to the end of "<a><a><a>…" from every "<a>", and fails each time.

import { getStaticValue } from '@eslint-community/eslint-utils';
import { parseRegExpLiteral, visitRegExpAST } from '@eslint-community/regexpp';

const CHARACTERS = [...'a0A -_./:=,"\'\n\t<>[](){}#*`\\|;&@!?~+$%^\x1b\x07가あ中я'];
const JOINTS = ['', ' ', '-', '\n', '.'];
const REPEATS = 12;

/** A short text that the node matches, but for its assertions. */
function sampleOf(node, flags) {
  if (node.type === 'Character') return String.fromCodePoint(node.value);
  if (node.type === 'Quantifier') return sampleOf(node.element, flags).repeat(node.min);
  if (node.type === 'Assertion' || node.type === 'Backreference') return '';
  if (node.alternatives) return node.alternatives[0].elements.map((each) => sampleOf(each, flags)).join('');
  return CHARACTERS.find((character) => new RegExp(node.raw, flags).test(character)) ?? '';
}

/** What must match before the node is reached. */
function leadOf(node) {
  const { parent } = node;
  if (parent.type === 'Pattern') return [];
  const before = parent.type === 'Alternative' ? parent.elements.slice(0, parent.elements.indexOf(node)) : [];
  return [...leadOf(parent), ...before];
}

/** The text whose repeats make `loop` read on to the end from each of them, in vain. */
function slowUnit(pattern, loop) {
  const flags = pattern.flags.replace(/[gd]/g, '');
  const lead = leadOf(loop);
  const opening = [...lead, loop].map((node) => sampleOf(node, flags)).join('');
  const parts = lead.filter(({ type }) => type !== 'Backreference').map(({ raw }) => raw);
  const reach = new RegExp(`${parts.join('')}(?:${loop.element.raw})*`, `${flags}y`);
  const whole = new RegExp(pattern.source, `${flags}y`);
  return JOINTS.map((joint) => opening + joint).find((unit) => {
    const endOf = (regexp) => {
      regexp.lastIndex = 2 * unit.length;
      return regexp.test(unit.repeat(REPEATS)) ? regexp.lastIndex : 0;
    };
    const far = unit.length * (REPEATS - 1);
    // A match that takes in what was read is not in vain, and a lazy loop reads no further than its match.
    return unit !== '' && endOf(reach) >= far && endOf(whole) < (loop.greedy ? far : 1);
  });
}

export default {
  create(context) {
    function check(node, pattern) {
      if (pattern.sticky) return;
      visitRegExpAST(parseRegExpLiteral(pattern), {
        onQuantifierEnter(loop) {
          const unit = loop.max === Number.POSITIVE_INFINITY && slowUnit(pattern, loop);
          if (unit)
            context.report({
              node,
              message: `${loop.raw} takes quadratic time on repeats of ${JSON.stringify(unit)}.`,
            });
        },
      });
    }
    return {
      'Literal[regex]': (node) => check(node, new RegExp(node.regex.pattern, node.regex.flags)),
      'NewExpression[callee.name="RegExp"]'(node) {
        const parts = node.arguments.map((part) => getStaticValue(part, context.sourceCode.getScope(node)));
        if (parts.every(Boolean)) check(node, new RegExp(...parts.map(({ value }) => value)));
        else
          context.report({ node, message: 'This pattern is not known until it runs. Say why it takes linear time.' });
      },
    };
  },
};
