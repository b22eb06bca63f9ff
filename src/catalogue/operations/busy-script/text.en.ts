import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A long script makes Redis answer BUSY',
  summary:
    'A job does {workMs} of work in Lua, while a shop keeps reading a price. Once a script has run for {thresholdMs}, Redis refuses other clients. That is `busy-reply-threshold`, which is 5 s on a stock server.',
  invariant: 'Redis refuses none of the shop’s reads.',
  variants: {
    'one-script': {
      name: 'One script',
      summary: 'The job does all its work in one `EVAL`.',
      caveat:
        'A script that has written cannot be killed, since half of its work would stay. Only `SHUTDOWN NOSAVE` ends it early. A higher threshold just makes the others wait in silence.',
    },
    batches: {
      name: 'Short scripts',
      summary: 'The job does at most {batchMs} of the work in each `EVAL`, and others are served in between.',
      caveat:
        'The job is no longer atomic: others see it half done, and it must be able to go on after a failure. A read still waits for the script in hand.',
    },
  },
  params: {
    workMs: 'Work in all',
    thresholdMs: 'Busy threshold',
    batchMs: 'Work in one script',
    writesFirst: 'Writes at its start',
  },
  metrics: { refusedReads: 'Refused reads', slowestReadMs: 'Slowest read' },
  phrases: {
    'holds.title': 'No read was refused',
    'holds.detail': 'The job got done, and the slowest read took {slowestReadMs}.',
    'error-reply.title': 'Redis refused the shop',
    'error-reply.detail':
      '{refusedReads} {refusedReads|read was|reads were} refused, the first with `{code}`.',
    'unknown.no-job': 'The job did not get through its work. Remove whichever fault stops the job or redis1.',
    'unknown.no-shop':
      'The shop was not reading freely all through the job, so it could have missed a refusal. Remove whichever fault holds up the shop, the job or redis1.',
    stalled: 'The job, or some of the shop’s reads, did not succeed.',

    begins: 'The job starts. While a script runs, Redis runs nobody else’s command.',
    busy: 'A script has run past the threshold of {thresholdMs}. Redis lets it go on, and starts to answer the others with `BUSY`.',
    refused: 'The shop’s `GET` is refused with `BUSY`.',
    unkillable:
      'The admin’s `SCRIPT KILL` gets `UNKILLABLE`: the script has written, and Redis cannot undo that.',
    killed: 'The admin’s `SCRIPT KILL` works, because the script has not written yet.',
    'too-late': 'The admin’s `SCRIPT KILL` gets `NOTBUSY`: the script has ended by itself.',
    done: 'The job is done, after {count} {count|script|scripts}.',
    served: 'The shop’s next `GET` is answered.',

    'mark.refused': '{count} × {code}',
  },
} satisfies ScenarioText
