import type { Command } from '../../resp/reply.ts'
import type { Trace } from '../../trace/trace.ts'
import { REPLY, scriptFacts } from '../script/replies.ts'
import type { Step } from '../script/script.ts'
import { fill, type Language } from '../text/phrase.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

// Redis 7.0 answers these with an error that does not say why. The versions are those of Redis's release notes.

/** By version. A subcommand is `container|name`. */
const COMMANDS: Readonly<Record<string, string>> = {
  '7.2': 'waitaof client|no-touch client|setinfo cluster|myshardid',
  '7.4': 'hexpire hexpireat hexpiretime hpersist hpexpire hpexpireat hpexpiretime hpttl httl',
  '8.0':
    'hgetdel hgetex hsetex vadd vcard vdim vemb vgetattr vinfo vismember vlinks vrandmember vrem vsetattr vsim',
  '8.2': 'xackdel xdelex cluster|slot-stats',
  '8.4': 'delex digest msetex vrange cluster|migration',
}
const VERSIONS = new Map(
  Object.entries(COMMANDS).flatMap(([version, names]) => names.split(' ').map((name) => [name, version])),
)

/** An option stands between the positions `from` and `to`, where no key or value of the usual forms does. */
const OPTIONS = [
  { version: '7.2', commands: /^z(rev)?rank$/, words: /^withscore$/, from: 3, to: 3 },
  { version: '7.4', commands: /^hscan$/, words: /^novalues$/, from: 3, to: Infinity },
  { version: '7.4', commands: /^client\|kill$/, words: /^maxage$/, from: 2, to: Infinity },
  { version: '7.4', commands: /^xread$/, words: /^\+$/, from: 3, to: Infinity },
  { version: '8.2', commands: /^bitop$/, words: /^(diff1?|andor|one)$/, from: 1, to: 1 },
  { version: '8.2', commands: /^x(add|trim)$/, words: /^(keepref|delref|acked)$/, from: 2, to: 8 },
  { version: '8.4', commands: /^set$/, words: /^ifd?(eq|ne)$/, from: 3, to: Infinity },
  { version: '8.4', commands: /^xreadgroup$/, words: /^claim$/, from: 4, to: Infinity },
]

/** By the prefix of their commands. Redis 8 comes with these. */
const BUNDLED_MODULES = new Map([
  ...['bf', 'cf', 'cms', 'topk', 'tdigest'].map((prefix) => [prefix, 'RedisBloom'] as const),
  ['json', 'RedisJSON'],
  ['ft', 'RediSearch'],
  ['ts', 'RedisTimeSeries'],
])
const OTHER_MODULES = new Map(
  Object.entries({ graph: 'RedisGraph', ai: 'RedisAI', rg: 'RedisGears', cl: 'redis-cell' }),
)

const UNKNOWN = /ERR unknown (sub)?command|ERR Unknown Redis command called from script/
const MISUSED = /ERR (syntax error|wrong number of arguments|Invalid stream ID)/
const LUA_CALL = /redis\.p?call\s*\(\s*["']([\w.]+)["']/g

interface Origin {
  readonly key: keyof typeof en
  readonly values: Readonly<Record<string, string>>
}

function originOfName(name: string): Origin | undefined {
  const command = name.replace('|', ' ').toUpperCase()
  const version = VERSIONS.get(name)
  if (version) return { key: 'command', values: { command, version } }
  const [, prefix = ''] = /^([a-z]+)\.[a-z_]{1,30}$/.exec(name) ?? []
  const module = BUNDLED_MODULES.get(prefix) ?? OTHER_MODULES.get(prefix)
  if (!module) return undefined
  return {
    key: BUNDLED_MODULES.has(prefix) ? 'bundled-module' : 'module',
    values: { prefix: prefix.toUpperCase(), module },
  }
}

function originOf(command: Command, error: string): Origin | undefined {
  const words = command.map((word) => word.toLowerCase())
  const names = [words[0]!, `${words[0]}|${words[1]}`]
  if (UNKNOWN.test(error)) {
    const called = /^eval(_ro)?$/.test(words[0]!) ? [...words[1]!.matchAll(LUA_CALL)] : []
    return [...names, ...called.map(([, name]) => name!)].map(originOfName).find(Boolean)
  }
  if (!MISUSED.test(error)) return undefined
  for (const { version, commands, words: pattern, from, to } of OPTIONS) {
    const name = names.find((each) => commands.test(each))
    const option = name && words.slice(from, to + 1).find((word) => pattern.test(word))
    if (!option) continue
    return {
      key: 'option',
      values: { command: name.replace('|', ' ').toUpperCase(), option: option.toUpperCase(), version },
    }
  }
  return undefined
}

/** Where a command comes from, if Redis 7.0 refused it for being of a later Redis or a module. */
export function laterRedisNote(
  command: Command,
  printedReply: string,
  language: Language,
): string | undefined {
  const origin = printedReply.startsWith('(error) ') ? originOf(command, printedReply) : undefined
  return origin && fill({ en, zh }[language][origin.key], origin.values)
}

/** The notes of a script's run, one for each line at most. */
export function laterRedisNotes(
  steps: readonly Step[],
  trace: Trace,
  language: Language,
): { line: number; text: string }[] {
  const errors = new Map(
    scriptFacts(trace, REPLY).flatMap(({ line, text, isError }) => (isError ? [[line, text]] : [])),
  )
  const notes = steps.flatMap((step) => {
    const text =
      step.kind === 'command' && laterRedisNote(step.command, errors.get(step.line) ?? '', language)
    return text ? [[step.line, { line: step.line, text }] as const] : []
  })
  return [...new Map(notes).values()]
}
