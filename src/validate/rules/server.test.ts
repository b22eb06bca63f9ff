import { expect, test } from 'vitest'
import { mapReply, setReply, verbatimReply } from '../../resp/reply.ts'
import { ReplyMatcher } from '../compare/reply-matcher.ts'

const section = (title, ...fields) => `${[`# ${title}`, ...fields].join('\r\n')}\r\n`
const keyspace = (...fields) => section('Keyspace', ...fields)
const client = (id, db) => `id=${id} addr=a:${id} name= flags=N db=${db}\n`

test.each([
  ['INFO', keyspace('db0:keys=1,avg_ttl=0'), keyspace('db0:keys=1,avg_ttl=9'), true],
  ['INFO', keyspace('db0:keys=1,avg_ttl=0'), keyspace('db0:keys=2,avg_ttl=0'), false],
  ['INFO', keyspace(), keyspace('db0:keys=1'), false],
  ['INFO', section('Stats', 'keyspace_hits:1'), section('Stats', 'keyspace_hits:1', 'total_forks:0'), true],
  ['INFO', section('Stats', 'keyspace_hits:1'), section('Stats', 'keyspace_hits:2'), false],
  ['INFO', section('Memory', 'used_memory_x:1'), section('Memory'), false],
  ['CLIENT LIST', client(1, 0) + client(2, 1), client(7, 1) + client(8, 0), true],
  ['CLIENT LIST', client(1, 0), client(1, 1), false],
  ['CLIENT LIST', client(1, 0), client(1, 0) + client(2, 0), false],
  ['CONFIG GET *', ['port', '1', 'hz', '10'], ['hz', '10', 'port', '2'], true],
  ['CONFIG GET *', ['port', '1', 'hz', '10'], ['hz', '11', 'port', '1'], false],
  ['CONFIG GET replicaof', ['replicaof', 'a 1'], ['replicaof', 'b 2'], true],
  ['CONFIG GET replicaof', ['replicaof', ''], ['replicaof', 'b 2'], false],
  ['CONFIG GET *', mapReply(['port', '1', 'hz', '10']), mapReply(['hz', '10', 'port', '2']), true],
  ['CONFIG GET *', mapReply(['hz', '10']), mapReply(['hz', '11']), false],
  ['CONFIG GET *', ['hz', '10'], mapReply(['hz', '10']), false],
  ['CONFIG GET x', [], mapReply([]), false],
  ['INFO', keyspace(), verbatimReply(keyspace()), false],
  ['COMMAND INFO get', [['get', 2, ['fast']]], [['get', 2, setReply(['fast'])]], false],
  ['TIME', ['1', '999000'], ['2', '4'], true],
  ['TIME', ['1', '2'], ['3', '4'], false],
  ['TIME', [1, 2], ['1', '4'], false],
  ['CLIENT ID', 0, 7, false],
  ['CLIENT HELP', [], ['CLIENT <subcommand>', 'ID'], false],
  ['COMMAND COUNT', 0, 240, false],
  ['COMMAND LIST', [], ['get'], false],
  ['SLOWLOG GET', [[0, 1, 2, ['GET'], 'a', '']], [[5, 6, 7, ['SET'], 'b', '']], false],
  ['COMMAND INFO get', [null], [['get', 2]], false],
  ['COMMAND GETKEYS GET a', ['a'], ['b'], false],
  ['MEMORY USAGE k', 56, 64, false],
])('%s: %j against %j', (command, model, real, matches) => {
  expect(new ReplyMatcher().matches('A', command.split(' '), model, real, 5)).toBe(matches)
})
