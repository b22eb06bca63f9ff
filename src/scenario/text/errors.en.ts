export const errorsEn = {
  'unknown-scenario': 'There is no scenario "{name}". The scenarios are: {allowed}.',
  'unknown-variant': '{scenario} has no variant "{name}". Its variants are: {allowed}.',
  'unknown-param': '{scenario} has no parameter "{name}". Its parameters are: {allowed}.',
  'unknown-route': 'There is no page "{name}". An address starts with one of: {allowed}.',
  'unknown-language': 'There is no language "{name}". The languages are: {allowed}.',
  'bad-whole-number': '{name} cannot be "{value}". It takes a whole number from {min} to {max}.',
  'bad-number': '{name} cannot be "{value}". It takes a number from {min} to {max}.',
  'bad-script': 'Line {line} of the script cannot run: {cause}',
  'bad-fault': '"{fault}" is no fault. The forms are: {allowed}. Times are in milliseconds, up to {max}.',
  'too-many-faults': 'A run takes at most {limit} added faults.',
  'fault-unknown-target': '{fault}: there is no node or client "{name}". This run has: {allowed}.',
  'fault-not-a-server': '{fault}: {name} is a client, and this fault is for servers.',
  'fault-not-a-client': '{fault}: {name} is a server, and only a client’s clock can be skewed.',
  'fault-on-script-client': '{fault}: {name} is a client of a script, and does only what its lines say.',
  'fault-is-down': '{fault}: {name} is down at that moment.',
  'fault-is-not-down': '{fault}: {name} is not down at that moment. Crash it first.',
  'fault-is-paused': '{fault}: {name} is already paused at that moment.',
  'fault-is-not-paused': '{fault}: {name} is not paused at that moment.',
  'fault-cuts-nothing': '{fault}: no server is left on the other side.',
  'fault-same-ends': '{fault}: a link needs two different ends.',
  'fault-nothing-to-heal': '{fault}: there is no partition or lag at that moment.',
  'too-many-steps':
    'The script needs more than the limit of {limit} simulated events. Sleep for less, or lower hz.',
  'too-many-requests':
    'requestsPerSecond and durationMs ask for {requests} requests, and the limit of one run is {limit}. Lower either.',
  'too-many-refreshes':
    'keys, ttlMs and durationMs ask for {refreshes} refreshes, and the limit of one run is {limit}. Lower keys or durationMs, or raise ttlMs.',
}
