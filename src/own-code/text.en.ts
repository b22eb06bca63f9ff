import type { ScenarioText } from '../scenario/scenario.ts'

export const en = {
  title: 'Your own code',
  summary: 'Each client runs as a process of its own.',
  invariant: 'No two holds of one name overlap, no error ends a process, and every function returns.',
  variants: { default: { name: 'As written', summary: 'The code runs unchanged.', caveat: '' } },
  params: {},
  metrics: { notes: 'Notes' },
  phrases: {
    fails: '{client} fails: {message}',
    stalled: 'Some of the work was never finished.',
    'holds.title': 'Nothing went wrong',
    'holds.detail': 'No holds overlapped, no error ended a process, and nothing was left waiting.',
    'overlap.title': 'Two holders at once',
    'overlap.detail':
      '{client} entered “{label}” while {other} was still in it, and they overlapped for {forMs}.',
    'assertion.title': 'An assertion failed',
    'assertion.detail': 'An assertion failed in {client}, at {place}: {message}',
    'uncaught.title': 'An error ended a process',
    'uncaught.detail': 'An error that nothing caught ended {client}, at {place}: {message}',
    'stuck.title': 'A function never returned',
    'stuck.detail':
      '{client} had not returned after {limitMs}, although every server was up and no fault was in force.',
    'unknown.verify-failed':
      '`verify` failed at {place} while {name} was still out: {message} Add a `restart` or `resume` of {name}, so that the failure can count.',
    'unknown.overdue':
      '{client} had not returned after {limitMs}, but a `{fault}` of {name} was still in force. Mend that fault, to see whether the code recovers.',
  },
} satisfies ScenarioText
