import { isArray, type Reply } from '../../resp/reply.ts'
import { CLIENT_LINES, INFO_FIELDS } from './reports.ts'
import { HELP, isSame, isSameInAnyOrder, isWithin, type Rule, type Rules } from './rule.ts'

/** Where a process listens and keeps its files. */
const PROCESS_SETTING =
  /^(?:port|bind|bind-source-addr|dir|(?:replica|slave)-announce-(?:ip|port)|replicaof|slaveof)$/i
const HELLO_ID_AT = 7
const [NAME, ARITY_TO_KEY_STEP, SUBCOMMANDS] = [0, 6, 9]

function itemsOf(reply: Reply | undefined): readonly Reply[] {
  return isArray(reply) ? reply : []
}

function isProcessSetting(name: Reply | undefined): boolean {
  return typeof name === 'string' && PROCESS_SETTING.test(name)
}

const SETTINGS: Rule = {
  name: "pairs in any order, less the process's addresses and folder",
  matches(model, real) {
    const masked = (reply: Reply): Reply =>
      itemsOf(reply).map((item, at, all) => (at % 2 === 1 && isProcessSetting(all[at - 1]) ? '' : item))
    return isArray(model) && isArray(real) && isSameInAnyOrder(masked(model), masked(real), 2)
  },
}

/** The two clocks need not show the same date. */
const WALL_CLOCK: Rule = {
  name: 'wall clock',
  matches(model, real) {
    const isTime = (reply: Reply): boolean =>
      isArray(reply) &&
      reply.length === 2 &&
      reply.every((part, at) => typeof part === 'string' && (at === 0 ? /^\d+$/ : /^\d{1,6}$/).test(part))
    return isTime(model) && isTime(real)
  },
}

function anyInteger(name: string): Rule {
  return { name, matches: (model, real) => isWithin(model, real, Infinity) }
}

const GREETING: Rule = {
  name: 'client id',
  matches: (model, real) =>
    isArray(model) &&
    isArray(real) &&
    isWithin(model[HELLO_ID_AT], real[HELLO_ID_AT], Infinity) &&
    isSame(model.toSpliced(HELLO_ID_AT, 1), real.toSpliced(HELLO_ID_AT, 1)),
}

/** An entry is its id, time, duration, command, address and client name. */
const SLOW_ENTRIES: Rule = {
  name: 'ids, clocks and addresses',
  matches(model, real) {
    const masked = (reply: Reply): Reply =>
      itemsOf(reply).map((entry) =>
        itemsOf(entry).map((item, at) => (at === 3 || at === 5 ? item : typeof item)),
      )
    return isArray(model) && isArray(real) && isSame(masked(model), masked(real))
  },
}

/** Whether real Redis declares the same name, arity, flags and key positions, for the subcommands too. */
function isDeclaredIn(reals: readonly Reply[], model: Reply): boolean {
  if (model === null) return reals[0] === null
  const mine = itemsOf(model)
  const theirs = itemsOf(reals.find((real) => itemsOf(real)[NAME] === mine[NAME]))
  return (
    isSame(mine.slice(0, ARITY_TO_KEY_STEP), theirs.slice(0, ARITY_TO_KEY_STEP)) &&
    itemsOf(mine[SUBCOMMANDS]).every((each) => isDeclaredIn(itemsOf(theirs[SUBCOMMANDS]), each))
  )
}

const DECLARATIONS: Rule = {
  name: 'declarations of the modelled commands',
  matches(model, real, { command }) {
    if (!isArray(model) || !isArray(real) || model.length === 0) return false
    if (command.length <= 2) return model.every((each) => isDeclaredIn(real, each))
    return model.length === real.length && model.every((each, at) => isDeclaredIn([real[at]!], each))
  },
}

/** Each name in the model's reply is in the real one. `step` is the distance between names. */
function modelledNames(step: number): Rule {
  return {
    name: 'names of the modelled commands',
    matches: (model, real) =>
      isArray(model) && isArray(real) && model.every((name, at) => at % step !== 0 || real.includes(name)),
  }
}

export const SERVER_RULES: Rules = {
  'client|id': anyInteger('client id'),
  'client|info': CLIENT_LINES,
  'client|list': CLIENT_LINES,
  // A subcommand with no rule of its own is judged by its container's.
  command: {
    ...DECLARATIONS,
    matches: (model, real, context) =>
      context.command.length === 1 && DECLARATIONS.matches(model, real, context),
  },
  'command|count': {
    name: 'number of the modelled commands',
    matches: (model, real) => typeof model === 'number' && typeof real === 'number' && model < real,
  },
  'command|docs': modelledNames(2),
  'command|info': DECLARATIONS,
  'command|list': modelledNames(1),
  'config|get': SETTINGS,
  hello: GREETING,
  info: INFO_FIELDS,
  lastsave: anyInteger('wall clock'),
  'slowlog|get': SLOW_ENTRIES,
  time: WALL_CLOCK,
  ...Object.fromEntries(
    ['client', 'command', 'config', 'memory', 'slowlog'].map((name) => [`${name}|help`, HELP]),
  ),
}
