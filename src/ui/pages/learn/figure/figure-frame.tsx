import './figure.css'
import {
  createContext,
  lazy,
  Suspense,
  useContext,
  useEffect,
  useRef,
  useState,
  type ReactNode,
  type RefObject,
} from 'react'
import { useStore } from 'zustand'
import type { Answerers, Challenge, Figure } from '../../../../course/lesson.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { packScript } from '../../../../source/links.ts'
import {
  addressOfFigure,
  isEmbed,
  lessonAddress,
  pathOf,
  PLAYGROUND,
  type Address,
} from '../../../address/address.ts'
import { urlOf } from '../../../address/location.ts'
import { SiteLink } from '../../../parts/site-link.tsx'
import { useLoaded } from '../../../parts/use-loaded.ts'
import { addressIn, createPageStore, PageStoreContext, usePage, type PageStore } from '../../../store.ts'
import { LanguageContext, useText } from '../../../text/language.ts'
import { snippetOf } from '../../embed/dialog/snippet.ts'
import { Boundary } from '../../frame/boundary.tsx'
import { CopyButton } from '../../frame/copy-button.tsx'
import { Sentence } from '../markdown.tsx'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'

const Walkthrough = lazy(async () => ({ default: (await import('./walkthrough.tsx')).Walkthrough }))
const Puzzle = lazy(async () => ({ default: (await import('./puzzle.tsx')).Puzzle }))

export type Exhibit = Figure | Challenge

/** The lesson that a figure stands in. */
export const LessonContext = createContext<{ id: string; answerers: Answerers }>({ id: '', answerers: {} })

/** Far enough ahead that a figure has usually run before it is seen. */
const NEAR = '700px 0px'

/** The figure's run on the full page, at the moment where the figure opens. */
export function openingOf(exhibit: Exhibit): Address {
  const { job, choice, picture } = exhibit
  const atUs = exhibit.kind === 'figure' ? exhibit.steps[0]!.atUs : exhibit.openingUs
  return {
    ...choice,
    path: 'scenarioId' in job.source ? pathOf('s', job.source.scenarioId) : PLAYGROUND.path,
    view: picture === 'cluster' ? picture : undefined,
    t: atUs === undefined ? undefined : String(atUs / 1000),
  }
}

/** Once true, it stays so: a figure keeps its run and its place. */
function useHasNeared(ref: RefObject<HTMLElement | null>): boolean {
  const [hasNeared, setHasNeared] = useState(false)
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setHasNeared(true),
      { rootMargin: NEAR },
    )
    observer.observe(ref.current!)
    return () => observer.disconnect()
  }, [ref])
  return hasNeared
}

const packed = async (script?: string): Promise<string | undefined> => script && packScript(script)

function FullPageLink({ exhibit: { job }, store }: { exhibit: Exhibit; store: PageStore }): ReactNode {
  const script = useLoaded(packed, 'script' in job.source ? job.source.script : undefined)
  const address = addressIn(useStore(store))
  return (
    <SiteLink
      className="link-button"
      to={{ ...address, ...(script && { params: { script } }) }}
      target="_blank"
    >
      {useText({ en, zh }).figure.full} ↗
    </SiteLink>
  )
}

/** What every figure has around it. Its run starts only as it nears the screen. */
export function FigureFrame({ exhibit }: { exhibit: Exhibit }): ReactNode {
  const { figure: text, challenge } = useText({ en, zh })
  const lang = useContext(LanguageContext)
  const lessonId = useContext(LessonContext).id
  const isAlone = isEmbed(usePage(({ address }) => address))
  const [store] = useState(() => createPageStore(openingOf(exhibit)))
  const ref = useRef<HTMLElement>(null)
  const hasNeared = useHasNeared(ref)
  const name = exhibit.kind === 'figure' ? fill(text.name, { number: exhibit.number }) : challenge.heading
  const snippet = (): string =>
    snippetOf({
      url: urlOf({ ...addressOfFigure(lessonId, exhibit.id), lang }),
      title: `${document.title} · ${name}`,
      heightPx: ref.current!.offsetHeight,
      resizes: true,
    })
  const waiting = <p className="figure-waiting">{text.running}</p>
  return (
    <figure ref={ref} id={`figure-${exhibit.id}`} className="figure" data-kind={exhibit.kind}>
      <PageStoreContext value={store}>
        <Boundary>
          <Suspense fallback={waiting}>
            {!hasNeared ? (
              waiting
            ) : exhibit.kind === 'figure' ? (
              <Walkthrough figure={exhibit} waiting={waiting} />
            ) : (
              <Puzzle challenge={exhibit} waiting={waiting} />
            )}
          </Suspense>
        </Boundary>
      </PageStoreContext>
      <figcaption>
        <span>
          {!isAlone && exhibit.kind === 'figure' && <b>{name} </b>}
          <Sentence>{exhibit.caption}</Sentence>
        </span>
        <span className="figure-links">
          <FullPageLink exhibit={exhibit} store={store} />
          {isAlone ? (
            <SiteLink
              className="link-button"
              to={{ ...lessonAddress(lessonId), params: { figure: exhibit.id } }}
            >
              {text.lesson} ↗
            </SiteLink>
          ) : (
            <CopyButton className="link-button" label={text.embed} hint={text.embedHint} content={snippet} />
          )}
        </span>
      </figcaption>
    </figure>
  )
}
