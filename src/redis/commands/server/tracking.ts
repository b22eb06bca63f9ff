import type { Bytes } from '../../../resp/bytes.ts'
import { fieldsReply, OK, setReply, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX, untilNul } from '../../errors.ts'
import type { Tracker } from '../../keyspace/tracking.ts'
import { NO_SCRIPT, type CommandSpec } from '../spec.ts'

const SWITCHES = new Set(['bcast', 'optin', 'optout', 'noloop'])
const BEFORE_DISABLING =
  'before disabling tracking for this client, and then re-enabling it with a different mode.'
const NOT_OPTING = err(
  'CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled',
)
const EXCEPTIONS = new Map([
  ['yes', 'optin'],
  ['no', 'optout'],
])

export const TRACKING_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'client|tracking',
    arity: -3,
    flags: NO_SCRIPT,
    differs:
      "After a flush, a redirect's target gets the null of its own protocol. Redis sends that of the tracking client. A target that makes the change itself always hears of it before its reply. The table takes no memory.",
    run: setTracking,
  },
  { name: 'client|caching', arity: 3, flags: NO_SCRIPT, run: setCaching },
  {
    name: 'client|getredir',
    arity: 2,
    flags: NO_SCRIPT,
    run: ({ client }) => client.tracker?.redirect ?? -1,
  },
  { name: 'client|trackinginfo', arity: 2, flags: NO_SCRIPT, run: ({ client }) => describe(client.tracker) },
]

interface Options {
  readonly switches: ReadonlySet<string>
  readonly prefixes: readonly Bytes[]
  readonly redirect: number
}

function readOptions({ args, node }: Call): Options {
  const switches = new Set<string>()
  const prefixes: Bytes[] = []
  let redirect = 0
  for (let at = 3; at < args.length; at++) {
    const word = keyword(args[at]!)
    const hasValue = at + 1 < args.length
    if (word === 'redirect' && hasValue) {
      if (redirect !== 0) fail(err('A client can only redirect to a single other client'))
      redirect = Number(integer(args[++at]!))
      if (!node.clients.has(redirect)) fail(err('The client ID you want redirect to does not exist'))
    } else if (word === 'prefix' && hasValue) prefixes.push(args[++at]!)
    else switches.add(SWITCHES.has(word) ? word : fail(SYNTAX))
  }
  return { switches, prefixes, redirect }
}

/** The checks come in Redis's order. */
function chooseMode({ switches, prefixes }: Options, before: Tracker['mode'] | undefined): Tracker['mode'] {
  const [isBcast, isOptIn, isOptOut] = ['bcast', 'optin', 'optout'].map((name) => switches.has(name))
  if (!isBcast && prefixes.length > 0) fail(err('PREFIX option requires BCAST mode to be enabled'))
  if (before && (before === 'bcast') !== isBcast)
    fail(err(`You can't switch BCAST mode on/off ${BEFORE_DISABLING}`))
  if (isBcast && (isOptIn || isOptOut)) fail(err('OPTIN and OPTOUT are not compatible with BCAST'))
  if (isOptIn && isOptOut) fail(err("You can't specify both OPTIN mode and OPTOUT mode"))
  if ((isOptIn && before === 'optout') || (isOptOut && before === 'optin'))
    fail(err(`You can't switch OPTIN/OPTOUT mode ${BEFORE_DISABLING}`))
  return isBcast ? 'bcast' : isOptIn ? 'optin' : isOptOut ? 'optout' : 'default'
}

function overlapError(prefix: Bytes, others: readonly Bytes[], which: string): Reply | undefined {
  const other = others.find((each) => each.startsWith(prefix) || prefix.startsWith(each))
  if (other === undefined) return undefined
  const clash = `Prefix '${untilNul(prefix)}' overlaps with ${which} prefix '${untilNul(other)}'.`
  return err(`${clash} Prefixes for a single client must not overlap.`)
}

function setTracking(call: Call): Reply {
  const { client, node } = call
  const options = readOptions(call)
  const state = keyword(call.arg(2))
  if (state === 'off') node.tracking.stop(client)
  if (state !== 'on') return state === 'off' ? OK : SYNTAX
  const before = client.tracker
  const mode = chooseMode(options, before?.mode)
  const existing = before?.prefixes ?? []
  let clash: Reply | undefined
  for (const [at, prefix] of options.prefixes.entries()) {
    const withExisting = overlapError(prefix, existing, 'an existing')
    clash = withExisting ?? overlapError(prefix, options.prefixes.slice(at + 1), 'another provided')
    if (withExisting || (clash && at === 0)) return clash!
    if (clash) break
  }
  const added = mode === 'bcast' && options.prefixes.length === 0 ? [''] : options.prefixes
  node.tracking.start(client, {
    mode,
    skipsOwnWrites: options.switches.has('noloop'),
    redirect: options.redirect,
    prefixes: [...new Set([...existing, ...added])].sort(),
    makesException: before?.makesException ?? false,
    isRedirectBroken: false,
  })
  // Redis 7.0 reports a clash between later prefixes, and then turns tracking on all the same, with a second reply.
  if (clash) client.laterReplies.push(OK)
  return clash ?? OK
}

function setCaching({ args, client: { tracker } }: Call): Reply {
  if (!tracker) return NOT_OPTING
  const answer = keyword(args[2]!)
  const mode = EXCEPTIONS.get(answer) ?? fail(SYNTAX)
  if (tracker.mode !== mode)
    return err(
      `CLIENT CACHING ${answer.toUpperCase()} is only valid when tracking is enabled in ${mode.toUpperCase()} mode.`,
    )
  tracker.makesException = true
  return OK
}

function describe(tracker: Tracker | undefined): Reply {
  if (!tracker) return fieldsReply({ flags: setReply(['off']), redirect: -1, prefixes: [] })
  const { mode, makesException, redirect, prefixes } = tracker
  const flags = Object.entries({
    on: true,
    [mode]: mode !== 'default',
    'caching-yes': makesException && mode === 'optin',
    'caching-no': makesException && mode === 'optout',
    noloop: tracker.skipsOwnWrites,
    broken_redirect: tracker.isRedirectBroken,
  })
  return fieldsReply({
    flags: setReply(flags.flatMap(([name, isSet]) => (isSet ? [name] : []))),
    redirect,
    prefixes,
  })
}
