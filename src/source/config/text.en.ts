export const en = {
  applied: 'Your settings in effect',
  noneApplied: 'None of your settings changes this run.',
  noEffect: 'Lines that had no effect',
  /** In the order of a report. */
  why: {
    'needed-by-sentinel':
      'Sentinel needs this command, and the run’s Sentinels know it only by its usual name. They cannot do their work.',
    'secret-name': 'The new name may be a secret, so it is left out, and the command is disabled.',
    unknown: 'Redis 7.0 has no such setting, and would not start with it.',
    'not-modelled': 'Not modelled. On real Redis, these could change what happens.',
    later: 'These came with Redis {version}, and the model is of 7.0.',
    include: 'No other file is opened. Give its lines too.',
    parameter:
      'The parameter “{label}” (`{param}`) decides this. It is {value} here, and takes {min} to {max}.',
    scenario: 'The scenario is about these, so its variants and parameters decide them.',
    script: 'The script’s own `@config` wins, on the nodes that it names.',
    password:
      'Passwords are left out. The run goes as if every client, replica and Sentinel had the right one.',
    'of-sentinel':
      'In a Sentinel’s file these are for the Sentinel’s own process, where they are not modelled.',
    'other-master': 'A run has one master, `mymaster`. It gets the settings of the first master in the file.',
    replaced: 'A later line sets these again.',
    'no-sentinel': 'This run has no Sentinel.',
    'no-cluster': 'This run has no cluster.',
    'no-node': 'This run has no Redis server.',
    placement: 'The run’s topology decides addresses, files and roles.',
    'no-bearing': 'These have no bearing on a run.',
    default: 'These repeat Redis’s default.',
  },
  notes: {
    'not-modelled':
      'The setting `{name}` is not modelled, and has no effect here. On real Redis it could change what happens.',
    later: 'The setting `{name}` came with Redis {version}, and the model is of 7.0.',
  },
  errors: {
    'too-large': '{file} is larger than the limit of {limit} MB.',
    'bad-line': '{file}, line {line}: Redis would not start with this line (`{reason}`).',
    'late-comment':
      '{file}, line {line}: Redis would not start with this line (`{reason}`). A comment needs a line of its own.',
    'not-config':
      '{file}, line {line}: Redis 7.0 has no setting "{name}". Most lines must be settings of a redis.conf or sentinel.conf.',
    'not-normal':
      'The setting "{name}" is not one that a run follows, or is not in its normal form. Paste it under “Your configuration”.',
  },
}
