import type { Bytes } from '../../resp/bytes.ts'
import type { Setting } from './kinds.ts'
import { FIXED_SETTINGS, MODELLED_SETTINGS } from './settings.ts'
import { STORED_SETTINGS } from './stored-settings.ts'

type Modelled = typeof MODELLED_SETTINGS

/** Every setting's normalised value, under its present name. */
export type ConfigTexts = Readonly<Record<string, Bytes>>

/** The values that the model reads. CONFIG SET changes them in place, so read one at the time of use. */
export type Config = { [Name in keyof Modelled]: ReturnType<Modelled[Name]['read']> } & { texts: ConfigTexts }

export interface NamedSetting extends Setting {
  readonly name: string
}

const ALL: readonly NamedSetting[] = Object.entries<Setting>({
  ...MODELLED_SETTINGS,
  ...FIXED_SETTINGS,
  ...STORED_SETTINGS,
}).map(([name, setting]) => ({ ...setting, name }))

/** Every setting of Redis 7.0's configuration file, under its present name and under its old one. */
export const FILE_SETTINGS: ReadonlyMap<string, NamedSetting> = new Map(
  ALL.flatMap((setting) =>
    (setting.oldName ? [setting.name, setting.oldName] : [setting.name]).map(
      (name) => [name, setting] as const,
    ),
  ),
)

/** Those that CONFIG knows. */
export const SETTINGS: ReadonlyMap<string, NamedSetting> = new Map(
  [...FILE_SETTINGS].filter(([, { access }]) => access !== 'file'),
)

export function configFrom(texts: ConfigTexts): Config {
  const values = Object.entries<Setting>(MODELLED_SETTINGS).map(([name, setting]) => [
    name,
    setting.read(texts[name]!),
  ])
  return { ...Object.fromEntries(values), texts } as Config
}

const DEFAULTS = configFrom(Object.fromEntries(ALL.map(({ name, initial }) => [name, initial])))

/** `base`, with `given` on top. Throws on a name or a value that the model cannot honour. */
export function readConfig(given: Readonly<Record<string, string>> = {}, base = DEFAULTS): Config {
  const texts = { ...base.texts }
  const config = { ...base, texts }
  for (const [name, value] of Object.entries(given)) {
    const setting = FILE_SETTINGS.get(name.toLowerCase())
    if (!setting) throw new Error(`Redis 7.0 has no setting ${name}`)
    const text = setting.normalise(value, texts[setting.name]!)
    if (typeof text !== 'string')
      throw new Error(`The Redis setting ${name} cannot be "${value}": ${text.reason}`)
    if (setting.isModelled?.(text) === false)
      throw new Error(`The Redis setting ${name} is not modelled with the value "${value}"`)
    texts[setting.name] = text
    if (setting.name in MODELLED_SETTINGS) Object.assign(config, { [setting.name]: setting.read(text) })
  }
  return config
}
