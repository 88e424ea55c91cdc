// A program whose terminal is worked by the test: it prints what arrives on a socket, and sends back what is typed.
import { execFileSync } from 'node:child_process';
import { connect } from 'node:net';

process.stdin.setRawMode(true);
execFileSync('stty', ['-opost'], { stdio: 'inherit' });
const socket = connect(process.argv[2]);
process.stdin.pipe(socket);
socket.pipe(process.stdout);
socket.on('end', () => process.exit(0));
