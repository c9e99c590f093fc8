// Echoes each key at once, and prints "done N." 150 ms later. With the argument "ticker", an interval runs beside it.
if (process.argv[2] === "ticker") setInterval(() => {}, 30);
let count = 0;
process.stdin.setRawMode(true).on("data", () => {
  count += 1;
  process.stdout.write(`key ${count} `);
  setTimeout((done) => console.log(`done ${done}.`), 150, count);
});
console.log("ready");
