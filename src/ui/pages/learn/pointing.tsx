import { useState, type ReactNode, type SyntheticEvent } from 'react'

/** A rule, and not a class, since a picture redraws its marks while one of them is lit. */
function ruleFor(topics: string): string {
  const selectors = topics.split(' ').map((topic) => `[data-about~="${CSS.escape(topic)}"]`)
  return `.pointing :is(${selectors.join()}) { --lit: var(--glow) }`
}

/** Whatever is pointed at or focused in here, a sentence's words or a picture's mark, lights up with all that shares a topic. */
export function Pointing({ children }: { children: ReactNode }): ReactNode {
  const [topics, setTopics] = useState<string | null>()
  const point = ({ target }: SyntheticEvent): void =>
    setTopics((target as Element).closest('[data-about]')?.getAttribute('data-about'))
  return (
    <div className="pointing" onPointerOver={point} onFocus={point} onMouseLeave={() => setTopics(null)}>
      {topics && <style>{ruleFor(topics)}</style>}
      {children}
    </div>
  )
}
