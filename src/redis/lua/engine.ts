import type { Bytes } from '../../resp/bytes.ts'
import { MODEL_LIMITS } from '../../resp/limits.ts'
import { isError, type Command, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { err } from '../errors.ts'
import driver from './driver.lua?raw'
import flatten from './flatten.lua?raw'
import library from './library.lua?raw'
import type { Interpreter, Lua, Script, ScriptHost, Stretch } from './load.ts'
import { COMPUTED, startMachine, type Machine } from './machine.ts'
import { memoize, type Answer } from './memo.ts'
import { marked, oneLine, replyFrom } from './replies.ts'
import { withoutShebang } from './scripts.ts'

const STEPS_PER_COMMAND_US = 200
/** It uses up the machine's steps, which nothing in a script can catch. */
const STOP: Answer = { reply: null, chargedSteps: MODEL_LIMITS.luaSteps + 1 }
const RAND48_MULTIPLIER = 0x5_deec_e66dn
const RAND48_INCREMENT = 0xbn
const RAND48_LOW_WORD = 0x330en

const SHADOWED = ['redis', 'math', 'pcall', 'xpcall', 'loadstring', 'load', '_G']
// Globals are read-only, so what replaces them is local. It shares the first line, which keeps line numbers right.
const PREAMBLE =
  `local __noteLine, ${SHADOWED.join(', ')} = select(2, ...), ` +
  `${SHADOWED.map((name) => `(...).${name}`).join(', ')} return function(...) `

const COMPILE = "return {redis.sha1hex(ARGV[1]), (select(2, loadstring(ARGV[2], '@user_script')))}"
// The driver and its inputs ride at the end of ARGV, and are gone before the script looks.
const RUN = "local take = table.remove return loadstring(take(ARGV), '=driver')(take(ARGV), take(ARGV))"
// The driver is compiled for every script, so its comments and indentation would cost time.
const compact = (code: string): string => code.replace(/^ *(?:--.*\n)?/gm, '')
const DRIVER = compact(driver)
const LIBRARY = compact(library)
const FLATTEN = compact(flatten)

// Comments and strings are matched too, so that what they contain is passed over.
const TAIL_CALLS =
  /(?:--)?\[(=*)\[[^]*?\]\1\]|--.*|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|\breturn[ \t]+(redis(?=\.\w)|math(?=\.random))/g

export async function createLua(): Promise<Lua> {
  const machine = memoize(await startMachine())
  return { open: () => new NodeInterpreter(machine) }
}

/** See `noteLine` in the driver. */
function noteTailCalls(source: Bytes): Bytes {
  let line = 1
  let counted = 0
  return source.replace(TAIL_CALLS, (match, _level, name: string | undefined, at: number) => {
    if (name === undefined) return match
    for (; counted < at; counted++) if (source[counted] === '\n') line++
    return `return __noteLine(${line}, ${name})`
  })
}

class NodeInterpreter implements Interpreter {
  private readonly machine: Machine
  private readonly random = new Rand48()
  /** For the request that is being served. */
  private chargedSteps = 0

  constructor(machine: Machine) {
    this.machine = machine
  }

  compile(source: Bytes): Script | ErrorReply {
    const body = withoutShebang(source)
    const outcome = this.machine.evaluate(COMPILE, [], [source, body])
    if (isError(outcome)) return outcome
    const [sha, problem] = outcome as [string, Bytes?]
    if (problem !== undefined) return err(`Error compiling script (new function): ${oneLine(problem)}`)
    return { sha, source: noteTailCalls(body) }
  }

  /** A script that was stopped goes on by running again from its start, with the `answers` that it had been given. */
  run(script: Script, keys: Command, args: Command, host: ScriptHost, answers: Answer[] = []): Stretch {
    const { source, sha } = script
    let [given, isStopped] = [0, false]
    const outcome = this.machine.evaluate(
      RUN,
      keys,
      [...args, PREAMBLE, source, DRIVER],
      ([request, ...words]) => {
        const isNew = given === answers.length
        isStopped ||= isNew && request === 'call' && host.mustWaitBefore(words)
        if (isNew && !isStopped) {
          this.chargedSteps = 0
          answers.push({ reply: this.serve(host, request!, words), chargedSteps: this.chargedSteps })
        }
        const { reply, chargedSteps } = isStopped ? STOP : answers[given++]!
        this.machine.charge(chargedSteps)
        return reply
      },
    )
    if (isStopped) return () => this.run(script, keys, args, host, answers)
    if (isError(outcome)) return outcome
    const [succeeded, result, line] = outcome as [1 | null, Reply, number?]
    if (succeeded) return replyFrom(result as Reply[], host)
    return { error: `${oneLine(result as Bytes)} script: ${sha}, on @user_script:${line}.` }
  }

  private serve(host: ScriptHost, request: Bytes, words: Command): Reply {
    switch (request) {
      case 'call': {
        const startUs = host.nowUs()
        const reply = host.call(words)
        this.chargedSteps = (host.nowUs() - startUs) * STEPS_PER_COMMAND_US
        host.skipAhead()
        return host.protocol === 2 ? reply : marked(reply)
      }
      case 'library':
        return LIBRARY
      case 'flatten':
        return FLATTEN
      case 'knows':
        return host.knows(words) ? 1 : null
      case 'random':
        return this.random.next()
      case 'protocol':
        host.protocol = words[0] === '3' ? 3 : 2
        break
      case 'seed':
        this.random.seed(Number(words[0]))
        break
      case 'replicate':
        host.setReplicates(words[0] === 'true')
        break
      case COMPUTED:
        host.compute(Number(words[0]))
        break
      case 'charge':
        this.chargedSteps = Number(words[0])
    }
    return null
  }
}

/** POSIX's `lrand48`, which is behind `math.random` in Redis. Every new server starts the same sequence. */
class Rand48 {
  private state = (0x1234_abcdn << 16n) | RAND48_LOW_WORD

  seed(seed: number): void {
    this.state = (BigInt(seed >>> 0) << 16n) | RAND48_LOW_WORD
  }

  /** 31 bits. */
  next(): number {
    this.state = BigInt.asUintN(48, this.state * RAND48_MULTIPLIER + RAND48_INCREMENT)
    return Number(this.state >> 17n)
  }
}
