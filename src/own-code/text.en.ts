import type { ScenarioText } from '../scenario/scenario.ts'

export const en = {
  title: 'Your own code',
  summary: 'Each client runs as a process of its own.',
  invariant: 'No two holds of one name overlap, no error ends a process, and every function returns.',
  variants: { default: { name: 'As written', summary: 'The code runs unchanged.', caveat: '' } },
  params: {},
  metrics: {
    notes: 'Notes',
    holds: 'Holds',
    lostConnections: 'Connections to data nodes that were lost',
    resent: 'Commands of your own lines that were sent again',
  },
  phrases: {
    stalled: 'Some of the work was never finished.',
    replay: 'Replay it: {command}',
    'holds.title': 'No violation',
    'holds.detail': 'No holds overlapped, no error ended a process, and no function was left waiting.',
    'overlap.title': 'Two holders at once',
    'overlap.detail':
      '{client} entered “{label}” at {place} while {other} was still in it, and they overlapped for {forMs}.',
    'assertion.title': 'An assertion failed',
    'assertion.detail': 'An assertion failed in {client}, at {place}: {message}',
    'uncaught.title': 'An error ended a process',
    'uncaught.detail': 'An error that nothing caught ended {client}, at {place}: {message}',
    'stuck.title': 'A function never returned',
    'stuck.detail':
      '{client} had not returned after {limitMs}, although every server was up and no fault was in force. It was waiting in {place}.',
    'unknown.verify-failed':
      'A `{fault}` of {name} was still in force, so this failure cannot count. Mend that fault, and run it again. `verify` failed at {place}: {message}',
    'unknown.verify-exited':
      '`verify` exited with code {code} at {place}, before it had returned. Let it throw instead, so that the failure can count.',
    'unknown.overdue':
      '{client} had not returned after {limitMs}, but a `{fault}` of {name} was still in force. Mend that fault, to see whether the code recovers.',

    disconnected: '{client} loses a connection to {server}.',
    'disconnected.many': '{client} loses {count} connections to {server}.',
    refused: '{client} dials {server}, and is refused.',
    'refused.many': '{client} dials {server}, and is refused {count} times, the last at {untilMs}.',
    connected: '{client} connects to {server}.',
    'orphan.ran': '{server} ran {command}, but the reply never reaches {client}.',
    'orphan.ran.many':
      '{count} commands of {client} go unanswered. {server} had run one of them at least: {command}.',
    'orphan.never-arrived': '{client}’s {command} never reached {server}.',
    'orphan.never-arrived.many':
      '{count} commands of {client} go unanswered. The first never reached {server}: {command}.',
    'orphan.no-reply': '{client}’s connection to {server} closes with no reply to {command}.',
    'orphan.no-reply.many':
      '{client}’s connection to {server} closes with no reply to {count} commands, the first being {command}.',
    'resend.again': '{client} sends {command} again, to {server}.',
    'resend.twice': '{client} sends {command} again, and {server} runs it a second time.',
    'resend.twice-elsewhere':
      '{client} sends {command} again. {earlier} had run it, and now {server} runs it too.',
    'resend.alike': '{client} sends {server} a command with the same words as the unanswered one: {command}.',
    error: '{server} answers {client}’s {command} with an error: {error}',
    'error.many':
      '{server} answers {count} commands of {client} with `{code}`, the last at {untilMs}. The first is {command}: {error}',
    'lost-write':
      '{earlier} acknowledged {client}’s {command}, but that write never reached {server}, the new master.',
    'lost-write.many':
      '{count} writes that {earlier} acknowledged never reached {server}, the new master. The first is {client}’s {command}.',

    'hold.done': '{client} enters “{label}”, and stays until {untilMs}.',
    'hold.lost': '{client} enters “{label}”, and stays until its process ends at {untilMs}.',
    'hold.open': '{client} enters “{label}”, and is still in it when the run ends.',
    'hold.many': '{client} enters “{label}”, the first of {count} times.',
    'hold.overlaps': '{client} enters “{label}” while {other} is still in it.',
    note: '{client} notes “{label}”.',
    'note.value': '{client} notes “{label}”: {value}',
    'note.many': '{client} notes “{label}”, the first of {count} times. The last is at {untilMs}.',
    says: '{client}: “{label}”',
    'says.value': '{client}: “{label}” ({value})',
    'says.many': '{client}: “{label}” (the first of {count} times; the last is at {untilMs})',
    printed: '{client} prints: {text}',
    'printed.many': '{client} prints ({count} times so far): {text}',
    verifies: '`verify` starts.',
    asserts: '{client} fails the assertion at {place}: `{code}`',
    fails: 'An error ends {client}, at {place}: {message}',
    exits: '{client} exits with code {code}.',
    overdue: '{client} has still not returned.',
    'overdue.code': '{client} is still waiting at {place}: `{code}`',
    'overdue.dropped':
      '{client} last sent {command} at {sentMs}. That connection closed with no reply, and the call never settled.',
    'overdue.unanswered': '{client} sent {command} to {server} at {sentMs}, and has had no reply.',

    'more.connections': '({count} more lines about connections, up to {untilMs}, are left out.)',
    'more.commands': '({count} more lines about unanswered commands, up to {untilMs}, are left out.)',
    'more.errors': '({count} more lines about error replies, up to {untilMs}, are left out.)',
    'more.holds': '({count} more lines about holds, up to {untilMs}, are left out.)',
    'more.notes': '({count} more lines about notes, up to {untilMs}, are left out.)',
    'mark.overlap': 'two holders',
    'mark.assertion': 'assertion fails',
    'mark.uncaught': 'uncaught error',
    'mark.stuck': 'still waiting',
    'mark.again': 'sent again',
    'mark.twice': 'runs twice',
  },
} satisfies ScenarioText
