// Reads redis.conf and sentinel.conf as Redis 7.0 does, and keeps the lines that take effect on the model.
import {
  bearingOf,
  laterVersionOf,
  NO_BEARING,
  OBSOLETE_DIRECTIVES,
  PLACEMENT,
  UNMODELLED_DIRECTIVES,
} from '../../redis/config/bearing.ts'
import { FILE_SETTINGS, type NamedSetting } from '../../redis/config/config.ts'
import { bytesFromText, type Bytes } from '../../resp/bytes.ts'
import { quote } from '../../resp/format.ts'
import { splitArguments } from '../../resp/split-arguments.ts'
import { InputError } from '../../scenario/input-error.ts'
import { nodeSettings } from '../../scenario/server-settings.ts'
import { fill, type Values } from '../../scenario/text/phrase.ts'
import { inEachLanguage } from '../../scenario/text/wording.ts'
import { cluster, MASTER_NAME } from '../../scenario/topology.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const MOST_CONFIG_BYTES = 2 ** 20
const MOST_NAME_LETTERS = 60

export interface ConfigFile {
  readonly name: string
  readonly text: string
}

export type Why = keyof typeof en.why

/** A line of a file. Its value is kept only as `setting`, so a password has no way into a report. */
export interface ConfigLine {
  readonly file: string
  readonly line: number
  readonly name: string
  /** The line in its normal form, if it is of a setting that the model follows. */
  readonly setting?: string
  /** Why it changes nothing in any run, or does not do all that it says. */
  readonly why?: Why
  readonly values?: Values
}

export interface UserConfig {
  /** For a setup. Reading them again gives the same. */
  readonly settings: readonly string[]
  readonly lines: readonly ConfigLine[]
}

/** Whether a secret may be among the settings, which travel in addresses, commands and saved runs. */
export type MayKeep = (kind: 'password' | 'command-name', secret: Bytes) => boolean

type Reading = Omit<ConfigLine, 'file' | 'line'>

class BadLine extends Error {}

const PASSWORDS = ['requirepass', 'masterauth']
const OF_SEVERAL_WORDS =
  /^(save|client-output-buffer-limit|latency-tracking-info-percentiles|rename-command)$/
const ADDS_UP = /^(save|client-output-buffer-limit|rename-command)$/
/** Runs have other values of these than a stock server, so Redis's default is worth saying. */
const DEPARTURES = new Set(nodeSettings(cluster()).map(({ name }) => name))
const STOCK_USER = /^user default on( (nopass|~\* &\*|~\*|\+@all|sanitize-payload))+$/
const WRONG_COUNT = 'wrong number of arguments'

const SENTINEL_NUMBERS = ['monitor', 'down-after-milliseconds', 'failover-timeout', 'parallel-syncs']
const SENTINEL_PLACEMENT =
  /^(myid|announce-(ip|port|hostnames)|resolve-hostnames|known-(replica|slave|sentinel)|(current|config|leader)-epoch)$/
/** With the values at which they do nothing. */
const SENTINEL_UNMODELLED = new Map([
  ...'auth-user client-reconfig-script notification-script rename-command sentinel-user'
    .split(' ')
    .map((option) => [option, ''] as const),
  ['deny-scripts-reconfig', 'yes'],
  ['master-reboot-down-after-period', '0'],
])

const written = (words: readonly Bytes[]): string =>
  words.map((word) => (/^[\w$.%-]+$/.test(word) ? word : quote(word))).join(' ')

function unlisted(name: string, words: readonly Bytes[]): Reading {
  const version = laterVersionOf(name)
  if (version) return { name, why: 'later', values: { version } }
  if (OBSOLETE_DIRECTIVES.has(name)) return { name, why: 'no-bearing' }
  if (name === 'include') return { name, why: 'include' }
  if (STOCK_USER.test([name, ...words].join(' ')) && words.includes('nopass') && words.includes('+@all'))
    return { name, why: 'default' }
  // A name with a dot is a module's setting.
  const isKnown = UNMODELLED_DIRECTIVES.has(name) || /^[\w-]+\.[\w.-]+$/.test(name)
  return { name: name.slice(0, MOST_NAME_LETTERS), why: isKnown ? 'not-modelled' : 'unknown' }
}

