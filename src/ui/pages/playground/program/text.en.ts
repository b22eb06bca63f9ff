export const en = {
  whose:
    'The title, code, assertions and notes are the author’s. It ran on Faultline’s model, and has not been checked on real Redis.',
  senseless: 'The address asks for something that this program does not have',
  drop: 'Drop {count} {count|item|items} and run',
  notRun: 'The program could not be run',
  real: {
    heading: 'On real Redis',
    download: 'Download {file}',
    lead: 'This run is the model’s alone, and the page does not run a program on real Redis. To compare the two, install `redis-server` 7, and save the file in a clone of Faultline. Then run there:',
    warning:
      'The last command runs the program’s code on your machine, with your rights and outside the page’s sandbox. If someone else wrote it, read it first.',
  },
}
