// node server.js [SEED [REPLAY]] serves one match on this machine. With a replay, the players play that.
import { EventEmitter } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const FILES = {
  '/': ['text/html', new URL('index.html', import.meta.url)],
  '/client.js': ['text/javascript', new URL('client.js', import.meta.url)],
  '/game.js': ['text/javascript', new URL('game.js', import.meta.url)],
  '/monitor.js': ['text/javascript', new URL(import.meta.resolve('samesim/monitor'))],
};

const [seed = '1', replay] = process.argv.slice(2);
const match = { seed: Number(seed), script: replay ? readInputs(replay) : [] };
/** By player. The one who joins last gets all that the other has sent. */
const sent = [[], []];
const relay = new EventEmitter();

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, 'http://localhost');
  const [, route, player] = /^\/(messages|dump)\/([01])$/.exec(pathname) ?? [];
  if (route && request.method === 'POST') {
    const body = await text(request);
    if (route === 'dump') writeFileSync(`player-${player}.desync`, body);
    else {
      sent[player].push(body);
      relay.emit(player, body);
    }
    response.end();
  } else if (route === 'messages') {
    const forward = (message) => response.write(`data: ${message}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    for (const message of sent[player]) forward(message);
    relay.on(player, forward);
  } else if (pathname === '/match') response.end(JSON.stringify(match));
  else if (FILES[pathname]) {
    const [type, file] = FILES[pathname];
    response.writeHead(200, { 'content-type': type }).end(readFileSync(file));
  } else response.writeHead(404).end();
});

server.listen(0, '127.0.0.1', () => {
  const address = `http://127.0.0.1:${server.address().port}/`;
  console.log(`Chromium: ${address}?player=0\nFirefox:  ${address}?player=1`);
});

function readInputs(file) {
  // The first line holds the format.
  const [, ...lines] = readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}
