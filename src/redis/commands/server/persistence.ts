import { OK, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, SYNTAX } from '../../errors.ts'
import { BUSY } from '../../long-work.ts'
import { ADMIN, QUICK, type CommandSpec } from '../spec.ts'

const ALREADY_SAVING = err('Background save already in progress')
const ALREADY_REWRITING = err('Background append only file rewriting already in progress')
const CHILD_IS_BUSY = err(
  "Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in order to schedule a BGSAVE whenever possible.",
)
const CANNOT_REWRITE = err(
  "Can't execute an AOF background rewriting. Please check the server logs for more information.",
)
const SHUTDOWN_WORDS = ['nosave', 'save', 'now', 'force', 'abort']

const flags = ['admin', 'noscript', 'no_async_loading'] as const
const differs = 'The disk is simulated. Values are loaded in the encodings that they had.'

export const PERSISTENCE_COMMANDS: readonly CommandSpec[] = [
  { name: 'save', arity: 1, flags: [...flags, 'no_multi'], differs, run: save },
  { name: 'bgsave', arity: -1, flags, differs: 'As SAVE. The fork takes no time.', run: saveInBackground },
  {
    name: 'bgrewriteaof',
    arity: 1,
    flags,
    differs: 'As BGSAVE. The size of the new file is an estimate.',
    run: rewrite,
  },
  { name: 'lastsave', arity: 1, flags: QUICK, run: ({ node }) => node.persistence.savedAtSeconds },
  {
    name: 'shutdown',
    arity: -1,
    flags: [...ADMIN, 'no_multi', 'allow_busy'],
    run: shutDown,
  },
]

function save({ node: { persistence, stats } }: Call): Reply {
  if (persistence.child?.kind === 'rdb') return ALREADY_SAVING
  stats.saves++
  return persistence.save() ? OK : { error: 'ERR' }
}

function saveInBackground({ args, node: { persistence }, origin }: Call): Reply {
  if (args.length > 2 || keyword(args[1] ?? 'schedule') !== 'schedule') return SYNTAX
  if (persistence.child?.kind === 'rdb') return ALREADY_SAVING
  if (origin === 'client' && !persistence.child) {
    persistence.saveInBackground()
    return { status: 'Background saving started' }
  }
  if (origin === 'client' && args.length === 1) return CHILD_IS_BUSY
  persistence.isSaveScheduled = true
  return { status: 'Background saving scheduled' }
}

function rewrite({ node: { persistence }, origin }: Call): Reply {
  if (persistence.child?.kind === 'aof') return ALREADY_REWRITING
  if (!persistence.rewriteSoon(origin !== 'client')) return CANNOT_REWRITE
  const outcome = persistence.isRewriteScheduled ? 'scheduled' : 'started'
  return { status: `Background append only file rewriting ${outcome}` }
}

function shutDown({ args, client, node }: Call): Reply | undefined {
  const words = new Set(args.slice(1).map(keyword))
  if ([...words].some((word) => !SHUTDOWN_WORDS.includes(word))) return SYNTAX
  if ((words.has('abort') && words.size > 1) || (words.has('save') && words.has('nosave'))) return SYNTAX
  if (words.has('abort')) return node.shutdown.abort() ? OK : err('No shutdown in progress.')
  if (node.longScript.isRunning && !words.has('nosave')) return BUSY
  node.shutdown.begin(client, {
    // Half of the data must not take the whole file's place.
    saves: words.has('nosave') || node.loading.isOn ? false : words.has('save') || undefined,
    waitsForReplicas: !words.has('now'),
    isForced: words.has('force'),
  })
  return undefined
}