/** Several files are read as one that includes them in turn. */
class Reader {
  readonly lines: ConfigLine[] = []
  private readonly mayKeep: MayKeep
  /** The normalised value of each setting that a line has given. */
  private readonly texts = new Map<string, Bytes>()
  /** The first that the file in hand names. */
  private master: Bytes | undefined

  constructor(mayKeep: MayKeep) {
    this.mayKeep = mayKeep
  }

  read({ name: file, text }: ConfigFile): void {
    if (new Blob([text]).size > MOST_CONFIG_BYTES) throw configError('too-large', { file })
    // A page or a document gives no-break spaces to whoever copies from it.
    const typed = text.split(/\r\n?|\n/).map((line) => line.replaceAll('\u00a0', ' ').trim())
    const isOfSentinel = typed.some((line) => /^sentinel\s/i.test(line))
    const first = this.lines.length
    this.master = undefined
    typed.forEach((content, index) => {
      if (content === '' || content.startsWith('#')) return
      const line = index + 1
      try {
        this.lines.push({ file, line, ...this.readLine(content, isOfSentinel) })
      } catch (error) {
        if (!(error instanceof BadLine)) throw error
        const key = /\s#/.test(content) ? 'late-comment' : 'bad-line'
        throw configError(key, { file, line: String(line), reason: error.message })
      }
    })
    const read = this.lines.slice(first)
    const unknown = read.filter(({ why }) => why === 'unknown')
    if (2 * unknown.length > read.length)
      throw configError('not-config', { file, line: String(unknown[0]!.line), name: unknown[0]!.name })
  }

  private readLine(content: string, isOfSentinel: boolean): Reading {
    const [head, ...words] = splitArguments(bytesFromText(content)) ?? []
    if (head === undefined) throw new BadLine('Unbalanced quotes in configuration line')
    const typedName = head.toLowerCase()
    if (typedName === 'sentinel') return this.readOfSentinel(words)
    const setting = FILE_SETTINGS.get(typedName)
    if (!setting) return unlisted(typedName, words)
    const { name } = setting
    if (PLACEMENT.has(name)) return { name, why: 'placement' }
    if (NO_BEARING.has(name)) return { name, why: 'no-bearing' }
    if (words.length === 0 || (words.length > 1 && !OF_SEVERAL_WORDS.test(name)))
      throw new BadLine(`${name}: ${WRONG_COUNT}`)
    if (!isOfSentinel) return this.readOfNode(setting, words)
    if (name === 'requirepass') return this.readSentinelPassword('sentinel requirepass', words[0]!)
    return {
      name,
      why: setting.normalise(words.join(' '), '') === setting.initial ? 'default' : 'of-sentinel',
    }
  }

  private readOfNode(setting: NamedSetting, words: readonly Bytes[]): Reading {
    const { name } = setting
    const before = this.texts.get(name)
    const isRename = name === 'rename-command'
    if (isRename && words.length !== 2) throw new BadLine(`${name}: ${WRONG_COUNT}`)
    const given = words.join(' ')
    const whole = name === 'save' && before && given ? `${before} ${given}` : given
    const text = setting.normalise(whole, before ?? setting.initial)
    if (typeof text !== 'string') throw new BadLine(`${name}: ${text.reason}`)
    this.texts.set(name, text)
    if (isRename) return this.readRename(words[0]!, words[1]!)
    const isStock = text === setting.initial && !DEPARTURES.has(name)
    if (bearingOf(setting, text) !== 'takes-effect')
      return { name, why: isStock ? 'default' : 'not-modelled' }
    if (text !== '' && PASSWORDS.includes(name) && !this.mayKeep('password', text))
      return { name, why: 'password' }
    const line = written([name, ...(OF_SEVERAL_WORDS.test(name) ? text.split(' ') : [text])])
    return { name, setting: line, why: isStock ? 'default' : undefined }
  }

  /** A new name is often a secret. To a run that never uses it, the command is as good as disabled. */
  private readRename(from: Bytes, to: Bytes): Reading {
    const name = 'rename-command'
    if (to === '' || this.mayKeep('command-name', to)) return { name, setting: written([name, from, to]) }
    return { name, setting: written([name, from, '']), why: 'secret-name' }
  }

