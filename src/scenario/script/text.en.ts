import type { ScenarioText } from '../scenario.ts'

export const en = {
  title: 'Script',
  summary: 'Your commands, run in order.',
  invariant: 'Every line runs, and every `@expect` matches.',
  variants: { default: { name: 'As written', summary: 'Each line waits for the one before.', caveat: '' } },
  params: {},
  metrics: {
    commands: 'Commands sent',
    errors: 'Error replies',
    expectations: 'Replies checked',
    failedExpectations: 'Checks failed',
  },
  phrases: {
    command: 'Line {line}: {client} sends `{text}`.',
    failover: 'Line {line}: after {waitedMs}, {node} is known as the new master.',
    sync: 'Line {line}: after {waitedMs}, every running replica is in sync.',
    say: '{text}',
    said: '“{text}”',
    mismatch: 'Expected `{expected}`',
    stalled: 'The script did not run to its end.',
    unanswered: 'Line {line} is still blocked as the script ends.',
    'unknown.title': 'Nothing was checked',
    unchecked:
      '{commands} {commands|command|commands} ran, with {errors} {errors|error|errors}. Add an `@expect` after a command to check its reply.',
    'holds.title': 'The script ran to its end',
    'holds.detail': '{commands} {commands|command|commands} ran, and no `@expect` failed.',
    'expect.title': 'A reply was not as expected',
    'expect.detail': 'Line {line} expects `{expected}`, but the reply was `{actual}`.',
    'blocked.title': 'A command blocks for ever',
    'blocked.detail':
      'Line {line} blocks with no timeout, and line {stoppedLine} waits for its reply. Give it a timeout, or release it from another client first.',
    'too-long.title': 'A command blocks for too long',
    'too-long.detail': 'Line {line} would block past the limit of {days} days of simulated time.',
    'no-failover.title': 'No failover came',
    'no-failover.detail': 'Line {line} waited {awaitMs} for a new master, and none became known.',
    'no-sync.title': 'The replicas did not get in sync',
    'no-sync.detail':
      'Line {line} waited {awaitMs}, and a running replica was still unlinked or behind its master.',
    'silent.title': 'A command got no reply',
    'silent.detail': 'Line {line} got no reply within the limit of {silenceMs}.',
    'too-much-data.title': 'The data is too large',
    'too-much-data.detail':
      'Line {line} takes the data past Faultline’s limit of {dataMegabytes} MB. That counts every node, with its files and queues.',
    'too-large-string.title': 'A string is too large',
    'too-large-string.detail':
      'Line {line} would make a string past Faultline’s limit of {stringMegabytes} MB.',
    'too-large-reply.title': 'A command’s output is too large',
    'too-large-reply.detail':
      'Line {line} makes one command’s output pass Faultline’s limit of {replyMegabytes} MB or {replyElements} elements.',
    'too-long-lua.title': 'A Lua script runs for too long',
    'too-long-lua.detail':
      'Line {line} runs Lua that passes Faultline’s limit of {luaSteps} steps. If it is no endless loop, split it into several calls.',
    'too-large-lua.title': 'A Lua script needs too much memory',
    'too-large-lua.detail':
      'Line {line} runs Lua that passes Faultline’s limit on memory ({luaMegabytes} MB) or on nesting.',
    'too-much-output.title': 'The replies are too large',
    'too-much-output.detail':
      'The replies to line {line} pass the limit of one run: {replies} replies and {mebibytes} MiB.',
  },
} satisfies ScenarioText
