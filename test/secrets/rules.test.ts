import { expect, test } from 'vitest';
import { secretsInFile } from '../../src/secrets/in-file.ts';
import { countMasked, redact } from '../../src/secrets/redact.ts';
import { filled, leaks, linesOf } from './samples.ts';

const SEEDS = [1, 2, 3, 4, 5];

test('each sample of a secret is caught, with at most one invented value in five getting by', () => {
  expect(linesOf('secrets').filter((line) => SEEDS.filter((seed) => leaks(line, seed)).length > 1)).toEqual([]);
});

test('what only looks like a secret stays as it is', () => {
  expect(linesOf('ordinary').filter((line) => redact(line) !== line)).toEqual([]);
});

test.each([
  ['mysql -u app -p{password} shop', 'mysql -u app -p[redacted] shop'],
  ['Server=db;Password={symbols};Encrypt=true', 'Server=db;Password=[redacted];Encrypt=true'],
  ['Cookie: theme=dark; sid={hex}; lang=en', 'Cookie: theme=dark; sid=[redacted]; lang=en'],
  [
    "INSERT INTO t (name, password) VALUES ('a', '{plain}'), ('b', '{plain}');",
    "INSERT INTO t (name, password) VALUES ('a', '[redacted]'), ('b', '[redacted]');",
  ],
  ['(the password is {words}).', '(the password is [redacted]).'],
  ['{"env":"A=1\\nDB_PW={plain}\\nB=2"}', '{"env":"A=1\\nDB_PW=[redacted]\\nB=2"}'],
  ["DB_PASSWORD='(q7Z$x9L]m2V!b4'", "DB_PASSWORD='[redacted]'"],
  ['password: $Kq7mZx2(9Lw4v', 'password: [redacted]'],
  // Only secretlint knows this one.
  ['use shpca_{hex} here', 'use [redacted] here'],
])('of %j, only the secret goes', (line, expected) => {
  expect(redact(filled(line).text)).toBe(expected);
});

test('masked values are counted', () => {
  expect(countMasked(redact(filled('DB_PW={password} and curl -u me:{words} host').text))).toBe(2);
});

test.each([
  ['.env', 'PORT=80\nDB_PW={plain}\nAPI_KEY=your-api-key-here', [2]],
  ['.netrc', 'machine a.test\nport 21\npassword {plain}', [3]],
  ['.pgpass', '# local\ndb:54:shop:app:{plain}', [2]],
  ['wp-config.php', "<?php\r\n\r\ndefine('DB_PASSWORD', '{plain}');\r\n", [3]],
  ['config/master.key', '{hex}\n', [1]],
  ['app.yml', 'password: {plain}', [1]],
  ['app.py', 'password = {plain}\nconnect(password=password)', []],
  ['types.ts', 'interface A {\n  token: Base64UrlString\n}', []],
  ['VERSION', '{hex}\n', []],
])('in %s, secrets are found on their lines', (path, content, lines) => {
  expect(secretsInFile(filled(content).text, path).map(({ line }) => line)).toEqual(lines);
});

test('a private key is found with its first line and its last', () => {
  const key = filled('-----BEGIN PRIVATE KEY-----\n{base64}\n{base64}\n-----END PRIVATE KEY-----').text;
  expect(secretsInFile(`# ours\n${key}\n`, 'a.pem')).toEqual([{ line: 2, lastLine: 5, kind: 'a private key' }]);
});
