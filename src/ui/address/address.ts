import { formatFault } from '../../faults/notation.ts'
import { InputError } from '../../scenario/input-error.ts'
import { changedParams, fragmentOf, paramsInAddress } from '../../scenario/replay.ts'
import { SEED, type Setup } from '../../scenario/setup.ts'
import { LANGUAGES, type Language } from '../../scenario/text/phrase.ts'
import { checkOptions } from '../pages/embed/options.ts'

/** The part of a URL after `#`, as typed. Reading one never fails, so that a bad one can be shown and corrected. */
export interface Address {
  readonly path: string
  readonly variant?: string
  readonly seed?: string
  readonly params: Readonly<Record<string, string>>
  /** The user's own, in the notation of `--fault`. */
  readonly faults?: readonly string[]
  /** Lines of the user's configuration, in their normal form. */
  readonly settings?: readonly string[]
  /** The playground's program, packed; or the id of the starter that is to be its program. */
  readonly program?: string
  readonly starter?: string
  /** The cursor, in milliseconds. */
  readonly t?: string
  /** Which picture of the run is shown, if not its own. */
  readonly view?: string
  /** The stretch that the timeline shows, as `FROM-TO` in milliseconds. */
  readonly zoom?: string
  readonly lang?: string
  readonly theme?: string
  /** An embed's own options. */
  readonly panels?: string
  readonly autoplay?: string
}

type Route =
  | { readonly page: 'home' | 'playground' | 'file' | 'glossary' }
  | { readonly page: 's' | 'embed'; readonly scenarioId: string }
  | { readonly page: 'learn'; readonly lessonId?: string; readonly figureId?: string }

export const THEMES = ['light', 'dark'] as const
export type Theme = (typeof THEMES)[number]
/** `auto` is the system's. An embed has to ask for it, since its host may have no dark theme. */
export const THEME_CHOICES: readonly string[] = [...THEMES, 'auto']

export const HOME: Address = { path: '/', params: {} }
/** The home page's search and scenarios, without what stands above them. */
export const CATALOGUE: Address = { path: '/scenarios', params: {} }
export const PLAYGROUND: Address = { path: '/playground', params: {} }
export const FILE: Address = { path: '/file', params: {} }
export const GLOSSARY: Address = { path: '/glossary', params: {} }
const ROUTES =
  '#/, #/learn, #/scenarios, #/s/<scenario>, #/embed/<scenario>, #/playground, #/file, #/glossary'

export function parseAddress(hash: string): Address {
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(hash)!
  const pairs = new URLSearchParams(query)
  const { variant, seed, t, view, zoom, lang, theme, panels, autoplay, fault, setting, ...rest } =
    Object.fromEntries(pairs)
  const { program, starter, ...params } = rest
  const faults = fault === undefined ? undefined : pairs.getAll('fault')
  return {
    path: path || HOME.path,
    variant,
    seed,
    params: Object.fromEntries(
      Object.entries(params).map(([name, value]) => [name.replace(/^param\./, ''), value]),
    ),
    program,
    starter,
    faults,
    settings: setting === undefined ? undefined : pairs.getAll('setting'),
    t,
    view,
    zoom,
    lang,
    theme,
    panels,
    autoplay,
  }
}

export function formatAddress(address: Address): string {
  const { path, variant, seed, params, faults = [], t, view, zoom, lang, theme, panels, autoplay } = address
  const { program, starter } = address
  return fragmentOf(
    path,
    {
      variant,
      seed,
      t,
      ...paramsInAddress(params),
      view,
      zoom,
      lang,
      theme,
      panels,
      autoplay,
      starter,
      program,
    },
    faults,
    address.settings,
  )
}

/** What an address says to open this run. A parameter that it names binds every variant, so it names only the changed. */
export function choicesOf(
  setup: Setup,
): Pick<Address, 'variant' | 'seed' | 'params' | 'faults' | 'settings'> {
  return {
    variant: setup.variant,
    seed: setup.seed === SEED.default ? undefined : String(setup.seed),
    params: Object.fromEntries(changedParams(setup).map((name) => [name, String(setup.params[name])])),
    faults: setup.faults.map(formatFault),
    settings: setup.settings,
  }
}

/** Undefined if it is no stretch of time. */
export function parseZoom(zoom: string): { fromUs: number; toUs: number } | undefined {
  const [, fromMs, toMs] = /^([\d.]+)-([\d.]+)$/.exec(zoom) ?? []
  const [fromUs, toUs] = [Number(fromMs) * 1000, Number(toMs) * 1000]
  return fromUs < toUs ? { fromUs, toUs } : undefined
}

export function formatZoom(fromUs: number, toUs: number): string {
  return `${Math.floor(fromUs) / 1000}-${Math.ceil(toUs) / 1000}`
}

export function pathOf(page: 's' | 'embed', scenarioId: string): string {
  return `/${page}/${scenarioId}`
}

/** Without an id, the list of lessons. */
export function lessonAddress(lessonId?: string): Address {
  return { path: lessonId === undefined ? '/learn' : `/learn/${lessonId}`, params: {} }
}

export function addressOfFigure(lessonId: string, figureId: string): Address {
  return { path: `/embed/learn/${lessonId}/${figureId}`, params: {} }
}

/** Opens one of the program starters in the editor. */
export function starterAddress(starter: string, faults?: readonly string[]): Address {
  return { ...PLAYGROUND, starter, faults }
}

export function isEmbed({ path }: Address): boolean {
  return path.startsWith('/embed/')
}

/** Throws an `InputError` for a page, a language, a theme or an embed's option that does not exist. The scenario checks the rest. */
export function routeOf(address: Address): Route {
  const { path, lang, theme } = address
  if (lang !== undefined && !LANGUAGES.includes(lang as Language)) {
    throw new InputError('unknown-language', { name: lang, allowed: LANGUAGES.join(', ') })
  }
  if (theme !== undefined && !THEME_CHOICES.includes(theme)) {
    throw new InputError('unknown-theme', { name: theme, allowed: THEME_CHOICES.join(', ') })
  }
  if (isEmbed(address)) checkOptions(address)
  if (path === HOME.path || path === CATALOGUE.path) return { page: 'home' }
  if (path === GLOSSARY.path) return { page: 'glossary' }
  if (path === FILE.path) return { page: 'file' }
  if (/^(\/embed)?\/playground\/?$/.test(path)) return { page: 'playground' }
  const [inCourse, lessonId, figureId] =
    /^\/learn(?:\/([^/]+))?\/?$/.exec(path) ?? /^\/embed\/learn\/([^/]+)\/([^/]+)\/?$/.exec(path) ?? []
  if (inCourse) return { page: 'learn', lessonId, figureId }
  const [, page, scenarioId] = /^\/(s|embed)\/([^/]*)\/?$/.exec(path) ?? []
  if (scenarioId === undefined) throw new InputError('unknown-route', { name: `#${path}`, allowed: ROUTES })
  return { page: page as 's' | 'embed', scenarioId }
}

/** The address's language, or else the first of the browser's that the page speaks. */
export function languageOf({ lang }: Address, browserTags: readonly string[]): Language {
  const wanted = [lang, ...browserTags.map((tag) => tag.split('-')[0])]
  return wanted.find((code): code is Language => LANGUAGES.includes(code as Language)) ?? 'en'
}
