import { connect } from 'node:net';

/** One call to a wrapper's socket. HTTP/1.0 by hand, because importing `node:http` is a quarter of a hook's time. */
export function askSocket<Reply>(socketPath: string, path: string, body: object): Promise<Reply> {
  const json = JSON.stringify(body);
  return new Promise<string>((resolve, reject) => {
    let response = '';
    connect(socketPath)
      .setEncoding('utf8')
      .on('data', (text) => {
        response += text;
      })
      .on('end', () => resolve(response))
      .on('error', reject)
      .write(`POST ${path} HTTP/1.0\r\ncontent-length: ${Buffer.byteLength(json)}\r\n\r\n${json}`);
  }).then((response) => {
    const reply = response.slice(response.indexOf('\r\n\r\n') + 4);
    if (!/^HTTP\/1\.\d 200/.test(response)) throw new Error(reply || 'handoff-tui hung up');
    return JSON.parse(reply);
  });
}
