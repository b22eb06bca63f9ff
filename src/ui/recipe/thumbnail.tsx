import './recipe.css'
import type { ReactNode } from 'react'
import { Keys } from '../keys/keys.tsx'
import type { RunView } from '../run-view.ts'
import { isAboutMessages } from './rows.ts'
import { Subscriptions } from './subscriptions.tsx'

/** The data as the script leaves it. */
export function RecipeThumbnail({ run }: { readonly run: RunView }): ReactNode {
  const Drawing = isAboutMessages(run) ? Subscriptions : Keys
  return (
    <div className="recipe-thumbnail" aria-hidden inert>
      <Drawing run={run} cursorUs={run.trace.data.endUs} isLarge />
    </div>
  )
}
