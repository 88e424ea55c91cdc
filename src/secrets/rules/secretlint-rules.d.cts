import type { rules } from '@secretlint/secretlint-rule-preset-recommend';

export declare function loadRules(): typeof rules;
