import type { Bytes } from '../../resp/bytes.ts'
import { isError, type Command, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { err, notModelled } from '../errors.ts'
import driver from './driver.lua?raw'
import type { Interpreter, Lua, Script } from './load.ts'
import { MAX_INSTRUCTIONS, startMachine, type Machine } from './machine.ts'
import { Rand48 } from './rand48.ts'

const OUT_OF_FUEL = 'Script killed by fuel limit'
const ENDLESS = err(`the script passed Faultline's limit of ${MAX_INSTRUCTIONS} Lua instructions`)

const SHADOWED = ['redis', 'math', 'coroutine', 'pcall', 'xpcall', 'loadstring', 'load', '_G']
const PREAMBLE =
  `local __noteLine, ${SHADOWED.join(', ')} = select(2, ...), ` +
  `${SHADOWED.map((name) => `(...).${name}`).join(', ')} return function(...) `

const COMPILE = "return {redis.sha1hex(ARGV[1]), (select(2, loadstring(ARGV[1], '@user_script')))}"
// The driver and its inputs ride at the end of ARGV, and are gone before the script looks.
const RUN = "local take = table.remove return loadstring(take(ARGV), '=driver')(take(ARGV), take(ARGV))"

// Comments and strings are matched too, so that what they contain is passed over.
const TAIL_CALLS =
  /(?:--)?\[(=*)\[[^]*?\]\1\]|--.*|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|\breturn[ \t]+(redis(?=\.call\b)|math(?=\.random\b))/g

export async function createLua(onTrap: () => void): Promise<Lua> {
  const machine = await startMachine(onTrap)
  return { open: () => new NodeInterpreter(machine) }
}

/** See `noteLine` in the driver. */
function noteTailCalls(source: Bytes): Bytes {
  let line = 1
  let counted = 0
  return source.replace(TAIL_CALLS, (match, _level, library: string | undefined, at: number) => {
    if (library === undefined) return match
    for (; counted < at; counted++) if (source[counted] === '\n') line++
    return `return __noteLine(${line}, ${library})`
  })
}

class NodeInterpreter implements Interpreter {
  private readonly machine: Machine
  private readonly random = new Rand48()

  constructor(machine: Machine) {
    this.machine = machine
  }

  compile(source: Bytes): Script | ErrorReply {
    const outcome = this.machine(COMPILE, [], [source])
    if (isError(outcome)) return outcome
    const [sha, problem] = outcome as [string, Bytes?]
    if (problem !== undefined) return err(`Error compiling script (new function): ${problem}`)
    return { sha, source: noteTailCalls(source) }
  }

  run({ source, sha }: Script, keys: Command, args: Command, call: (command: Command) => Reply): Reply {
    const outcome = this.machine(RUN, keys, [...args, PREAMBLE, source, driver], ([request, ...words]) =>
      request === 'call' ? call(words) : this.serve(request, words[0]!),
    )
    if (isError(outcome)) return outcome.error.includes(OUT_OF_FUEL) ? ENDLESS : outcome
    const [succeeded, result = null, line] = outcome as [1 | null, Reply?, number?]
    if (succeeded) return result
    const message = (result as Bytes).replace(/[\r\n]/g, ' ')
    if (message.includes(OUT_OF_FUEL)) return ENDLESS
    return { error: `${message} script: ${sha}, on @user_script:${line}.` }
  }

  /** What the driver asks for, other than commands. */
  private serve(request: Bytes | undefined, argument: Bytes): Reply {
    if (request === 'random') return this.random.next()
    if (request === 'refuse') return notModelled(argument)
    this.random.seed(Number(argument))
    return null
  }
}
