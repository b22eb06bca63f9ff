import { laterVersionOf, OBSOLETE_DIRECTIVES, UNMODELLED_DIRECTIVES } from '../redis/config/bearing.ts'
import { FILE_SETTINGS, readConfig, type Config } from '../redis/config/config.ts'
import { InputError } from '../scenario/input-error.ts'
import type { Scenario } from '../scenario/scenario.ts'
import { parseScript } from '../scenario/script/parser/parse.ts'
import { ScriptProblem } from '../scenario/script/parser/problem.ts'
import { scriptScenario } from '../scenario/script/scenario.ts'
import type { Script } from '../scenario/script/script.ts'
import { inEachLanguage } from '../scenario/text/wording.ts'

/** The `@config` lines that a node would not start with. The parser cannot tell, since it knows nothing of Redis. */
export function configProblems({ config }: Pick<Script, 'config'>): ScriptProblem[] {
  const configs = new Map<string, Config>()
  return config.flatMap(({ line, name, value, nodes }) => {
    const version = laterVersionOf(name)
    if (version) return [new ScriptProblem('later-config', { name, version }, line)]
    if (UNMODELLED_DIRECTIVES.has(name) || OBSOLETE_DIRECTIVES.has(name))
      return [new ScriptProblem('unmodelled-config', { name }, line)]
    try {
      if (name !== 'rename-command' || nodes.length === 0) readConfig({ [name]: value })
      // Each line renames a command by the name that the node's earlier lines left it.
      for (const node of name === 'rename-command' ? nodes : [])
        configs.set(node, readConfig({ [name]: value }, configs.get(node)))
      return []
    } catch (error) {
      return [new ScriptProblem('bad-config', { cause: (error as Error).message }, line)]
    }
  })
}

const SENTINEL_LINE = /^sentinel (monitor|myid|[a-z]+-[a-z-]+) \S/
const SENTINEL_COMMAND = /^sentinel (\S+-by-\S+|info-cache|simulate-failure) /

/** A config file would run as unknown commands. It has no directive, and most of its lines are settings. */
function configFileProblem(text: string): ScriptProblem | undefined {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim().toLowerCase().replace(/\s+/g, ' '))
  const meant = lines.filter((line) => line !== '' && !line.startsWith('#'))
  const isOfSentinel = (line: string): boolean => SENTINEL_LINE.test(line) && !SENTINEL_COMMAND.test(line)
  const settings = meant.filter((line) => {
    const [name, value] = line.split(' ', 2) as [string, string?]
    if (value === undefined || name === 'replicaof' || name === 'slaveof') return false
    return FILE_SETTINGS.has(name) || UNMODELLED_DIRECTIVES.has(name) || isOfSentinel(line)
  })
  const commandsToo = meant.filter((line) => /^(replicaof|slaveof) /.test(line))
  const isMostlySettings = 2 * settings.length > meant.length - commandsToo.length
  if (!isMostlySettings || meant.some((line) => line.startsWith('@'))) return undefined
  const file = settings.some(isOfSentinel) ? 'sentinel.conf' : 'redis.conf'
  return new ScriptProblem('server-config', { file }, lines.indexOf(settings[0]!) + 1)
}

/** The message names the first of them. */
export class BadLines extends InputError {
  /** In order of line. */
  readonly problems: readonly ScriptProblem[]

  constructor(problems: readonly ScriptProblem[]) {
    const first = problems[0]!
    super('bad-script', { line: first.line, cause: inEachLanguage((language) => first.messageIn(language)) })
    this.problems = problems
  }
}

/** Throws `BadLines`. */
export function loadScript(text: string): Scenario {
  const wrongFile = configFileProblem(text)
  if (wrongFile) throw new BadLines([wrongFile])
  const { script, problems: unparsed } = parseScript(text)
  const problems = [...unparsed, ...configProblems(script)]
  if (problems.length > 0) throw new BadLines(problems.sort((one, other) => one.line - other.line))
  return scriptScenario(script)
}