  private readSentinelPassword(name: string, password: Bytes): Reading {
    if (!this.mayKeep('password', password)) return { name, why: 'password' }
    return { name, setting: `${name} ${written([password])}` }
  }

  private readOfSentinel([typedOption = '', ...words]: readonly Bytes[]): Reading {
    const option = typedOption.toLowerCase()
    const name = `sentinel ${option.slice(0, MOST_NAME_LETTERS)}`
    const value = words.at(-1) ?? ''
    if (SENTINEL_PLACEMENT.test(option)) return { name, why: 'placement' }
    if (option === 'sentinel-pass') return { name, why: 'not-modelled' }
    if (SENTINEL_UNMODELLED.has(option))
      return {
        name,
        why: SENTINEL_UNMODELLED.get(option) === value.toLowerCase() ? 'default' : 'not-modelled',
      }
    if (!SENTINEL_NUMBERS.includes(option) && option !== 'auth-pass') return { name, why: 'unknown' }
    if (words.length !== (option === 'monitor' ? 4 : 2)) throw new BadLine(`${name}: ${WRONG_COUNT}`)
    this.master ??= words[0]
    if (words[0] !== this.master) return { name, why: 'other-master' }
    if (option === 'auth-pass') return this.readSentinelPassword(name, value)
    if (!/^\d{1,9}$/.test(value) || Number(value) === 0)
      throw new BadLine(`${name}: argument must be between 1 and 999999999 inclusive`)
    const address = option === 'monitor' ? ' redis1 6379' : ''
    const setting = `${name} ${MASTER_NAME}${address} ${Number(value)}`
    return { name, setting, why: option === 'parallel-syncs' && Number(value) === 1 ? 'default' : undefined }
  }
}

export function configError(key: keyof typeof en.errors, values: Values): InputError {
  const limit = MOST_CONFIG_BYTES / 2 ** 20
  const cause = inEachLanguage((language) => fill({ en, zh }[language].errors[key], { ...values, limit }))
  return new InputError('bad-config', { cause })
}

/** The last line of a setting has its value. Lines that add up share that line's lot. */
function settled(lines: readonly ConfigLine[]): ConfigLine[] {
  const last = new Map(lines.filter(({ setting }) => setting).map((each) => [each.name, each]))
  return lines.map((each) => {
    const { setting, why } = last.get(each.name) ?? {}
    if (!each.setting || each.setting === setting || each.name === 'rename-command') return each
    return ADDS_UP.test(each.name)
      ? { ...each, setting, why }
      : { ...each, setting: undefined, why: 'replaced' }
  })
}

/** Throws an `InputError` for a line that Redis would not start with, but only lists a name that it does not know. */
export function readUserConfig(files: readonly ConfigFile[], mayKeep: MayKeep): UserConfig {
  const reader = new Reader(mayKeep)
  for (const file of files) reader.read(file)
  const lines = settled(reader.lines)
  const settings = lines.flatMap(({ setting, why }) => (setting && why !== 'default' ? [setting] : []))
  return { settings: [...new Set(settings)], lines }
}

/** Settings that come one by one, as `--setting` and an address give them. */
export function asFiles(name: string, settings: readonly string[]): ConfigFile[] {
  return settings.map((text) => ({ name, text }))
}

/** A run keeps no password, and a command's new name only if its script uses that name. */
export function keptBy(script = ''): MayKeep {
  const words = new Set(script.toLowerCase().split(/[\s'"(),]+/))
  return (kind, secret) => kind === 'command-name' && words.has(secret.toLowerCase())
}

/** The settings of an address, a request or a saved run. Throws an `InputError` unless they are in their normal form. */
export function checkSettings(settings: readonly string[]): UserConfig {
  const config = readUserConfig(asFiles('setting', settings), (kind) => kind === 'command-name')
  const odd = config.lines.find(({ setting }, at) => setting !== settings[at])
  if (odd || config.lines.length !== settings.length)
    throw configError('not-normal', { name: odd?.name ?? '#' })
  return config
}
