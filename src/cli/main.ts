import { Command, CommanderError, Option } from 'commander'
import { version } from '../../package.json'
import { FAULT_KINDS } from '../faults/kinds.ts'
import { FAULT_FORMS } from '../faults/notation.ts'
import { CodeProblem } from '../own-code/problem.ts'
import { isCodeFile } from '../own-code/node/load-file.ts'
import { DEFAULT_MEMORY_MB, DEFAULT_TURN_CPU_MS, startWatchdog } from '../own-code/node/watchdog.ts'
import { onInterrupted } from '../real/processes/exit-guard.ts'
import { SetupError } from '../real/setup-error.ts'
import { InputError } from '../scenario/input-error.ts'
import { NAMED_TOPOLOGIES } from '../scenario/script/parser/directives.ts'
import { LANGUAGES, type Language } from '../scenario/text/phrase.ts'
import { UsageError } from './choices.ts'
import { withConfig } from './config.ts'
import { explore, RUNS } from './explore.ts'
import { init, LIBRARIES } from './init/init.ts'
import { list } from './list.ts'
import { printable } from './output.ts'
import { record } from './validation/record.ts'
import { DEFAULT_RESP_PORT, resp } from './resp/resp.ts'
import { run } from './run.ts'
import { DEFAULT_PORT, serve } from './serve.ts'
import { withShowing } from './show-run.ts'
import { validateScenarios } from './validation/validate.ts'

const EXIT_FAILED = 1
const EXIT_BAD_INPUT = 2
// What a shell reports for a program that SIGPIPE ended.
const EXIT_PIPE_CLOSED = 141

// Only a global install is on the PATH. `npx` finds that, a clone and a project's own install alike.
const program = new Command('npx faultline')
  .description('See how Redis-backed systems fail, and replay the same program on real Redis.')
  .version(version)
  .showHelpAfterError()
  .addHelpText('after', '\nTo put your own code under faults, start with `npx faultline init`.')
  .exitOverride()
  .hook('preAction', (_, { args }) => {
    if (!args.some(isCodeFile)) return
    startWatchdog()
    // `run` and `explore` of the package keep a channel open, so that a search ends with the test that started it.
    process.on('disconnect', () => process.kill(process.pid, 'SIGKILL')).channel?.unref()
  })

const WHAT_TO_RUN =
  'an id from `npx faultline list`, the path of a script, or a file of your own code (.ts, .mts, .js, .mjs or .cjs)'
const OWN_CODE_HELP = `
Your own code:
  npx faultline init                       writes a first file
  npx faultline explore FILE --first       searches for faults that break it
  import { check } from 'faultline'        does that in a test; so do run and explore

  The file runs with your rights, as a test does. The exit code is 1 if it fails,
  and 2 if it cannot be run. These variables raise the limits on runaway code:
  FAULTLINE_TURN_CPU_MS   CPU time without waiting for anything (default: ${DEFAULT_TURN_CPU_MS})
  FAULTLINE_MEMORY_MB     memory of one run (default: ${DEFAULT_MEMORY_MB})`

const json = (): Option => new Option('--json', 'print one JSON value')
const language = (): Option =>
  new Option('--lang <language>', "the language of a scenario's texts").choices(LANGUAGES).default('en')

const redisServer = (): Option =>
  new Option('--redis-server <path>', 'another build to validate against, such as a newer Redis or Valkey')

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]

function withChoices(command: Command, defaultVariant: string): Command {
  return withConfig(command)
    .option('--variant <id>', `the variant (default: ${defaultVariant})`)
    .option('--seed <number>', 'the seed of every random choice (default: 1)')
    .option('--set <name=value>', 'set a parameter; may be repeated', collect)
    .option('--fault <fault>', `add a fault; may be repeated. The forms are ${FAULT_FORMS}`, collect)
    .addOption(json())
    .addHelpText('after', OWN_CODE_HELP)
}

program
  .command('serve')
  .description('serve the page on this machine (the default command)')
  .option('--port <number>', 'the port, or 0 for any free one', DEFAULT_PORT)
  .addOption(redisServer())
  .action(serve)

withConfig(program.command('resp'))
  .description('serve the model as Redis servers on this machine, for any Redis client')
  .option('--port <number>', 'the first port, or 0 for any free ones', DEFAULT_RESP_PORT)
  .addOption(
    new Option('--topology <name>', 'the servers').choices(Object.keys(NAMED_TOPOLOGIES)).default('single'),
  )
  .option(
    '--fault <fault>',
    `add a fault, timed from the first connection; may be repeated. The forms are ${FAULT_FORMS}`,
    collect,
  )
  .option('--save <path>', 'on stopping, save what happened as JSON that the page opens')
  .action(resp)

