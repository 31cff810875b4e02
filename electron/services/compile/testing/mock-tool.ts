// A process that behaves as the Nightfire compilers are described to: `node stand-in-tool.ts ROLE [OPTIONS] FILE`.
// Each call is noted in the file after `-calls`. Other options, such as `-leak`, choose what goes wrong.
import { spawn } from 'node:child_process'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'

const [role, ...args] = process.argv.slice(2)
const hasOption = (option) => args.includes(option)
const getOptionValue = (option) => args[args.indexOf(option) + 1]
const name = args.at(-1).replace(/\.\w+$/, '')
const writeOutput = (extension, text) => writeFileSync(name + extension, text)

function recordCall(more = {}) {
  const call = { role, args: args.slice(args.indexOf('-calls') + 2), cwd: process.cwd(), ...more }
  appendFileSync(getOptionValue('-calls'), `${JSON.stringify(call)}\n`)
}

function runBsp() {
  const leaks = hasOption('-leak') || hasOption('-quiet-leak')
  if (hasOption('-leak')) console.log('Warning: === LEAK (pass 1) ===\r\nEntity light @ ( 160, 160, 192)\r')
  // From the void to the entity. Both files are left empty when there is no leak.
  writeOutput('.pts', leaks ? '160 -400 192\n160 -398 192\n160 160 192\n' : '')
  writeOutput('.lin', leaks ? '160 -400 192 - 160 160 192\n' : '')
  writeOutput('.prt', 'ZPRT 1\n2\n1\n5 4 0 1 (-128 0 0) (128 0 0) (128 0 128) (-128 0 128)\n')
  if (hasOption('-water')) writeOutput('_water_1.qc', '$modelname')
  if (!hasOption('-no-bsp')) writeOutput('.bsp', readFileSync(`${name}.map`))
  writeOutput('.lbsp', 'for brad')
}

console.log(`${role} begins`)
if (hasOption('-hang')) {
  const forever = 'setInterval(() => {}, 1000)'
  const child = spawn(process.execPath, ['-e', forever], { stdio: 'inherit' })
  recordCall({ pids: [process.pid, child.pid] })
  process.stdout.write('10%...\r20%...')
  setInterval(() => {}, 1000)
} else if (hasOption('-stay')) {
  recordCall({ pids: [process.pid] })
  setTimeout(() => {}, 60_000)
} else {
  recordCall()
  if (hasOption('-say')) console.log(getOptionValue('-say'))
  if (hasOption('-flood')) for (let line = 0; line < 60_000; line++) console.log(`face ${line}`)
  if (hasOption('-exit')) process.exitCode = Number(getOptionValue('-exit'))
  if (role === 'bsp') runBsp()
  if (role === 'light') appendFileSync(`${name}.bsp`, `// lit ${readFileSync(`${name}.lbsp`, 'utf8')}`)
  if (role === 'water') writeOutput('.mdl', 'IDST')
  if (role === 'waterConvert') writeOutput('.mdl', 'MDLZ')
}
