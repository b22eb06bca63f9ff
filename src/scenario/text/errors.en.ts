export const errorsEn = {
  'unknown-scenario': 'There is no scenario "{name}". The scenarios are: {allowed}.',
  'unknown-variant': '{scenario} has no variant "{name}". Its variants are: {allowed}.',
  'unknown-param': '{scenario} has no parameter "{name}". Its parameters are: {allowed}.',
  'unknown-lesson': 'There is no lesson "{name}". The lessons are: {allowed}.',
  'unknown-figure': 'This lesson has no figure "{name}". Its figures are: {allowed}.',
  'unknown-route': 'There is no page "{name}". An address starts with one of: {allowed}.',
  'unknown-language': 'There is no language "{name}". The languages are: {allowed}.',
  'unknown-theme': 'There is no theme "{name}". The themes are: {allowed}.',
  'unknown-panel': 'This embed has no panel "{name}". Its panels are: {allowed}.',
  'bad-autoplay': 'autoplay cannot be "{value}". It takes 0 or 1.',
  'unknown-beat': 'There is no beat {name}. This run has {count}, numbered from 1.',
  'no-run': 'The run failed, so there is nothing to play or to move in.',
  'bad-whole-number': '{name} cannot be "{value}". It takes a whole number from {min} to {max}.',
  'not-a-number': '{name} cannot be "{value}". It takes a number.',
  'bad-number': '{name} cannot be "{value}". It takes a number from {min} to {max}.',
  'bad-share': '{name} cannot be "{value}". It takes a percentage from {min} to {max}.',
  'bad-code': '{place}: {cause}',
  'bad-script': 'Line {line} of the script cannot run: {cause}',
  'bad-config': '{cause}',
  'settings-lock-out': 'With your settings the run’s clients cannot all connect. {cause}.',
  'bad-fault': '"{fault}" is no fault. The forms are: {allowed}. Times are in milliseconds, up to {max}.',
  'too-many-faults': 'A run takes at most {limit} added faults.',
  'fault-unknown-target': '{fault}: there is no node or client "{name}". This run has: {allowed}.',
  'fault-not-a-server': '{fault}: {name} is a client, and this fault is for servers.',
  'fault-not-a-client': '{fault}: {name} is a server, and only a client’s connections can be reset.',
  'fault-not-a-data-node': '{fault}: {name} is no Redis data node, and only their disks can fill.',
  'fault-is-full': '{fault}: the disk of {name} is already full at that moment.',
  'fault-on-script-client': '{fault}: {name} is a client of a script, and does only what its lines say.',
  'fault-is-down': '{fault}: {name} is down at that moment.',
  'fault-is-not-down': '{fault}: {name} is not down at that moment. Crash it first.',
  'fault-is-paused': '{fault}: {name} is already paused at that moment.',
  'fault-is-not-paused': '{fault}: {name} is not paused at that moment.',
  'fault-cuts-nothing': '{fault}: no server is left on the other side.',
  'fault-same-ends': '{fault}: a link needs two different ends.',
  'fault-nothing-to-heal': '{fault}: there is no partition, lag or full disk at that moment.',
  'run-not-json': 'The saved run is not JSON. It may have been cut short.',
  'run-other-format': 'This is JSON, but not a run that Faultline saved.',
  'run-newer':
    'The run was saved in format {version}, and this Faultline reads format {known}. Update Faultline.',
  'run-bad-field': 'The saved run is damaged: its field "{field}" is missing or wrong.',
  'run-bad-details':
    'The saved run is damaged: the details of event {event} ({kind}) are not valid JSON, or have the wrong shape.',
  'run-late-event': 'The saved run is damaged: event {event} lies past the end of the run.',
  'run-too-slow': 'The saved run could not be read and judged within the limit of {limitMs}.',
  'run-too-large': 'The run takes {size} MB as a file, and the limit is {limit} MB.',
  'run-past-limit': 'The run is past a limit of saved runs: "{name}" may be at most {limit}.',
  'too-large-for-model':
    'The run needs more memory than the model allows. Ask for fewer keys or smaller values.',
  'too-many-steps':
    'The script needs more than the limit of {limit} simulated events. Sleep for less, or lower hz.',
  'too-many-requests':
    '{rate} and {duration} ask for {requests} requests, and the limit of one run is {limit}. Lower either.',
  'too-many-waiting':
    'About {count} requests would wait at once, and the limit of one run is {limit}. Lower {names}.',
  'too-many-commands':
    'The run would take about {count} commands, and the limit of one run is {limit}. Lower {names}.',
  'run-too-crowded':
    'The run was stopped at {atMs}, with more than {limit} requests waiting at once. Lower the rate of requests or the timeout, or shorten the faults.',
  'run-too-long':
    'The run was stopped at {atMs}, past the limit of {limit} simulated events. Lower the rate of requests or the duration, or bring the faults forward.',
  'too-many-refreshes':
    '{keys}, {ttl} and {duration} ask for {refreshes} refreshes, and the limit of one run is {limit}. Lower {keys} or {duration}, or raise {ttl}.',
}
