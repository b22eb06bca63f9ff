import cacheAside from '../../../../../examples/starters/cache-aside.ts?raw'
import counter from '../../../../../examples/starters/counter.ts?raw'
import lock from '../../../../../examples/starters/lock.ts?raw'
import queue from '../../../../../examples/starters/queue.ts?raw'
import rateLimiter from '../../../../../examples/starters/rate-limiter.ts?raw'
import type { Language } from '../../../../scenario/text/phrase.ts'
import { en } from './programs.en.ts'
import { zh } from './programs.zh.ts'

/** A language replaces only the files’ sentences, so there is one copy of the code. */
const PROGRAMS = { lock, counter, 'cache-aside': cacheAside, 'rate-limiter': rateLimiter, queue }

export type ProgramStarterId = keyof typeof PROGRAMS

export const PROGRAM_STARTER_IDS = Object.keys(PROGRAMS) as ProgramStarterId[]

export function programStarterIn(id: ProgramStarterId, language: Language): { title: string; text: string } {
  const sentences = Object.entries<string>({ en, zh }[language][id])
  const text = sentences.reduce(
    (code, [english, chinese]) => code.replace(english, () => chinese),
    PROGRAMS[id],
  )
  return { title: /title: '(.*)'/.exec(text)![1]!, text }
}