program
  .command('list')
  .description('list the scenarios, with their variants and parameters')
  .addOption(json())
  .addOption(language())
  .action(list)

program
  .command('init')
  .description('write a first file of your own code, for the Redis library that this project has')
  .argument('[file]', 'where to write it (default: redis.scenario.ts, .mjs or .cjs, to match the project)')
  .addOption(new Option('--library <name>', 'the library, if the project has several').choices(LIBRARIES))
  .action(init)

withShowing(withChoices(program.command('run'), 'the first'))
  .description('run a scenario, a script or your own code on the model')
  .argument('[scenario]', WHAT_TO_RUN)
  .usage('<scenario or file> [options]')
  .addOption(language())
  .action(async (...words: Parameters<typeof run>) => {
    if (!(await run(...words))) process.exitCode = EXIT_FAILED
  })

withChoices(program.command('validate'), 'all of them')
  .description(
    'run a scenario, a script or your own code on the model and on real Redis, and compare the two',
  )
  .argument('[scenario]', WHAT_TO_RUN)
  .usage('<scenario, file or --all> [options]')
  .option('--all', 'every scenario')
  .option('--save <path>', 'save the real run as JSON that the page opens; a folder takes several')
  .addOption(redisServer())
  .action(async (...words: Parameters<typeof validateScenarios>) => {
    if (!(await validateScenarios(...words))) process.exitCode = EXIT_FAILED
  })

withShowing(withChoices(program.command('explore'), 'the first'))
  .description('search for faults that break a scenario, a script or your own code, and shrink them')
  .argument('[scenario]', WHAT_TO_RUN)
  .usage('<scenario or file> [options]')
  .option('--runs <number>', `how many schedules to try (default: ${RUNS.default})`)
  .option(
    '--without <kinds>',
    `kinds of fault to leave out, of ${FAULT_KINDS.join(',')}; also as in crash:clients or pause:servers`,
    collect,
  )
  .option('--with <kinds>', 'kinds to use although the scenario calls them unfair', collect)
  .option('--first', 'stop at the first schedules that break it')
  .option('--workers <number>', 'how many threads to use (default: one a core)')
  .action(async (...words: Parameters<typeof explore>) => {
    if (!(await explore(...words))) process.exitCode = EXIT_FAILED
  })

// For those who work on Faultline: `npm run receipts`.
program
  .command('record', { hidden: true })
  .description('validate scenarios, and keep each real run that agrees as a receipt')
  .argument('[scenarios...]', 'ids from `npx faultline list` (default: all of them)')
  .requiredOption('--site <folder>', 'the folder of static files that holds `receipts`')
  .option('--variant <id>', 'the variant (default: all of them)')
  .addOption(json())
  .addOption(redisServer())
  .action(async (...words: Parameters<typeof record>) => {
    if (!(await record(...words))) process.exitCode = EXIT_FAILED
  })

// Commander's own default command would take a mistyped command for an argument of `serve`.
function withDefaultCommand(words: string[]): string[] {
  const [first = '--port'] = words
  return /^--(port|redis-server)/.test(first) ? ['serve', ...words] : words
}

let chosenLanguage: Language = 'en'
program.hook('preAction', (_, command) => {
  chosenLanguage = command.opts<{ lang?: Language }>().lang ?? 'en'
})

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT
  if (!(error instanceof InputError || error instanceof UsageError || error instanceof SetupError))
    throw error
  const message = error instanceof CodeProblem ? printable(error.messageIn(chosenLanguage)) : error.message
  console.error(`faultline: ${message}`)
  return error instanceof SetupError ? EXIT_FAILED : EXIT_BAD_INPUT
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit(EXIT_PIPE_CLOSED)
  console.error(`faultline: could not write the output: ${error.message}`)
  process.exit(EXIT_FAILED)
})
// Progress that nobody reads is no reason to stop.
process.stderr.on('error', () => {})
onInterrupted((signal) => {
  // On a terminal, the line holds the progress and the echo of Ctrl-C.
  if (process.stderr.isTTY) console.error()
  console.error(`faultline: interrupted by ${signal}. The servers and their files were removed.`)
})

// Ending by `process.exit` would cut off output that a pipe has not yet taken.
program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: 'user' }).catch((error: unknown) => {
  process.exitCode = exitCodeFor(error)
})
