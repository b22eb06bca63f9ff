import { useId, useState, type ReactNode, type SyntheticEvent } from 'react'

/** A rule, and not a class, since a picture redraws its marks while one of them is lit. */
function ruleFor(sectionId: string, topics: string): string {
  const selectors = topics.split(' ').map((topic) => `[data-about~="${CSS.escape(topic)}"]`)
  return `#${CSS.escape(sectionId)} :is(${selectors.join()}) { --lit: var(--glow) }`
}

/** A section in which whatever is pointed at or focused, words or a picture's mark, lights up with all that shares a topic. */
export function Pointing({ children }: { children: ReactNode }): ReactNode {
  const id = useId()
  const [topics, setTopics] = useState<string | null>()
  const point = ({ target }: SyntheticEvent): void =>
    setTopics((target as Element).closest('[data-about]')?.getAttribute('data-about'))
  const leave = (): void => setTopics(null)
  return (
    <section
      id={id}
      className="pointing"
      onPointerOver={point}
      onFocus={point}
      onMouseLeave={leave}
      onBlur={leave}
    >
      {topics && <style>{ruleFor(id, topics)}</style>}
      {children}
    </section>
  )
}
