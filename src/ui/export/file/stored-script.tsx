import { useMemo, type ReactNode } from 'react'
import { scriptReplies } from '../../../scenario/script/replies.ts'
import type { Trace } from '../../../trace/trace.ts'
import { useText } from '../../text/language.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'

/** The script with the replies that the file holds, each under its line. */
export function StoredScript({ script, trace }: { script: string; trace: Trace }): ReactNode {
  const text = useText({ en, zh })
  const transcript = useMemo(() => {
    const replies = Map.groupBy(scriptReplies(trace), ({ line }) => line)
    const under = (line: number): string[] =>
      (replies.get(line) ?? []).map((reply) => `  → ${reply.text.replaceAll('\n', '\n    ')}`)
    return script
      .split(/\r\n?|\n/)
      .flatMap((line, index) => [line, ...under(index + 1)])
      .join('\n')
  }, [script, trace])
  return (
    <pre className="file-script" role="region" aria-label={text.script} tabIndex={0}>
      {transcript}
    </pre>
  )
}
